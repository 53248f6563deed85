"""Split a table or JSON lines into rows of named fields, so that a bad row loses no other."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from types import MappingProxyType
from typing import NamedTuple

from codenames.datafiles.notes import note_unused
from codenames.datafiles.reading import parse_json
from codenames.datafiles.tables import SEPARATORS, table_rows
from codenames.errors import InvalidInputError
from codenames.text import fold, quoted
from evaluation.turns.rows import LIST_COLUMNS, ROW_COLUMNS, Columns, Fields

# Enough lines for the largest board written one card a line, or for a title above the rows.
LOOK_AHEAD = 120
# Memory stays constant even if every line has a field of its own.
_MOST_NOTED = 1000


class RawRow(NamedTuple):
    line: int
    #: Its fields, or what is wrong with it.
    fields: Fields | str
    #: With `keep`, the values that are not among the columns, by their own names.
    others: Fields = MappingProxyType({})


def split_rows(
    lines: Iterator[str], name: str, columns: Columns = ROW_COLUMNS, *, keep: bool = False
) -> Iterator[RawRow]:
    """Stream the rows, in constant memory."""
    head = list(islice(lines, LOOK_AHEAD))
    lines = chain(head, lines)
    filled = [line.strip() for line in head if line.strip()] or [""]
    if filled[0] in ("[", "{") or filled[0].startswith("[{"):
        raise InvalidInputError(f"{name} must have one JSON object on each line.")
    if is_json_lines(head):
        fields = JsonFields(name, columns, keep=keep)
        yield from (_json_row(n, line, fields) for n, line in enumerate(lines, 1) if line.strip())
        return
    stray: deque[int] = deque()
    unclosed = "A quotation mark is not closed."
    lines = _without_stray_quotes(lines, stray)
    for row in table_rows(lines, columns, ["clue"], name, lists=LIST_COLUMNS, keep=keep):
        while stray and stray[0] < row.line:
            yield RawRow(stray.popleft(), unclosed)
        problem = row.problem and f"{row.problem[0].upper()}{row.problem[1:]}."
        given = {key: cell for key, cell in row.cells.items() if cell}
        yield RawRow(row.line, problem or given, row.others)
    yield from (RawRow(line, unclosed) for line in stray)


def is_json_lines(head: Iterable[str]) -> bool:
    """Whether a file that starts with these lines is JSON lines, even under a title or a fence."""
    objects = [line.lstrip().startswith("{") for line in head if line.strip()] or [False]
    return objects[0] or 2 * sum(objects) >= len(objects)


class JsonFields:
    """Names the values of one file's JSON objects. Each unknown name is noted once."""

    def __init__(self, name: str, columns: Columns, *, keep: bool = False) -> None:
        self._name, self._keep = name, keep
        self._known = {fold(n): column for column, more in columns.items() for n in (column, *more)}
        self._noted: set[str] = set()

    def __call__(self, record: object) -> Fields:
        """The values, less the empty ones. A column's own name wins over its others."""
        if not isinstance(record, dict):
            raise InvalidInputError(f"A row is a JSON object, not {quoted(record)}.")
        given = [(name, value) for name, value in record.items() if value not in (None, "")]
        fields, unused = {}, []
        for name, value in sorted(given, key=lambda pair: not self._is_own_name(pair[0])):
            if (column := self._known.get(fold(name))) and column not in fields:
                fields[column] = value
            elif name not in self._noted and len(self._noted) < _MOST_NOTED:
                self._noted.add(name)
                unused.append(name)
        note_unused(self._name, "fields kept but" if self._keep else "fields", unused)
        return fields

    def others(self, record: Fields) -> Fields:
        """With `keep`, the values whose names it does not know."""
        return {
            n: value for n, value in record.items() if self._keep and fold(n) not in self._known
        }

    def _is_own_name(self, name: str) -> bool:
        return fold(self._known.get(fold(name), "")) == fold(name)


def _json_row(number: int, line: str, fields: JsonFields) -> RawRow:
    try:
        record = parse_json(line.strip(), "It")
        return RawRow(number, fields(record), fields.others(record))
    except InvalidInputError as error:
        return RawRow(number, str(error).replace("line 1, ", ""))


def _without_stray_quotes(lines: Iterator[str], stray: deque[int]) -> Iterator[str]:
    """The lines, less those whose open quotation mark would swallow the rows below it."""
    ahead: deque[str] = deque()
    number, inside = 0, False
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        number += 1
        if line.count('"') % 2:
            if not inside:
                ahead.extend(islice(lines, LOOK_AHEAD - len(ahead)))
                if not _closes_a_cell(ahead):
                    stray.append(number)
                    yield "\n"
                    continue
            inside = not inside
        yield line


def _closes_a_cell(lines: deque[str]) -> bool:
    """Whether the next quotation mark ends a cell, rather than starting one."""
    for line in lines:
        _, mark, after = line.replace('""', "").partition('"')
        if mark:
            return not after.strip() or after.lstrip(" ").startswith(SEPARATORS)
    return False
