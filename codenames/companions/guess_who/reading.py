"""Read a cast from a table: a row for each character, a column for each attribute."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from codenames.companions.guess_who.cast import Cast
from codenames.datafiles import data_path
from codenames.datafiles.reading import name_of, read_text, tidy
from codenames.datafiles.tables import SEPARATORS, Row, parse_flag, split_cells, table_rows
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.text import fold, quoted

MAX_BYTES = 2_000_000
_NAME_HEADINGS = ("name", "character", "charactername", "person", "who")
# Columns that count the rows or comment on them are not things to ask about.
_NOT_ATTRIBUTES = frozenset({"id", "#", "no", "index", "unnamed0", "note", "notes", "comment"})
# The layout is judged from this many lines.
_SAMPLE = 50


def read_cast(path: str | Path | None = None) -> Cast:
    """The cast in a CSV file, or our own 24 monsters."""
    path = data_path("companions", "cast.csv") if path is None else path
    return parse_cast(read_text(path, MAX_BYTES), name_of(path))


def parse_cast(text: str, name: str = "The cast") -> Cast:
    """A yes-or-no column is one question. Any other gives one for each value: `eyes=3`."""
    lines = [line + "\n" for line in tidy(text).split("\n")]
    headings = _headings(lines, name)
    rows = list(table_rows(lines, dict.fromkeys(headings, ()), headings, name))
    rows = [row for row in rows if not row.cells[headings[0]].startswith("# ")]
    named = [heading for heading in headings if fold(heading) in _NAME_HEADINGS]
    asked = [heading for heading in headings if fold(heading) not in _NOT_ATTRIBUTES]
    who = (named or asked or headings)[0]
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


def _headings(lines: Sequence[str], name: str) -> list[str]:
    """The first line that is about as full as the fullest, so that a title is passed over."""
    sample = [line for line in lines if line.strip() and not line.startswith("# ")][:_SAMPLE]
    tables = ([split_cells(line, mark) for line in sample] for mark in SEPARATORS)
    table = max(tables, key=lambda rows: sum(len(row) for row in rows if row[1:]))
    filled = [[cell for cell in row if cell] for row in table]
    width = max(map(len, filled), default=0)
    if width < 2:
        raise InvalidInputError(
            f"{name} is not a table. It needs a header line such as: name,hat,colour"
        )
    headings = next(row for row in filled if len(row) >= max(2, width * 2 / 3))
    heading, copies = Counter(map(fold, headings)).most_common(1)[0]
    if copies > 1:
        raise AmbiguousInputError(
            f"{name} has {copies} columns headed {quoted(heading)}. It needs a header line that "
            "gives each column its own name."
        )
    return headings


def _column(rows: Sequence[Row], heading: str, name: str) -> Iterator[list[str]]:
    """For each row, the questions from this column to which its answer is yes."""
    cells = [" ".join(row.cells[heading].lower().split()) for row in rows]
    label = " ".join(heading.lower().rstrip("? ").split())
    flags = [_flag(cell) for cell in cells]
    odd = [index for index, flag in enumerate(flags) if flag is None]
    if not odd:
        yield from ([label] * bool(flag) for flag in flags)
        return
    if len(odd) == 1 and {"yes", "no"} <= set(cells):
        # One stray value among yeses and noes is a slip of the hand, and this names it.
        parse_flag(cells[odd[0]], f"{name}, line {rows[odd[0]].line}, column {quoted(heading)}")
    for cell in cells:
        values = (
            re.sub(r"^(\d+)[.,]0+$", r"\1", value.strip()) for value in re.split("[;|]", cell)
        )
        yield [f"{label}={value}" for value in values if value]


def _flag(cell: str) -> bool | None:
    """An empty cell is a no, as in a table that only ticks what applies."""
    try:
        return cell not in ("", "-") and parse_flag(cell, "")
    except InvalidInputError:
        return None
