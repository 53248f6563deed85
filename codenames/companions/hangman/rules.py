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


@dataclass(frozen=True)
class Position:
    """A game so far. `pattern` is such as `_a__`, and `tried` holds every letter in order."""

    pattern: str
    tried: str = ""

    def __post_init__(self) -> None:
        if not 0 < len(self.pattern) <= MAX_LENGTH:
            raise InvalidInputError(
                f"A word has 1 to {MAX_LENGTH} letters. Write _ for each hidden one, as in _a__."
            )
        for place, mark in enumerate(self.pattern, 1):
            if mark != BLANK and not (mark.isalpha() and mark in self.tried):
                raise InvalidInputError(
                    f"Letter {place} of the pattern is {quoted(mark)}. Use the letters that "
                    "were found, and _ for each hidden one."
                )

    @classmethod
    def parse(cls, pattern: str, missed: str = "") -> "Position":
        """Read a typed pattern (`_ A _ _`, `?a??` or `.a..`) and misses such as `e, t`."""
        # A phone turns three dots into one mark, and two hyphens into a dash.
        pattern = tidy(pattern).lower().replace("…", "...").replace("—", "--")
        pattern = re.sub(r"[-.?*–]", BLANK, "".join(pattern.split()))
        missed = re.sub(r"[\s,;]", "", tidy(missed).lower())
        for letter in missed:
            if not letter.isalpha():
                raise InvalidInputError(f"The misses hold {quoted(letter)}. Give letters only.")
            if letter in pattern:
                raise InvalidInputError(
                    f"{letter.upper()} is among the misses, but also letter "
                    f"{pattern.index(letter) + 1} of the pattern. Take it out of one of them."
                )
        return cls(pattern, "".join(dict.fromkeys(pattern.replace(BLANK, "") + missed)))

    @classmethod
    def of(cls, word: str, tried: str = "") -> "Position":
        """Return what a known word shows after these letters."""
        return cls("".join(x if x in tried else BLANK for x in as_word(word)), tried)

    @property
    def missed(self) -> str:
        """The letters tried that are not in the word."""
        return "".join(letter for letter in self.tried if letter not in self.pattern)

    @property
    def won(self) -> bool:
        """Whether the whole word shows."""
        return BLANK not in self.pattern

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
