"""Clues, suggestions and turns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from numbers import Integral
from typing import Any, Final

from codenames.board import MAX_CARDS
from codenames.card import Role, check_word
from codenames.errors import InvalidInputError
from codenames.text import quoted

MAX_TURNS = 500


class Unlimited(StrEnum):
    UNLIMITED = "unlimited"


UNLIMITED: Final = Unlimited.UNLIMITED
Number = int | Unlimited


def parse_number(value: object) -> Number:
    """Read a clue's number from an integer, its digits, or "unlimited"."""
    if isinstance(value, str):
        text = value.strip().lower()
        if text in ("unlimited", "∞", "inf", "infinity", "u"):
            return UNLIMITED
        if text.isdecimal() and len(text) < 9:
            value = int(text)
    if isinstance(value, Integral) and not isinstance(value, bool) and 0 <= int(value) <= MAX_CARDS:
        return int(value)
    raise InvalidInputError(
        f"{quoted(value)} is not a clue's number. Use 0 to {MAX_CARDS}, or 'unlimited'."
    )


@dataclass(frozen=True)
class Clue:
    """A word and a number, as a spymaster says them."""

    word: str
    number: Number

    def __post_init__(self) -> None:
        check_word(self.word, "clue")
        object.__setattr__(self, "number", parse_number(self.number))

    def __str__(self) -> str:
        return f"{self.word} {self.number}"


class LinkKind(StrEnum):
    #: The clue is the card's category, or one of its members.
    CATEGORY = "category"
    MEMBER = "member"
    PROPERTY = "property"
    #: They are found or used together.
    SCENE = "scene"
    #: They share a story, a brand or a famous person.
    STORY = "story"
    PART = "part"
    SYNONYM = "synonym"
    OPPOSITE = "opposite"
    PHRASE = "phrase"
    #: They are near in meaning, and no more can be said.
    NEAR = "near"
    #: The clue stands for the card's position.
    CODE = "code"


@dataclass(frozen=True)
class Link:
    """Why a clue fits one of its targets. For WHALE, `text` may be "found at OCEAN"."""

    card: str
    kind: LinkKind
    text: str

    @classmethod
    def near(cls, card: str) -> "Link":
        return cls(card, LinkKind.NEAR, "only near in meaning")


@dataclass(frozen=True)
class Suggestion(Clue):
    """A clue with what it is for and what it risks. A generator may leave the figures out."""

    targets: tuple[str, ...] = ()
    reason: str = ""
    #: For each target, the chance that it is picked this turn.
    chances: tuple[float, ...] = ()
    expected_cards: float | None = None
    #: The card, not ours, that is likeliest to be picked, and the chance of that.
    riskiest: str | None = None
    riskiest_chance: float | None = None
    assassin_chance: float | None = None
    #: What the user should be told about how this clue was made.
    notes: tuple[str, ...] = ()
    #: One for each target, in the same order.
    links: tuple[Link, ...] = ()
    #: It is for all the team's cards, since the game may end before the team's next turn.
    last_chance: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in asdict(self).items()
        }


@dataclass(frozen=True)
class Turn:
    """A clue and the cards picked for it. `team` is None where it means "this team"."""

    team: Role | None
    clue: Clue
    guesses: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the turn as values for JSON, which `parse_history` reads back."""
        return {
            "team": self.team and self.team.value,
            "clue": self.clue.word,
            "number": self.clue.number,
            "guesses": list(self.guesses),
        }


#: A `Turn`, its dict, `(team, clue, guesses)`, `(team, word, number, guesses)`, `(team, clue)`,
#: or a bare clue, suggestion, word or `(word, number)` of this team.
TurnLike = Turn | Clue | str | Mapping[str, Any] | Sequence[Any]


def parse_history(history: Iterable[TurnLike] | None, team: Role | None) -> tuple[Turn, ...]:
    """Read earlier turns, each in any form of `TurnLike`. Those that name no team get `team`."""
    if isinstance(history, str | Mapping) or not isinstance(history, Iterable | None):
        raise InvalidInputError("The history must be a list of turns.")
    entries = list(history or ())
    if len(entries) > MAX_TURNS:
        raise InvalidInputError(f"The history has more than {MAX_TURNS} turns.")
    return tuple(_parse_turn(entry, team) for entry in entries)


def _parse_turn(entry: TurnLike, team: Role | None) -> Turn:
    guesses: object
    match entry:
        case Turn():
            named, clue, guesses = entry.team, _parse_clue(entry.clue), entry.guesses
        case Clue() | str():
            named, clue, guesses = None, _parse_clue(entry), ()
        case Mapping():
            named, guesses = entry.get("team"), entry.get("guesses")
            clue = _parse_clue(
                entry["clue"] if not isinstance(entry.get("clue", ""), str) else entry
            )
        case [first, second, third]:
            named, clue, guesses = first, _parse_clue(second), third
        case [first, word, number, last]:
            named, clue, guesses = first, Clue(word, number), last
        case [word, int() | Unlimited() as number]:
            named, clue, guesses = None, Clue(word, number), ()
        case [first, Clue() as clue]:
            named, guesses = first, ()
        case _:
            raise InvalidInputError(f"{quoted(entry)} is not a turn: give (team, clue, guesses).")
    guesses = () if guesses is None else guesses
    if not isinstance(guesses, list | tuple) or len(guesses) > MAX_CARDS:
        raise InvalidInputError(f"A turn's guesses must be a list of cards, not {quoted(guesses)}.")
    return Turn(Role.team(named) if named else team, clue, tuple(map(check_word, guesses)))


def _parse_clue(clue: Any) -> Clue:
    """A clue whose number was not recorded counts as a clue for one."""
    match clue:
        case Clue():
            return clue
        case str():
            return Clue(clue, 1)
        case {"word": word} | {"clue": word}:
            number = clue.get("number")
            return Clue(word, 1 if number is None else number)
        case [word, number]:
            return Clue(word, number)
    raise InvalidInputError(f"{quoted(clue)} is not a clue: give its word and its number.")
