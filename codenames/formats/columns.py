"""Boards with one card a row: CSV with or without a header, and lines such as `seal: blue`."""

import re
from dataclasses import replace

from codenames.datafiles.tables import parse_flag, table_rows
from codenames.errors import InvalidInputError
from codenames.formats.entries import Draft, Entry, is_role, read_entry
from codenames.formats.lines import Line, is_title
from codenames.text import fold, quoted

COLUMNS = {
    "word": ("words", "card", "cards", "codename", "codenames", "name", "text", "card word"),
    "role": ("roles", "colour", "color", "team", "type", "key", "identity", "owner", "side"),
    "revealed": ("covered", "guessed", "picked", "flipped", "found", "is revealed"),
    "marked": (),
    "stand_in": ("alias", "read as"),
}
_NAMES = {fold(name): column for column, names in COLUMNS.items() for name in (column, *names)}
_FLAG_WORDS = {"revealed", "covered", "guessed"}
_FALSE_WORDS = {"", "-", "hidden", "unrevealed", "open"}
_PAIR = re.compile(r"(.+?) ?(?::|->|→|/| [-–—] |=) ?([^:/=]+)|(.+?) ?\(([^()]+)\)(\*?)")
# A row of this many roles and nothing else belongs to a key grid.
_KEY_ROW = 4


def read_columns(lines: list[Line]) -> Draft | None:
    """The cards, if the lines hold one each."""
    if any(len(line.cells) >= _KEY_ROW and all(map(is_role, line.cells)) for line in lines):
        return None
    entries = _under_header(lines) or _without_header(lines)
    return Draft(entries) if entries else None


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
        if "word" in named and len(line.cells) > 1 and (keyed or None not in named):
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
            )
        )
    if not entries:
        raise InvalidInputError("The board is empty: it has a header and no cards.")
    return entries


def _without_header(lines: list[Line]) -> list[Entry] | None:
    for word, role in ((0, 1), (1, 0)):
        rows = [_row(line, role_first=role == 0) for line in lines]
        keyed = [len(row) in (2, 3) and is_role(row[role]) for row in rows]
        # Half the rows of a grid with its key hold roles, but then roles alone.
        mixed = sum(ok and not is_role(row[word]) for ok, row in zip(keyed, rows, strict=True))
        if 2 * mixed > len(rows) or (mixed and all(keyed) and {*map(len, rows)} == {2}):
            first = keyed.index(True)
            spaced = not lines[first].separator and len(split_pair(lines[first].text)) == 1
            # "dragon purple" above "seal blue" is a mistake, not a title.
            titled = first and (
                lines[first].opens_block
                or (not spaced and all(is_title(line, lines[first]) for line in lines[:first]))
            )
            body = list(zip(lines, rows, strict=True))[first if titled else 0 :]
            return [_bare_entry(row, line.place, word, role) for line, row in body]
    return None


def _row(line: Line, role_first: bool) -> list[str]:
    cells = line.cells
    if len(cells) > 2 and cells[0].isdecimal() and not is_role(cells[1 - role_first]):
        return cells[1:]
    if len(cells) > 1:
        return cells
    if len(pair := split_pair(cells[0])) == 2 and is_role(pair[not role_first]):
        return pair
    return cells[0].split(maxsplit=1) if role_first else cells[0].rsplit(maxsplit=1)


def _bare_entry(row: list[str], place: str, word: int, role: int) -> Entry:
    if len(row) == 1:
        raise InvalidInputError(f"{place}: {quoted(row[0])} has no role. Add one, as in seal,blue")
    if len(row) > 3:
        raise InvalidInputError(f"{place} has {len(row)} cells. Write a word and its role.")
    entry = read_entry(row[word], place, row[role])
    return replace(entry, revealed=True) if row[2:] and _flag(row[2], place) else entry


def _flag(cell: str, place: str) -> bool:
    text = cell.casefold()
    if text in _FALSE_WORDS:
        return False
    return text in _FLAG_WORDS or text in ("*", "marked") or parse_flag(cell, place)
