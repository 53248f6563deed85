"""Split a table or JSON lines into rows of named fields, so that a bad row loses no other."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from codenames.datafiles.reading import parse_json
from codenames.datafiles.tables import SEPARATORS, table_rows
from codenames.errors import InvalidInputError
from codenames.text import fold, quoted
from evaluation.turns.rows import ROW_COLUMNS, Columns, Fields

# Enough lines for the largest board written one card a line, or for a title above the rows.
_LOOK_AHEAD = 120
_NAMES = {fold(name): column for column, more in ROW_COLUMNS.items() for name in (column, *more)}


def split_rows(
    lines: Iterator[str], name: str, columns: Columns = ROW_COLUMNS
) -> Iterator[tuple[int, Fields | str]]:
    """Each row's line, with its fields or what is wrong with it, in constant memory."""
    head = list(islice(lines, _LOOK_AHEAD))
    lines = chain(head, lines)
    filled = [line.strip() for line in head if line.strip()] or [""]
    if filled[0] in ("[", "{") or filled[0].startswith("[{"):
        raise InvalidInputError(f"{name} must have one JSON object on each line.")
    if filled[0].startswith("{") or 2 * sum(line.startswith("{") for line in filled) >= len(filled):
        yield from ((n, _json_row(line)) for n, line in enumerate(lines, 1) if line.strip())
        return
    stray: deque[int] = deque()
    unclosed = "A quotation mark is not closed."
    for row in table_rows(_without_stray_quotes(lines, stray), columns, ["clue"], name):
        while stray and stray[0] < row.line:
            yield stray.popleft(), unclosed
        problem = row.problem and f"{row.problem[0].upper()}{row.problem[1:]}."
        yield row.line, problem or {key: cell for key, cell in row.cells.items() if cell}
    yield from ((line, unclosed) for line in stray)


def json_fields(record: object) -> Fields:
    """A JSON object's values, less the empty ones. A column's own name wins over its others."""
    if not isinstance(record, dict):
        raise InvalidInputError(f"A row is a JSON object, not {quoted(record)}.")
    given = {name.strip().lower(): v for name, v in record.items() if v not in (None, "")}
    return {_NAMES.get(fold(name), name): value for name, value in given.items()} | given


def _json_row(line: str) -> Fields | str:
    try:
        return json_fields(parse_json(line.strip(), "It"))
    except InvalidInputError as error:
        return str(error).replace("line 1, ", "")


def _without_stray_quotes(lines: Iterator[str], stray: deque[int]) -> Iterator[str]:
    """The lines, less those whose open quotation mark would swallow the rows below it."""
    ahead: deque[str] = deque()
    number, inside = 0, False
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        number += 1
        if line.count('"') % 2:
            if not inside:
                ahead.extend(islice(lines, _LOOK_AHEAD - len(ahead)))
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
