"""Read lists of words as people save them."""

import re
from itertools import pairwise

from codenames.datafiles.tables import SEPARATORS, split_cells, table_rows
from codenames.text import fold

LIST_HEADERS = frozenset({"word", "words", "card", "cards", "answer", "answers", "wordlist"})
_OTHER_HEADERS = frozenset(
    {"category", "pack", "deck", "theme", "topic", "language", "difficulty", "notes", "id"}
)
_HEADER_WITHIN = 5
# Rows this wide are more likely a board's words than a table's columns.
_GRID_WIDTH = 5
# Blank lines, rules, comments, code fences and Excel's "sep=;".
_NO_ENTRY = re.compile(r"[-=|:,;\s]*|(#|```|sep=).*", re.IGNORECASE)
_NUMBERING = re.compile(r"^(\d+[.):]|[-*•])(\s+|$)")
_BARE_NUMBER = re.compile(r"^(\d{1,9})(?: -)? ")
_NUMBER = re.compile(r"[\d.,%]*")
_COUNT = re.compile(r"[1-9]\d{0,17}")

#: Each line's number, with its cells.
_Rows = list[tuple[int, list[str]]]
_Entries = list[tuple[int, str]]


def list_entries(text: str, name: str = "The list") -> _Entries:
    """The entries of a word list with their lines: one a line, or with separators between.

    `#` comments, numbering, bullets, quotation marks and a header such as "word" are dropped,
    with any title above that header. Other columns beside it are named in a note. A list may well
    begin with the entry "word" or "card", so a bare first line counts as a header only when it is
    capitalised unlike the entry after it.

    >>> list_entries("1. 007\\n2. 7 Up")
    [(1, '007'), (2, '7 Up')]
    """
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip().isalpha() and "\t" not in line:
            rows.append((number, [line.strip()]))
        elif not _NO_ENTRY.fullmatch(line.strip()):
            separator = next((mark for mark in SEPARATORS if mark in line), ",")
            rows.append((number, [" ".join(cell.split()) for cell in split_cells(line, separator)]))
    if _ends_in_sum(rows):
        last, _ = rows.pop()
        text = "\n".join(text.split("\n")[: last - 1])
    if header := _word_header(rows):
        return _column(text, *header, name)
    entries = [(n, _NUMBERING.sub("", cell)) for n, cell in _beside_numbers(rows) if cell]
    return _without_header(_without_counting([(n, entry) for n, entry in entries if entry]))


def _ends_in_sum(rows: _Rows) -> bool:
    """TOTAL is also a word, so it is a spreadsheet's last row only beside its column's sum."""
    if len(rows) < 3 or not {"total", "grandtotal", "sum"} & set(map(fold, rows[-1][1])):
        return False
    above = [dict(enumerate(cells)) for _, cells in rows[:-1]]
    return any(
        int(cell) == sum(int(row[place]) for row in above if _COUNT.fullmatch(row.get(place, "")))
        for place, cell in enumerate(rows[-1][1])
        if _COUNT.fullmatch(cell)
    )


def _word_header(rows: _Rows) -> tuple[int, str] | None:
    """The line and the name of the words' column, if the rows are a table with others beside it."""
    for index, (line, header) in enumerate(rows[:_HEADER_WITHIN]):
        keys = list(map(fold, header))
        place = next((i for i, key in enumerate(keys) if key in LIST_HEADERS), None)
        if place is None or sum(map(bool, header)) < 2:
            continue
        body = [cells for _, cells in rows[index + 1 :] if any(cells[place:][:1])]
        beside = {cell for cells in body for cell in cells[:place] + cells[place + 1 :]}
        # Counts, notes and categories repeat or are no single words, unlike more of the list.
        unlike = 2 * sum(map(str.isalpha, beside)) <= len(body)
        # CARD and ANSWER are in many lists, but WORD above a few columns is their header.
        first = all(sum(map(bool, cells)) < 2 for _, cells in rows[:index])
        narrow = len(rows) > index + 1 and sum(map(bool, header)) < _GRID_WIDTH
        headed = narrow and keys[place].startswith("word")
        if (body and unlike) or (first and (headed or not _OTHER_HEADERS.isdisjoint(keys))):
            return line, header[place]
    return None


def _column(text: str, start: int, column: str, name: str) -> _Entries:
    lines = [f"{line}\n" for line in text.split("\n")[start - 1 :]]
    lines[1:] = ["\n" if _NO_ENTRY.fullmatch(line.strip()) else line for line in lines[1:]]
    rows = table_rows(lines, {column: ()}, [column], name)
    words = ((start + row.line - 1, " ".join(row.cells[column].split())) for row in rows)
    return [(line, word) for line, word in words if word]


def _beside_numbers(rows: _Rows) -> _Entries:
    """Every cell, except those of a column that only counts or numbers the words beside it."""
    wide = [cells for _, cells in rows if sum(map(bool, cells)) > 1]
    columns = list(zip(*wide, strict=False)) if len(wide) > 1 else []
    numeric = {i for i, column in enumerate(columns) if all(map(_NUMBER.fullmatch, column))}
    if len(numeric) == len(columns):
        numeric = set()
    return [
        (number, cell)
        for number, cells in rows
        for place, cell in enumerate(cells)
        if place not in numeric or not _NUMBER.fullmatch(cell)
    ]


def _without_counting(entries: _Entries) -> _Entries:
    """Drop the numbers of "1 seal" and "2 ham", which count up, but not of "7 Up" and "50 Cent"."""
    numbers = [int(found[1]) for _, entry in entries if (found := _BARE_NUMBER.match(entry))]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    if 2 * steps < len(entries):
        return entries
    return [(number, _BARE_NUMBER.sub("", entry)) for number, entry in entries]


def _without_header(entries: _Entries) -> _Entries:
    for index, ((_, entry), (_, after)) in enumerate(pairwise(entries[:_HEADER_WITHIN])):
        titled = index > 0 and all(" " in title for _, title in entries[:index])
        cases = {(word.islower(), word.isupper()) for word in (entry, after)}
        if fold(entry) in LIST_HEADERS and (titled or (index == 0 and len(cases) == 2)):
            return entries[index + 1 :]
    return entries
