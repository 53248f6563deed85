"""Read a cast from a table: a row for each character, a column for each attribute."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from codenames.companions.guess_who.cast import MAX_CHARACTERS, MAX_QUESTIONS, Cast
from codenames.datafiles import data_path
from codenames.datafiles.reading import name_of, read_text, tidy
from codenames.datafiles.tables import SEPARATORS, TableRow, parse_flag, split_cells, table_rows
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.text import fold, quoted

MAX_BYTES = 2_000_000
_NAME_HEADINGS = ("name", "character", "charactername", "person", "who")
# Columns that count the rows or comment on them are not things to ask about.
_NOT_ATTRIBUTE = re.compile("id|#|no|index|unnamed0|(note|comment|remark)s?")
# Comments, code fences and a spreadsheet's sums are no characters.
_NOT_A_ROW = re.compile(r"# |```|\W*(grand )?total\s*[,;|\t]", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(n/a|[a-z/0]+[!?])")
# A line with one of these is a character's, not the header.
_VALUES = frozenset({"yes", "no", "true", "false", "0", "1"})
_EXAMPLE = "a header line such as: name,hat,colour"
# The layout is judged from this many lines.
_SAMPLE = 50


def read_cast(path: str | Path | None = None) -> Cast:
    """Read the cast in a CSV file, or return our own 24 monsters."""
    path = data_path("companions", "cast.csv") if path is None else path
    return parse_cast(read_text(path, MAX_BYTES), name_of(path))


def parse_cast(text: str, name: str = "The cast") -> Cast:
    """Read a cast from CSV text.

    A yes-or-no column is one question. Any other gives one for each value, such as `eyes=3`.
    """
    lines = ["\n" if _NOT_A_ROW.match(line) else line + "\n" for line in tidy(text).split("\n")]
    start, mark, cells = _header(lines, name)
    lines[start] = mark.join('"' + cell.replace('"', '""') + '"' for cell in cells) + "\n"
    headings = list(filter(None, cells))
    asked = [heading for heading in headings if not _NOT_ATTRIBUTE.fullmatch(fold(heading))]
    if len(asked) > MAX_QUESTIONS + 1:
        raise InvalidInputError(
            f"{name} has {len(asked) - 1:,} attributes. The limit is {MAX_QUESTIONS:,}."
        )
    table = table_rows(lines, dict.fromkeys(headings, ()), headings, name)
    rows = list(islice(table, MAX_CHARACTERS + 1))
    if len(rows) > MAX_CHARACTERS:
        raise InvalidInputError(f"{name} has more than the limit of {MAX_CHARACTERS:,} characters.")
    distinct = [h for h in asked[:1] if len({row.cells[h] for row in rows}) == len(rows)]
    who = _name_heading(headings) or (distinct or headings)[0]
    characters: dict[str, list[str]] = {}
    lines_by_name: dict[str, int] = {}
    for row in rows:
        character, place = " ".join(row.cells[who].split()), f"{name}, line {row.line}"
        if row.problem or not character:
            raise InvalidInputError(f"{place}: {row.problem or f'nothing is under {who!r}'}.")
        if (first := lines_by_name.setdefault(fold(character), row.line)) != row.line:
            raise InvalidInputError(f"{place}: {quoted(character)} is on line {first} already.")
        characters[character] = []
    for heading in asked:
        if heading != who:
            for own, found in zip(characters.values(), _column(rows, heading, name), strict=True):
                own += found
    return Cast.of(characters)


def _header(lines: Sequence[str], name: str) -> tuple[int, str, list[str]]:
    """The header's place, separator and cells. A title may stand above it."""
    tables = {mark: [split_cells(line, mark) for line in lines[:_SAMPLE]] for mark in SEPARATORS}
    mark = max(tables, key=lambda mark: sum(len(row) for row in tables[mark] if row[1:]))
    table = tables[mark]
    filled = [sum(map(bool, row)) for row in table]
    if max(filled) < 2:
        raise InvalidInputError(f"{name} is not a table. It needs {_EXAMPLE}")
    named = (i for i, row in enumerate(table) if filled[i] > 1 and _name_heading(row))
    full = (i for i, count in enumerate(filled) if count >= max(filled) - 1 and any(table[i][1:]))
    start = next(chain(named, full))
    cells = table[start]
    if not _name_heading(cells):
        if _VALUES & set(map(fold, cells)):
            raise InvalidInputError(f"{name} starts with a character. It needs {_EXAMPLE}")
        # R and pandas leave the heading of the names empty.
        if not cells[0] and any(row[0] for row in table[start:] if row[1:]):
            cells[0] = _NAME_HEADINGS[0]
    headings = list(filter(None, cells))
    heading, copies = Counter(map(fold, headings)).most_common(1)[0]
    if copies > 1:
        raise AmbiguousInputError(
            f"{name} has {copies} columns headed {quoted(heading)}. It needs a header line that "
            "gives each column its own name."
        )
    return start, mark, cells


def _name_heading(cells: Sequence[str]) -> str | None:
    return next((cell for cell in cells if fold(cell) in _NAME_HEADINGS), None)


def _column(rows: Sequence[TableRow], heading: str, name: str) -> Iterator[list[str]]:
    """For each row, the questions from this column to which its answer is yes."""
    typed, column = [row.cells[heading] for row in rows], quoted(heading)
    values = {cell: _value(cell) for cell in set(typed)}
    cells = [values[cell] for cell in typed]
    places = [f"{name}, line {row.line}, column {column}" for row in rows]
    for cell, place in zip(cells, places, strict=True):
        if _SPREADSHEET_ERROR.fullmatch(cell):
            raise InvalidInputError(f"{place}: {quoted(cell)} is an error. Fill in the value.")
    label = " ".join(heading.lower().rstrip("? ").split())
    flags = list(map({cell: _flag(cell) for cell in set(cells)}.get, cells))
    odd = [index for index, flag in enumerate(flags) if flag is None]
    if not odd:
        yield from ([label] if flag else [] for flag in flags)
        return
    if len(odd) == 1 and {"yes", "no"} <= set(cells):
        # One stray value among yeses and noes is a slip of the hand, and this names it.
        parse_flag(cells[odd[0]], places[odd[0]])
    for cell in cells:
        yield [f"{label}={value}" for value in map(_value, re.split("[;|]", cell)) if value]


def _value(cell: str) -> str:
    """One spelling for each value: `Red.` is `red`, `2.0` is `2`, and a dash or NaN is nothing."""
    value = " ".join(unicodedata.normalize("NFKC", cell).lower().split()).rstrip(".")
    if re.fullmatch(r"\d+([.,]\d{1,2}|\.\d+)?(e[-+]?\d+)?", value):
        return f"{float(value.replace(',', '.')):.15g}"
    return "" if value in ("-", "nan") else value


def _flag(cell: str) -> bool | None:
    """An empty cell is a no, as in a table that only ticks what applies."""
    try:
        return bool(cell) and parse_flag(cell, "")
    except InvalidInputError:
        return None
