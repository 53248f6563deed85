"""Read a position from typed rows, a spreadsheet, JSON or a JSMinesweeper `.mine` file."""

import re
import unicodedata
from pathlib import Path

from codenames.companions.minesweeper.position import (
    FLAG,
    HIDDEN,
    MAX_CELLS,
    SIZE,
    Position,
    check_mines,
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
# A comment, Excel's separator line, a Markdown fence or a table's rule.
_ASIDE = re.compile(r'(?i)"?(#|//).*[^\W\d_hf]|"?sep=|```|\|?( ?:?--+:? ?\|)+[-: ]*$')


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
    text = "\n".join("" if _ASIDE.match(line) else line for line in lines)
    rows, stated = (_from_json if text.lstrip().startswith("{") else _from_lines)(text, name)
    if mines is not None and stated is not None and mines != stated:
        raise InvalidInputError(
            f"{name} says that there are {stated} mines, but {mines} were given. Correct "
            "one, or give only one."
        )
    total = stated if mines is None else mines
    if total is None:
        raise InvalidInputError(
            f"{name} does not say how many mines there are. Give the total (--mines), or start "
            "with a line of width, height and mines, such as 30x16x99."
        )
    try:
        return Position(rows, total)
    except InvalidInputError as error:
        raise InvalidInputError(f"{name}: {error}") from None


def _from_json(text: str, name: str) -> tuple[list[str], int | None]:
    fields = {fold(key): value for key, value in parse_json(text, name).items()}
    rows = fields.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InvalidInputError(f'{name} needs "rows", a list of texts such as ["1?", "??"].')
    rows = [_symbols(row, f"{name}, row {number}") for number, row in enumerate(rows, 1)]
    mines = whole_number(fields.get("mines"))
    return rows, None if mines is None else check_mines(mines)


def _from_lines(text: str, name: str) -> tuple[list[str], int | None]:
    rows: list[str] = []
    size = None
    for number, line in enumerate(text.split("\n"), 1):
        if not rows and _is_title(line):
            continue
        if not rows and not size and (size := SIZE.fullmatch(line)):
            continue
        if row := _symbols(line, f"{name}, line {number}"):
            rows.append(row)
    if not rows:
        raise InvalidInputError(f"{name} holds no board. Write one row a line, such as 01??F.")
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
    words = re.findall(r"[^\W\d_]{3,}", line.casefold())
    return HIDDEN * 2 not in line and any(len(set(word) - set("hfx")) > 2 for word in words)


def _symbols(line: str, place: str) -> str:
    separator = next((mark for mark in SEPARATORS if mark in line.strip()), ",")
    cells = ["".join(cell.split()).strip("\"'") for cell in split_cells(line, separator)]
    filled = [at for at, cell in enumerate(cells) if cell]
    if filled and not all(cells[filled[0] : filled[-1]]):
        raise AmbiguousInputError(
            f"{place} has an empty cell. Write 0 if it is open and ? if it is covered."
        )
    return "".join(cells).translate(_SPELLINGS)
