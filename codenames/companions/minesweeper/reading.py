"""Read a position from typed rows, a spreadsheet, JSON or a JSMinesweeper `.mine` file."""

import re
import unicodedata
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from codenames.companions.information import Flags
from codenames.companions.minesweeper.position import (
    FLAG,
    HIDDEN,
    MAX_CELLS,
    SIZE,
    Position,
    check_mines,
    check_size,
)
from codenames.datafiles.reading import name_of, parse_json, read_text, tidy
from codenames.datafiles.tables import SEPARATORS, split_cells, whole_number
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.text import fold

# Room for the largest board with every cell quoted, in UTF-16.
MAX_BYTES = 25 * MAX_CELLS
_SPELLINGS = str.maketrans(
    {"H": HIDDEN, "h": HIDDEN, "f": FLAG, "🚩": FLAG, "⚑": FLAG, "\ufe0f": None}
)
# Other programs' marks for a covered cell. Beside a ? they would mean something else.
_ALSO_COVERED = frozenset("xX#")
# An empty cell of a table.
_EMPTY = " "
# A spreadsheet may write 1 as 1.00 or 1E+00.
_DECIMAL = re.compile(r"\d([.,]0+)?([eE]\+?0+)?")
# A comment, Excel's separator line, a Markdown fence or a table's rule.
_ASIDE = re.compile(r'(?i)"?(#|//).*[^\W\d_hf]|"?sep=|```|\|?( ?:?--+:? ?\|)+[-: ]*$')


class NoTotalError(InvalidInputError):
    """A position came without its number of mines."""


def read_position(path: str | Path, mines: int | None = None) -> Position:
    """Read the position in a file, or on standard input for "-"."""
    return parse_position(read_text(path, MAX_BYTES), mines, name_of(path))


def parse_position(text: str, mines: int | None = None, name: str = "The position") -> Position:
    """Read a position from text.

    `mines` is needed unless the text gives the total, and must agree with it if it does.
    """
    if len(text) > MAX_BYTES:
        raise InvalidInputError(f"{name} is longer than the limit of {MAX_BYTES:,} characters.")
    # A line that is set aside stays as a blank, so that messages give the file's line numbers.
    lines = [line.strip(" ") for line in unicodedata.normalize("NFKC", tidy(text)).split("\n")]
    text = "\n".join(
        "" if _ASIDE.match(line) and not _is_table_row(line) else line for line in lines
    )
    rows, stated = (_from_json if text.lstrip().startswith("{") else _from_lines)(text, name)
    if mines is not None and stated is not None and mines != stated:
        raise InvalidInputError(
            f"{name} says that there are {stated} mines, but {mines} were given. Correct "
            "one, or give only one."
        )
    total = stated if mines is None else mines
    if total is None:
        raise NoTotalError(
            f"{name} does not say how many mines there are. Give the total, or start with a line "
            "of width, height and mines, such as 30x16x99."
        )
    try:
        return Position(_respelled(rows), total)
    except InvalidInputError as error:
        raise InvalidInputError(f"{name}: {error}") from None


def _from_json(text: str, name: str) -> tuple[list[str], int | None]:
    fields = {fold(key): value for key, value in parse_json(text, name).items()}
    rows = fields.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InvalidInputError(f'{name} needs "rows", a list of texts such as ["1?", "??"].')
    rows = _filled({f"{name}, row {n}": _symbols(row) for n, row in enumerate(rows, 1)})
    mines = whole_number(fields.get("mines"))
    return rows, None if mines is None else check_mines(mines)


def _from_lines(text: str, name: str) -> tuple[list[str], int | None]:
    lines: dict[str, str] = {}
    size, started = None, False
    for number, line in enumerate(text.split("\n"), 1):
        if not started and (_is_title(line) or (not size and (size := SIZE.fullmatch(line)))):
            lines.clear()
        elif row := _symbols(line):
            lines[f"{name}, line {number}"] = row
            started = started or not row.isspace()
    if not started:
        raise InvalidInputError(f"{name} holds no board. Write one row a line, such as 01??F.")
    rows = _filled(lines)
    if not size:
        return rows, None
    width, height, mines = map(int, size.groups())
    if (len(rows[0]), len(rows)) != (width, height):
        raise InvalidInputError(
            f"{name} says that the board is {width} wide and {height} high, but it is "
            f"{len(rows[0])} wide and {len(rows)} high. Correct its size line or its rows."
        )
    return rows, mines


