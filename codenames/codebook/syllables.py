"""One made-up word for any set of cards.

The word is a first syllable that says which spelling this is, the code's digits as syllables,
and a last consonant that checks the rest.
"""

from collections.abc import Iterator

from codenames.board import Board, View
from codenames.card import MAX_WORD_LENGTH, Role
from codenames.codebook.book import Code, Codebook, describe, positions_of
from codenames.codebook.ranking import from_code, to_code
from codenames.codebook.words import is_listed
from codenames.errors import InvalidInputError
from codenames.text import quoted

# No c, q, w, x or y: each sounds like another letter, and the clue is spoken.
_CONSONANTS, _VOWELS = "bdfghjklmnprstvz", "aeiou"
_SYLLABLES = [consonant + vowel for consonant in _CONSONANTS for vowel in _VOWELS]
_DIGITS = {syllable: digit for digit, syllable in enumerate(_SYLLABLES)}
_BASE = len(_SYLLABLES)
# A prime number of them, so that a weighted sum notices nearly every wrong letter.
_ENDINGS = "bdfgklmnprstz"
# Shorter words would too often be English.
_FEWEST_DIGITS = 3
_MOST_DIGITS = (MAX_WORD_LENGTH - 3) // 2
# It shares no factor with the base, so stepping by it visits every syllable.
_STRIDE = 37


class Syllables(Codebook):
    name = "syllables"

    def encode(
        self, board: Board, team: Role, cards: tuple[str, ...], count: int | None
    ) -> Iterator[Code]:
        showing = len(board.visible)
        positions = positions_of(cards[:count], board)
        # The top bit says how many words showed, so a wrong list is noticed and not misread.
        code = 2**showing + to_code(positions, showing)
        yield Code(cards[:count], _spellings(code), describe(positions, showing))

    def holds(self, word: str) -> bool:
        return _read(word) is not None and not is_listed(word)

    def decode(self, view: View, word: str, count: int | None) -> tuple[str, ...]:
        code, visible = _read(word) or 0, view.visible
        showing = code.bit_length() - 1
        if showing != len(visible):
            raise InvalidInputError(
                f"{quoted(word)} is a code for a table with {showing} words showing, not "
                f"{len(visible)}. Give the words that were uncovered when the clue was given."
            )
        return tuple(visible[position] for position in from_code(code - 2**showing, showing))


def _spellings(code: int) -> Iterator[str]:
    """Each differs from the last in every syllable, so an unfit part of one is not in the next."""
    for width in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        if code >= _BASE**width:
            continue
        for attempt in range(_BASE):
            first = (code + attempt) * _STRIDE % _BASE
            digits = [code // _BASE**place + _shift(first, place) for place in range(width)]
            stem = "".join(_SYLLABLES[digit % _BASE] for digit in (first, *digits))
            if not is_listed(word := stem + _ending(stem)):
                yield word


def _read(word: str) -> int | None:
    stem = word[:-1]
    syllables = [stem[start : start + 2] for start in range(0, len(stem), 2)]
    if len(syllables) <= _FEWEST_DIGITS or not all(part in _DIGITS for part in syllables):
        return None
    first, *digits = (_DIGITS[syllable] for syllable in syllables)
    code = 0
    for place, digit in reversed(list(enumerate(digits))):
        code = code * _BASE + (digit - _shift(first, place)) % _BASE
    # No set of cards has a code of nothing but ones in binary.
    return code if word[-1] == _ending(stem) and code & (code + 1) else None


def _shift(first: int, place: int) -> int:
    return (first + place + 1) * pow(_STRIDE, place + 1, _BASE)


def _ending(stem: str) -> str:
    weighted = (
        (_CONSONANTS + _VOWELS).index(letter) * (place % (len(_ENDINGS) - 1) + 1)
        for place, letter in enumerate(stem)
    )
    return _ENDINGS[sum(weighted) % len(_ENDINGS)]
