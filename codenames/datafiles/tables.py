"""Read tables as people save them, and write cells that are safe to open."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from codenames.datafiles.notes import note_unused
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.text import fold, quoted

SEPARATORS = ("\t", ";", ",", "|")
# Titles and notes may stand above the header, but not without end.
_HEADER_WITHIN = 50
# Three zeros after the mark may be thousands, as in "2,000", and are not dropped.
_WHOLE_NUMBER = re.compile(r"(\d{1,8})(?![.,]000$)([.,]0+)?([eE]\+?0+)?")
# Markdown's rule under a header, and its code fences.
_NO_CELL = re.compile(r":?--+:?|(```|~~~)\w*|")
_YES = frozenset({"1", "true", "t", "yes", "y", "x", "✓", "✔", "wahr", "vrai", "ja", "oui"})
_NO = frozenset({"0", "false", "f", "no", "n", "falsch", "faux", "nein", "non"})


@dataclass(frozen=True)
class TableRow:
    """One row by column name. `problem` says why it cannot be trusted, if it cannot."""

    line: int
    cells: dict[str, str]
    problem: str | None = None
    #: With `keep`, the cells of the columns that were not asked for, by their own headings.
    others: dict[str, str] = field(default_factory=dict)


def split_cells(line: str, separator: str) -> list[str]:
    """The trimmed cells of one line."""
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def table_rows(
    lines: Iterable[str],
    columns: Mapping[str, Collection[str]],
    required: Collection[str],
    name: str = "The file",
    *,
    lists: Collection[str] = (),
    keep: bool = False,
) -> Iterator[TableRow]:
    """Stream the rows under the first line that names every required column.

    `columns` gives each column's other accepted names. Case, spacing, order, the separator,
    title rows, blank rows, code fences and repeated headers do not matter. Other columns are
    named in a note. A column in `lists` may be spread over several, such as `red 1` and `red 2`,
    whose cells are then joined with commas.
    """
    known = {
        fold(alias): column for column, aliases in columns.items() for alias in (column, *aliases)
    }
    source = iter(lines)
    head = list(islice(source, _HEADER_WITHIN))
    start, separator, header = _find_header(head, known, required, name)
    places = _column_places(header, known, lists, f"{name}, line {start}")
    used = set(chain.from_iterable(places.values()))
    unused = [cell for i, cell in enumerate(header) if cell and i not in used]
    note_unused(name, "columns kept but" if keep else "columns", unused)
    kept = _kept_columns(header, used) if keep else {}
    unheaded = [i for i, cell in enumerate(header) if not cell]
    reader = csv.reader(chain(head[start:], source), delimiter=separator, skipinitialspace=True)
    while True:
        line = start + reader.line_num + 1
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            yield TableRow(line, dict.fromkeys(columns, ""), f"{error}; check its quotation marks")
            continue
        if cells == header or all(map(_NO_CELL.fullmatch, cells)):
            continue
        problem = None
        if any(cells[len(header) :]):
            problem = (
                f"it has {len(cells)} cells under {len(header)} headings; put quotation marks "
                f"round a value that holds {separator!r}"
            )
        cells += [""] * len(header)
        # Numbers under no heading are the index that pandas and R write.
        if filled := [i for i in unheaded if cells[i] and not cells[i].isdecimal()]:
            note_unused(name, "cells under no heading", (cells[i] for i in filled))
            unheaded = [i for i in unheaded if i not in filled]
        others = {heading: cells[i] for heading, i in kept.items() if header[i] or cells[i]}
        named = {column: _joined(cells, places.get(column, ())) for column in columns}
        yield TableRow(line, named, problem, others)


def _kept_columns(header: list[str], used: Collection[int]) -> dict[str, int]:
    """Where each other column stands. A heading that is empty or repeated gets its number."""
    kept: dict[str, int] = {}
    for place, heading in enumerate(header):
        if place not in used:
            plain = heading and heading not in kept
            kept[heading if plain else f"{heading or 'column'} {place + 1}"] = place
    return kept


def _joined(cells: list[str], places: Sequence[int]) -> str:
    if len(places) < 2:
        return cells[places[0]] if places else ""
    # With a comma after it, a lone "ice cream" is still one item.
    return "".join(f"{cells[place]}," for place in places if cells[place])


def _find_header(
    head: list[str], known: Mapping[str, str], required: Collection[str], name: str
) -> tuple[int, str, list[str]]:
    closest: set[str] = set()
    for number, line in enumerate(head, 1):
        for separator in SEPARATORS:
            cells = split_cells(line, separator)
            found = {known[key] for key in map(fold, cells) if key in known}
            if found >= set(required):
                return number, separator, cells
            closest = max(closest, found, key=len)
    if not "".join(head).strip():
        raise InvalidInputError(f"{name} is empty.")
    missing = ", ".join(column for column in required if column not in closest)
    raise InvalidInputError(
        f"{name} has no column named {missing}. It needs a header line with: {', '.join(required)}."
    )


def _column_places(
    header: list[str], known: Mapping[str, str], lists: Collection[str], place: str
) -> dict[str, list[int]]:
    """Where each column stands. Its own name wins over another name for it."""
    places: dict[str, list[int]] = {}
    keys = list(map(fold, header))
    for index, key in enumerate(keys):
        if key in known:
            places.setdefault(known[key], []).append(index)
    for column, found in places.items():
        places[column] = [index for index in found if keys[index] == fold(column)] or found
        if len(places[column]) > 1:
            raise AmbiguousInputError(f"{place}: two columns could be {column!r}. Remove one.")
    for index, key in enumerate(keys):
        if key not in known and (listed := known.get(key.rstrip("0123456789"), "")) in lists:
            places.setdefault(listed, []).append(index)
    return places


def whole_number(value: Any) -> Any:
    """2 for "2", 2.0, "2,00" and "2E+00". Anything else is left as it is, to be refused."""
    found = _WHOLE_NUMBER.fullmatch(str(value).strip())
    return int(found[1]) if found else value


def parse_flag(value: object, place: str) -> bool:
    """Yes or no, as people and spreadsheets write it."""
    text = re.sub(r"[.,]000$", "", str(whole_number(value)).strip().casefold())
    if text in _YES or text in _NO:
        return text in _YES
    raise InvalidInputError(f"{place}: {quoted(value)} is not yes or no. Write 1 or 0.")


def safe_cell(value: object) -> object:
    """The value, with text that a spreadsheet would run as a formula marked as text."""
    if isinstance(value, str) and value.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"
    return value
