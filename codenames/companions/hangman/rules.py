"""A Hangman position: what shows, and which letters were tried."""

import re
from dataclasses import dataclass

from codenames.companions.wordlists import as_word
from codenames.datafiles.reading import tidy
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.text import quoted

BLANK = "_"
# The sixth miss loses.
LIVES = 6
# The places of a letter are the bits of one 64-bit number.
MAX_LENGTH = 60
_MAX_WORDS = 30
# What a phrase shows from the start.
_GIVEN = " '"
# A hyphen is no break, since people type it for a hidden letter.
_BREAK = re.compile(r"\s*[/|\n]\s*")


@dataclass(frozen=True)
class Position:
    """A game so far. `pattern` is such as `_a__` or `_c_ c____`; `tried` is in order."""

    pattern: str
    tried: str = ""

    def __post_init__(self) -> None:
        if not all(0 < len(word) <= MAX_LENGTH for word in self.words):
            raise InvalidInputError(
                f"A word has 1 to {MAX_LENGTH} letters. Write _ for each hidden one, as in _a__."
            )
        if len(self.words) > _MAX_WORDS:
            raise InvalidInputError(
                f"The phrase has {len(self.words):,} words. The limit is {_MAX_WORDS}."
            )
        for place, mark in enumerate(self.pattern, 1):
            if mark not in BLANK + _GIVEN and not (mark.isalpha() and mark in self.tried):
                raise InvalidInputError(
                    f"Letter {place} of the pattern is {quoted(mark)}. Use the letters that "
                    "were found, and _ for each hidden one."
                )

    @classmethod
    def parse(cls, pattern: str, missed: str = "") -> "Position":
        """Read a typed pattern (`_ A _ _`, `?a??` or `.a..`) and misses such as `e, t`.

        Spaces part a phrase's words. Between spaced letters, a wider gap or a slash does.
        """
        # A phone turns three dots into one mark, and two hyphens into a dash.
        pattern = tidy(pattern).lower().replace("…", "...").replace("—", "--")
        pattern = re.sub(r"[-.?*–]", BLANK, " ".join(_split(pattern.replace("\u2019", "'"))))
        missed = re.sub(r"[\s,;]", "", tidy(missed).lower())
        for letter in missed:
            if not letter.isalpha():
                raise InvalidInputError(f"The misses hold {quoted(letter)}. Give letters only.")
            if letter in pattern:
                raise InvalidInputError(
                    f"{letter.upper()} is among the misses, but also letter "
                    f"{pattern.index(letter) + 1} of the pattern. Take it out of one of them."
                )
        return cls(pattern, "".join(dict.fromkeys(filter(str.isalpha, pattern + missed))))

    @classmethod
    def of(cls, word: str, tried: str = "") -> "Position":
        """Return what a known word or phrase shows after these letters."""
        return cls("".join(x if x in tried + _GIVEN else BLANK for x in as_phrase(word)), tried)

    @property
    def words(self) -> list[str]:
        """The pattern of each word."""
        return self.pattern.split(" ")

    @property
    def missed(self) -> str:
        """The letters tried that are not in the word."""
        return "".join(letter for letter in self.tried if letter not in self.pattern)

    @property
    def won(self) -> bool:
        """Whether the whole word shows."""
        return BLANK not in self.pattern

    def places(self, letter: str) -> int:
        """Return where a letter shows, one bit a place."""
        return sum(1 << place for place, mark in enumerate(self.pattern) if mark == letter)

    def outcome(self, letter: str) -> str:
        """Say where a tried letter shows, such as "at 2, 4", or that it is a miss."""
        marks = enumerate(self.pattern.replace(" ", ""), 1)
        places = [str(place) for place, mark in marks if mark == letter]
        return f"at {', '.join(places)}" if places else "miss"

    def is_over(self, lives: int) -> bool:
        """Return whether the word shows or the last life is gone."""
        return self.won or len(self.missed) >= lives

    def guess(self, letter: str, word: str, lives: int = LIVES) -> "Position":
        """Return the position after one guess at a known word."""
        letter = as_word(letter)
        if self.is_over(lives):
            raise IllegalMoveError("The game is over. Start another.")
        if len(letter) != 1:
            raise InvalidInputError(f"{quoted(letter)} is more than one letter.")
        if letter in self.tried:
            raise IllegalMoveError(f"{letter.upper()} was tried already.")
        return Position.of(word, self.tried + letter)


def as_phrase(text: str) -> str:
    """Return a typed word or phrase in lower case, with single spaces."""
    phrase = " ".join(tidy(text).lower().replace("\u2019", "'").split())
    if not all(word.replace("'", "").isalpha() for word in phrase.split(" ")):
        raise InvalidInputError(f"{quoted(text)} is not a word. Use letters only.")
    return phrase


def _split(pattern: str) -> list[str]:
    """The words of a typed pattern, whose letters may be spaced out."""
    marks = _BREAK.sub(" ", pattern).split()
    if any(len(mark) > 1 for mark in marks):
        return marks
    parts = _BREAK.split(pattern.strip())
    narrowest = min((len(gap) for part in parts for gap in re.findall(r"\s+", part)), default=0)
    words = (word for part in parts for word in re.split(rf"\s{{{narrowest + 1},}}", part))
    return ["".join(word.split()) for word in words if word]
