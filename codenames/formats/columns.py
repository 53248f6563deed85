"""Boards with one card a row: CSV with or without a header, and lines such as `seal: blue`."""

import re
from dataclasses import replace

from codenames.board import STANDARD_SIZE
from codenames.datafiles.tables import parse_flag, table_rows
from codenames.errors import InvalidInputError
from codenames.formats.entries import Entry, Listing, is_role, read_entry
from codenames.formats.lines import Line
from codenames.text import fold

COLUMNS = {
    "word": ("words", "card", "cards", "codename", "codenames", "name", "text", "card word"),
    "role": ("roles", "colour", "color", "team", "type", "key", "identity", "owner", "side"),
    "revealed": ("covered", "guessed", "picked", "flipped", "found", "is revealed"),
    "marked": (),
    "stand_in": ("alias", "read as"),
    "language": ("lang",),
}
_NAMES = {fold(name): column for column, names in COLUMNS.items() for name in (column, *names)}
_FLAG_WORDS = {"revealed", "covered", "guessed"}
_FALSE_WORDS = {"", "-", "hidden", "unrevealed", "open"}
_PAIR = re.compile(r"([^:/]+?) ?(?::|->|→|/| [-–—] |=) ?([^:/=]+)|([^()!]+?) ?\(([^()]+)\)(\*?)")
# A row of this many roles and nothing else belongs to a key grid.
_KEY_ROW = 4


def read_columns(lines: list[Line]) -> Listing | None:
    """The cards, if the lines hold one each."""
    if any(len(" ".join(x.cells).split()) >= _KEY_ROW and _only_roles(x.cells) for x in lines):
        return None
    entries = _under_header(lines) or _without_header(lines)
    return Listing(entries) if entries else None


def split_pair(cell: str) -> list[str]:
    """The two halves of `seal: blue` or `seal (blue)`, or else the cell alone."""
    found = _PAIR.fullmatch(cell)
    if not found:
        return [cell]
    return [found[1], found[2]] if found[1] else [found[3], found[4] + found[5]]


def _under_header(lines: list[Line]) -> list[Entry] | None:
    for index, line in enumerate(lines):
        named = {_NAMES.get(fold(cell)) for cell in line.cells}
        body = lines[index + 1 :]
        # CARD and KEY are cards too, so a header counts only above rows that hold roles.
        keyed = "role" in named and 2 * sum(any(map(is_role, r.cells)) for r in body) >= len(body)
        exact = None not in named and len(named) == len(line.cells) > 1
        if "word" in named and (exact or (body and keyed)):
            return _header_rows(lines[index:])
    return None


def _header_rows(lines: list[Line]) -> list[Entry]:
    entries = []
    for row in table_rows((f"{line.text}\n" for line in lines), COLUMNS, ["word"], "The board"):
        place = lines[row.line - 1].place
        if row.problem:
            raise InvalidInputError(f"{place}: {row.problem}.")
        cells = row.cells
        entry = read_entry(cells["word"], place, cells["role"])
        entries.append(
            replace(
                entry,
                revealed=entry.revealed or _flag(cells["revealed"], place),
                marked=entry.marked or _flag(cells["marked"], place),
                stand_in=cells["stand_in"] or entry.stand_in,
                language=cells["language"],
            )
        )
    if not entries:
        raise InvalidInputError("The board is empty: it has a header and no cards.")
    return entries


def _without_header(lines: list[Line]) -> list[Entry] | None:
    for role_first in (False, True):
        rows = _rows(lines, role_first)
        keyed = [len(row) in (2, 3) and is_role(row[1]) for row in rows]
        # Half the rows of a grid with its key hold roles, but then roles alone.
        mixed = sum(ok and not _only_roles(row[:1]) for ok, row in zip(keyed, rows, strict=True))
        plain = all(len(row) == 1 + ok for ok, row in zip(keyed, rows, strict=True))
        if 2 * mixed > len(rows) or (mixed and plain):
            body = list(zip(lines, rows, strict=True))[_titles(lines, rows, keyed.index(True)) :]
            return [_bare_entry(row, line.place) for line, row in body]
    return None


def _rows(lines: list[Line], role_first: bool) -> list[list[str]]:
    """Each line as its word, its role and the rest."""
    rows = [line.cells if len(line.cells) > 1 else split_pair(line.cells[0]) for line in lines]
    if 2 * sum(len(row) > 2 and row[0].isdecimal() for row in rows) > len(rows):
        rows = [row[1:] if len(row) > 2 else row for row in rows]
    if not any(is_role(cell) for row in rows if len(row) > 1 for cell in row):
        split = str.split if role_first else str.rsplit
        spaced = [split(line.text, maxsplit=1) for line in lines]
        short = sum(len(line.text.split()) <= _KEY_ROW and not line.separator for line in lines)
        # JAMES BROWN in a list of words is no bystander called JAMES.
        if 2 * min(short, sum(len(row) == 2 for row in spaced)) > len(lines):
            rows = spaced
    return [[*row[1::-1], *row[2:]] for row in rows] if role_first else rows


def _titles(lines: list[Line], rows: list[list[str]], first: int) -> int:
    """How many lines above the first card with a role are not cards."""
    set_apart = lines[first].opens_block and not any(x.opens_block for x in lines[first + 1 :])
    one_too_many = len(lines) - first == STANDARD_SIZE and all(
        len(line.cells) == 1 for line in lines[:first]
    )
    header = first and {_NAMES.get(fold(cell)) for cell in rows[first - 1]} == {"word", "role"}
    return first if set_apart or one_too_many or header else 0


def _only_roles(cells: list[str]) -> bool:
    return all(is_role(word) for cell in cells for word in cell.split())


def _bare_entry(row: list[str], place: str) -> Entry:
    if len(row) > 3:
        raise InvalidInputError(f"{place} has {len(row)} cells. Write a word and its role.")
    entry = read_entry(row[0], place, *row[1:2])
    return replace(entry, revealed=True) if row[2:] and _flag(row[2], place) else entry


def _flag(cell: str, place: str) -> bool:
    text = cell.casefold()
    if text in _FALSE_WORDS:
        return False
    return text in _FLAG_WORDS or text in ("*", "marked") or parse_flag(cell, place)
