"""Wordle's rules: feedback, hard mode, and how people write a game down."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from codenames.companions.wordlists import as_word
from codenames.datafiles.reading import tidy
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.text import quoted

TURNS = 6
LENGTHS = range(4, 8)
USUAL_LENGTH = 5

# The high-contrast theme shows orange for green and blue for yellow.
_SQUARES = {"G": "🟩🟧", "Y": "🟨🟦", "B": "⬛⬜"}
_TYPED = {"G": "G2", "Y": "Y1", "B": "B0X-._"}
_COLOUR_OF = {
    mark: colour for marks in (_SQUARES, _TYPED) for colour in marks for mark in marks[colour]
}
_SQUARE = f"[{''.join(_SQUARES.values())}]"
_SQUARE_RUN = re.compile(f"({_SQUARE}+)")
# A space between single squares, as opposed to one between two rows of them.
_SQUARE_GAP = re.compile(f"(?<={_SQUARE})(?<!{_SQUARE}{_SQUARE}) (?={_SQUARE})")
# Chat programs copy a square as its name, such as :large_green_square:.
_SHORTCODE = re.compile(
    r":(?:large_)?(green|orange|yellow|blue|black|white)_(?:large_|medium_)?square:", re.IGNORECASE
)
_NAMED = {"green": "🟩", "orange": "🟧", "yellow": "🟨", "blue": "🟦", "black": "⬛", "white": "⬜"}
# Phones add these after a square to ask for its coloured form.
_SELECTORS = dict.fromkeys(map(ord, "\ufe0e\ufe0f"))
_SHARE_TEXT = re.compile(r"#?wordle\s+#?[\d,. ]+\W*\s*[\dX]/\d\*?|https?://\S+", re.IGNORECASE)
# Far more than any real game, and quick to check for conflicts.
_MAX_ROWS = 30


@dataclass(frozen=True)
class Row:
    """A guess and its feedback, which may be typed or pasted, and is kept as G, Y and B."""

    word: str
    feedback: str

    def __post_init__(self) -> None:
        word = as_word(self.word)
        marks = "".join(self.feedback.translate(_SELECTORS).upper().split())
        if odd := [mark for mark in marks if mark not in _COLOUR_OF]:
            raise InvalidInputError(
                f"The feedback {quoted(self.feedback)} for {quoted(word.upper())} holds "
                f"{quoted(odd[0])}. Use G for green, Y for yellow and B for grey, or paste the "
                "squares."
            )
        if len(marks) != len(word):
            raise InvalidInputError(
                f"{quoted(word.upper())} has {len(word)} letters, but its feedback "
                f"{quoted(self.feedback)} has {len(marks)} colours. Give one for each letter."
            )
        object.__setattr__(self, "word", word)
        object.__setattr__(self, "feedback", "".join(_COLOUR_OF[mark] for mark in marks))

    @property
    def won(self) -> bool:
        """Whether every letter is green."""
        return set(self.feedback) == {"G"}

    @property
    def squares(self) -> str:
        """The feedback as coloured squares."""
        return "".join(_SQUARES[colour][0] for colour in self.feedback)

    @property
    def revealed(self) -> Counter[str]:
        """How often each letter is green or yellow."""
        return Counter(
            x for x, colour in zip(self.word, self.feedback, strict=True) if colour != "B"
        )


def score(guess: str, answer: str) -> str:
    """Return a guess's feedback. Greens come first; spare copies turn yellow from the left."""
    guess, answer = as_word(guess), as_word(answer)
    if len(guess) != len(answer):
        raise InvalidInputError(f"{quoted(guess.upper())} needs {len(answer)} letters.")
    pairs = list(zip(guess, answer, strict=True))
    spare = Counter(hidden for letter, hidden in pairs if letter != hidden)
    colours = ""
    for letter, hidden in pairs:
        colours += "G" if letter == hidden else "Y" if spare[letter] > 0 else "B"
        spare[letter] -= letter != hidden
    return colours


