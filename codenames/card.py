"""Roles, variants and single cards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from codenames.errors import InvalidInputError
from codenames.text import fold, quoted

MAX_WORD_LENGTH = 60


class Role(StrEnum):
    """What a card is on the key. Red and blue also name the teams. Each equals its string."""

    RED = "red"
    BLUE = "blue"
    NEUTRAL = "neutral"
    ASSASSIN = "assassin"

    @staticmethod
    def named(name: object) -> "Role | None":
        """Find the role that players mean by this name, colour or letter, or return None."""
        if isinstance(name, Role):
            return name
        return _ROLE_NAMES.get(fold(name).rstrip("\ufe0f")) if isinstance(name, str) else None

    @classmethod
    def parse(cls, name: object) -> "Role":
        """Read a role from its name, colour or letter. Anything else is refused."""
        role = cls.named(name)
        if role is None:
            raise InvalidInputError(
                f"{quoted(name)} is not a role. Use red, blue, neutral or assassin (R, B, N, A)."
            )
        return role

    @classmethod
    def team(cls, name: object) -> "Role":
        """Read red or blue as `parse` does. Any other role is refused."""
        role = cls.named(name)
        if role not in (cls.RED, cls.BLUE):
            raise InvalidInputError(f"{quoted(name)} is not a team. Use red or blue.")
        return role

    @property
    def opponent(self) -> "Role":
        """The other team."""
        return Role.RED if Role.team(self) is Role.BLUE else Role.BLUE


# A key written from one side (own and opponent, or Duet's green agents) calls that side blue.
_ROLE_NAMES = {
    fold(name): role
    for role, names in {
        Role.RED: "red r reds redteam teamred redagent redagents opponent opponents theirs 🟥 🔴",
        Role.BLUE: "blue b blues blueteam teamblue blueagent blueagents own ours agent agents "
        "green g 🟦 🔵 🟩 🟢",
        Role.NEUTRAL: "neutral n neutrals bystander bystanders innocent innocents civilian "
        "civilians innocentbystander innocentbystanders tan t beige white w yellow y brown "
        "grey gray ⬜ 🟨 🟫 ⚪ 🟡",
        Role.ASSASSIN: "assassin a assassins black k x ⬛ ⚫ 💀",
    }.items()
    for name in names.split()
}


class Variant(StrEnum):
    """Which rules a game follows."""

    CLASSIC = "classic"
    SOLO = "solo"
    DUET = "duet"

    @classmethod
    def parse(cls, name: object) -> "Variant":
        """Read a variant from its name, in any case."""
        try:
            return cls(str(name).strip().lower())
        except ValueError:
            message = f"{quoted(name)} is not a variant. Use classic, solo or duet."
            raise InvalidInputError(message) from None


@dataclass(frozen=True)
class Face:
    """What anyone at the table sees of a card."""

    word: str
    #: The role that covers it, or None while the word shows.
    covered: Role | None = None
    #: Duet: found to be a bystander on this side. It still shows, but cannot be picked.
    marked: bool = False
    #: A known word, or several with commas, to read for one that the models do not know.
    stand_in: str | None = None

    def __post_init__(self) -> None:
        check_word(self.word)
        if self.stand_in is not None:
            check_word(self.stand_in)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Make a face from its word, or from "hagrid=giant"."""
        word, stand_in = split_stand_in(text)
        return cls(word, stand_in=stand_in)

    @property
    def meaning(self) -> str:
        """The word that a model should look up."""
        return self.stand_in or self.word


@dataclass(frozen=True)
class Card:
    """A card as the spymaster sees it. `marked` and `stand_in` are as in `Face`."""

    word: str
    role: Role
    revealed: bool = False
    marked: bool = False
    stand_in: str | None = None

    def __post_init__(self) -> None:
        check_word(self.word)
        if self.stand_in is not None:
            check_word(self.stand_in)
        object.__setattr__(self, "role", Role.parse(self.role))

    @property
    def meaning(self) -> str:
        """The word that a model should look up."""
        return self.stand_in or self.word

    @property
    def is_open(self) -> bool:
        """Whether a guesser may still pick it."""
        return not (self.revealed or self.marked)

    @property
    def face(self) -> Face:
        """The card as a guesser sees it."""
        return Face(self.word, self.role if self.revealed else None, self.marked, self.stand_in)


def check_word(word: object, what: str = "card") -> str:
    """Return the word, or refuse it if it is empty, too long or holds a control character."""
    if not isinstance(word, str) or not word.strip():
        raise InvalidInputError(f"A {what} must be a word, not {quoted(word)}.")
    if len(word) > MAX_WORD_LENGTH:
        raise InvalidInputError(
            f"The {what} {quoted(word, 20)} is longer than {MAX_WORD_LENGTH} characters."
        )
    # A no-break space, and the joiner inside some emoji, are harmless.
    if not word.replace("\u00a0", " ").replace("\u200d", " ").isprintable():
        raise InvalidInputError(f"The {what} {quoted(word)} holds a control character. Retype it.")
    return word


def split_stand_in(text: str) -> tuple[str, str | None]:
    """Split "hagrid=giant" or "hagrid = giant, beard" at the sign. "e=mc2" has no stand-in."""
    if isinstance(text, str):
        word, _, stand_in = (part.strip() for part in text.partition("="))
        if word and re.sub("[ ,-]", "", stand_in).isalpha():
            return word, stand_in
    return text, None


def word_list(words: Iterable[str], what: str) -> tuple[str, ...]:
    """Return a caller's words as a tuple. One string is one word, not a word for each letter."""
    if not isinstance(words, Iterable):
        raise InvalidInputError(f"{what} must be a list of words, not {quoted(words)}.")
    return (words,) if isinstance(words, str) else tuple(words)