def _is_title(line: str) -> bool:
    """Words, as opposed to a row with a slip in it or with some other symbol for a cell."""
    if _is_table_row(line):
        return False
    words = re.findall(r"[^\W\d_]{3,}", line.casefold())
    return HIDDEN * 2 not in line and any(len(set(word) - set("hfx")) > 2 for word in words)


def _is_table_row(line: str) -> bool:
    """Whether cells of the board stand in a line, whatever else does, such as #N/A."""
    marks = [cell for cell in _split(line) if cell in {*"012345678", HIDDEN, FLAG}]
    # One number alone may belong to a title.
    return len(marks) > 1 or HIDDEN in marks or FLAG in marks


def _symbols(line: str) -> str:
    return "".join(cell or _EMPTY for cell in _split(line))


def _split(line: str) -> list[str]:
    separator = next((mark for mark in SEPARATORS if mark in line.strip()), "\t")
    if separator == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    cells = ["".join(cell.split()).strip("\"'") for cell in split_cells(line, separator)]
    if len(cells) > 1:
        cells = [cell[0] if _DECIMAL.fullmatch(cell) else cell for cell in cells]
    return [cell.translate(_SPELLINGS) for cell in cells]


def _filled(lines: dict[str, str]) -> list[str]:
    """The rows, by their places in the file, with a table's empty cells as 0 or as its margin."""
    rows = list(lines.values())
    if not any(_EMPTY in row for row in rows) or "".join(rows).isspace():
        return rows
    # A board that writes its zeros has no other use for an empty cell than a margin.
    if {"0", "."}.isdisjoint("".join(rows)) and (zeroed := _with_zeros(rows)):
        return zeroed
    rows = []
    for place, row in lines.items():
        if _EMPTY in row.strip():
            raise AmbiguousInputError(
                f"{place} has an empty cell. Write 0 if it is open and ? if it is covered."
            )
        rows.append(row.strip())
    return list(filter(None, rows))


def _with_zeros(rows: list[str]) -> list[str] | None:
    """The rows with 0 in their empty cells, or None if one of those cannot be 0."""
    cells = _cells(rows)
    empty, doubtful = cells == _EMPTY, _beside_covered(cells, _EMPTY)
    kept = _inside(empty, doubtful), _inside(empty.T, doubtful.T)
    if doubtful[kept].any():
        return None
    return ["".join(row).replace(_EMPTY, "0") for row in cells[kept]]


def _cells(rows: list[str]) -> NDArray[np.str_]:
    width = max(map(len, rows))
    check_size(width, len(rows))
    return np.array([list(row.ljust(width)) for row in rows])


def _beside_covered(cells: NDArray[np.str_], mark: str) -> Flags:
    """Where a mark cannot stand for 0, since a game opens every cell beside a 0."""
    covered = np.pad(~np.isin(cells, [*"012345678", _EMPTY, mark]), 1)
    beside: Flags = (cells == mark) & sliding_window_view(covered, (3, 3)).any(axis=(2, 3))
    return beside


def _inside(empty: Flags, doubtful: Flags) -> slice:
    """The rows left once the empty ones at either end go, if they cannot be zeros."""
    used = np.flatnonzero(~empty.all(axis=1))
    start, end = used[0], used[-1] + 1
    return slice(start if doubtful[:start].any() else 0, end if doubtful[end:].any() else None)


def _respelled(rows: list[str]) -> list[str]:
    """The rows in our symbols. A dot is whichever of open and covered has no other symbol."""
    used = set("".join(rows))
    others = used & _ALSO_COVERED if HIDDEN not in used else set()
    marks = dict.fromkeys(others, HIDDEN) if len(set(map(str.lower, others))) == 1 else {}
    if HIDDEN in used or (marks and not _beside_covered(_cells(rows), ".").any()):
        marks["."] = "0"
    elif "0" in used and not marks:
        marks["."] = HIDDEN
    table = str.maketrans(marks)
    return [row.translate(table) for row in rows]
