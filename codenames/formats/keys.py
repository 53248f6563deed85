"""Recognise the rows of a key grid."""

import re

from codenames.formats.entries import is_role
from codenames.formats.known_words import is_known
from codenames.formats.lines import Line
from codenames.text import fold

_LETTER = re.compile(r"[^\s*!\ufe0f][*!\ufe0f]*")
# Longer than any word that is spelled with the roles' letters alone.
_LONG_RUN = 9


def key_cells(line: Line) -> list[str] | None:
    """The roles in a row such as `R N B`, `rnb` or `Red, Tan, Blue`, if it can be a key's.

    One mistyped role is let through, so that it is refused by name.
    """
    cells = line.cells
    if len(cells) == 1 and not is_role(cells[0]):
        cells = cells[0].split()
    if 2 * sum(map(is_role, cells)) > len(cells):
        return cells
    groups = [group for cell in cells for group in cell.replace("/", " ").split()]
    letters = _LETTER.findall("".join(groups))
    wrong = sum(not is_role(letter) for letter in letters)
    if wrong == 0 or (wrong == 1 and len(letters) > 3 and not all(map(is_known, groups))):
        return letters or None
    return None


def is_surely_key(lines: list[Line]) -> bool:
    """Whether these rows cannot be cards, as RED, BLUE or BANK (B, A, N, K) could."""
    cells = [fold(cell) for line in lines for cell in key_cells(line) or ()]
    written = [fold(word) for line in lines for cell in line.cells for word in cell.split()]
    if cells == written:
        return len(set(cells)) < len(cells) or (len(cells) > 1 and max(map(len, cells)) == 1)
    return len(cells) >= _LONG_RUN and not all(map(is_known, written))