def known_colours(word: str, rows: Sequence[Row]) -> str:
    """Return what earlier rows already say of a new guess's feedback, with the rest grey."""
    word = as_word(word)
    greens = {(p, row.word[p]) for row in rows for p, c in enumerate(row.feedback) if c == "G"}
    spare = revealed_by(rows) - Counter(x for p, x in enumerate(word) if (p, x) in greens)
    colours = ""
    for place, letter in enumerate(word):
        colours += "G" if (place, letter) in greens else "Y" if spare[letter] > 0 else "B"
        spare[letter] -= (place, letter) not in greens
    return colours


def revealed_by(rows: Sequence[Row]) -> Counter[str]:
    """Return the least number of each letter that the answer holds."""
    return reduce(Counter.__or__, (row.revealed for row in rows), Counter())


def describe_known(rows: Sequence[Row]) -> str:
    """Say what the rows show of the answer, such as "_ A _ _ T, with R, without C E"."""
    greens = {p: row.word[p] for row in rows for p, c in enumerate(row.feedback) if c == "G"}
    held = revealed_by(rows)
    loose = sorted((held - Counter(greens.values())).elements())
    absent = sorted({letter for row in rows for letter in row.word} - set(held))
    pattern = [greens.get(place, "_") for place in range(len(rows[0].word))]
    parts = {"": pattern, "with ": loose, "without ": absent}
    return ", ".join(lead + " ".join(part).upper() for lead, part in parts.items() if part)


def is_over(rows: Sequence[Row]) -> bool:
    """Return whether the answer is found or the turns are used up."""
    return len(rows) >= TURNS or any(row.won for row in rows)


def parse_rows(text: str) -> list[Row]:
    """Read rows such as `salet BYBBG` or `salet:⬛🟨⬛⬛🟩`, or words and then a shared grid."""
    text = _SHARE_TEXT.sub(" ", tidy(text).translate(_SELECTORS))
    text = _SHORTCODE.sub(lambda code: _NAMED[code[1].lower()], text)
    text = _SQUARE_RUN.sub(r" \1 ", _SQUARE_GAP.sub("", text))
    parts = re.sub(r'[:=,;/|"]', " ", text).split()
    if len(parts) > 2 * _MAX_ROWS:
        raise InvalidInputError(f"That is more than {_MAX_ROWS} guesses. Give one game at a time.")
    words, marks = parts[::2], parts[1::2]
    grid = [part for part in parts if _SQUARE_RUN.fullmatch(part)]
    if 2 * len(grid) >= len(parts):
        words, marks = [part for part in parts if part not in grid], grid
    if len(marks) > len(words):
        raise InvalidInputError(
            f"Row {len(words) + 1} of the squares has no word. Type each word that you guessed."
        )
    rows = [Row(word, feedback) for word, feedback in zip(words, marks, strict=False)]
    if len(words) > len(marks):
        raise InvalidInputError(
            f"{quoted(words[len(marks)].upper())} has no feedback. Write each guess with its "
            "colours, as in: salet BYBBG"
        )
    return rows


def check_hard_mode(word: str, rows: Sequence[Row]) -> None:
    """Refuse a guess that moves a green, or uses a letter less often than it was revealed."""
    word = as_word(word)
    for row in rows:
        refusal = f"Hard mode refuses {word.upper()}: after {row.word.upper()},"
        for place, (letter, colour) in enumerate(zip(row.word, row.feedback, strict=True)):
            if colour == "G" and word[place : place + 1] != letter:
                raise IllegalMoveError(f"{refusal} letter {place + 1} must be {letter.upper()}.")
        for letter, copies in row.revealed.items():
            if word.count(letter) < copies:
                often = f" {copies} times" if copies > 1 else ""
                raise IllegalMoveError(f"{refusal} a guess must use {letter.upper()}{often}.")
