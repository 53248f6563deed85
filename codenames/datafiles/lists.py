"""Read lists of words as people save them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from codenames.datafiles.notes import note, note_unused
from codenames.datafiles.tables import SEPARATORS, split_cells, table_rows
from codenames.errors import AmbiguousInputError
from codenames.text import fold, quoted

LIST_HEADERS = frozenset({"word", "words", "card", "cards", "answer", "answers", "wordlist"})
_OTHER_HEADERS = frozenset(
    {"category", "pack", "deck", "theme", "topic", "language", "difficulty", "notes", "id"}
    | {"standin"}
)
# These head a table of words too, but only beside another header, since they are often entries.
_ALSO_WORDS = frozenset(
    {"name", "names", "term", "terms", "title", "phrase", "text", "codename", "item", "entry"}
    | {"wort", "begriff", "mot", "palabra", "parola", fold("słowo"), "слово", "szo"}
)
_BESIDE_WORDS = _OTHER_HEADERS | {"type", "kind", "group", "set", "hint", "clue", "meaning", "tags"}
_SURE_HEADERS = frozenset(
    {"category", "difficulty", "definition", "description", "translation"}
    | {"kategorie", "categorie", "categoria", "kategoria", "категория"}
)
_HEADER_WITHIN = 5
# With fewer rows, a column may repeat itself by chance.
_FEWEST_ROWS = 4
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
#: Each entry's line, the entry, and its cells in other columns.
Labelled = list[tuple[int, str, dict[str, str]]]


def list_entries(text: str, name: str = "The list") -> _Entries:
    """The entries of a word list with their lines: one a line, or with separators between.

    `#` comments, numbering, bullets, quotation marks and a header such as "word" are dropped,
    with any title above that header. Other columns beside it are named in a note. A list may well
    begin with the entry "word" or "card", so a bare first line counts as a header only when it is
    capitalised unlike the entry after it.

    >>> list_entries("1. 007\\n2. 7 Up")
    [(1, '007'), (2, '7 Up')]
    """
    return [(line, entry) for line, entry, _ in labelled_entries(text, name, ())]


def labelled_entries(text: str, name: str, labels: Sequence[str]) -> Labelled:
    """As `list_entries`, each with its cells in any of the columns in `labels`."""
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
    if header := _word_header(rows) or _other_header(rows):
        return _column(text, *header, name, labels)
    cells = _beside_numbers(_without_categories(_without_index_header(rows), name))
    entries = [(n, _NUMBERING.sub("", cell)) for n, cell in cells if cell]
    entries = _without_header(_without_counting([(n, entry) for n, entry in entries if entry]))
    _note_columns(rows, entries, name)
    return [(line, entry, {}) for line, entry in entries]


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
        if place is None or not _is_wide(header):
            continue
        body = [cells for _, cells in rows[index + 1 :] if any(cells[place:][:1])]
        beside = {cell for cells in body for cell in cells[:place] + cells[place + 1 :]}
        # Counts, notes and categories repeat or are no single words, unlike more of the list.
        unlike = 2 * sum(map(str.isalpha, beside)) <= len(body)
        # CARD and ANSWER are in many lists, but WORD above a few columns is their header.
        first = not any(_is_wide(cells) for _, cells in rows[:index])
        narrow = len(rows) > index + 1 and sum(map(bool, header)) < _GRID_WIDTH
        headed = narrow and keys[place].startswith("word")
        labelled = not _OTHER_HEADERS.isdisjoint(keys)
        others = [cell for cell in header[:place] + header[place + 1 :] if cell]
        # They may also be rows of a table: under another row, or beside a count or a category.
        like_row = any(cell in beside or _NUMBER.fullmatch(cell) for cell in others)
        below_row = any(len(cells) == len(header) and all(cells) for _, cells in rows[:index])
        if not (labelled or (headed and (first or not like_row))) and (like_row or below_row):
            continue
        if (body and unlike) or (first and (headed or labelled)):
            return line, header[place]
    return None


def _other_header(rows: _Rows) -> tuple[int, str] | None:
    """Likewise for a table that calls its words something else, such as "term" or "Wort"."""
    wide = [(line, cells) for line, cells in rows if _is_wide(cells)]
    if not wide or wide[0] not in rows[:-1][:_HEADER_WITHIN]:
        return None
    (line, cells), *body = wide
    header = {fold(cell): cell for cell in cells if cell}
    columns = zip(*(cells for _, cells in wide), strict=False) if len(body) > 1 else ()
    counts = {fold(top) for top, *below in columns if _heads_numbers(top, below)}
    rest = [key for key in header if key not in _BESIDE_WORDS | _SURE_HEADERS | counts]
    named = [key for key in rest if key in _ALSO_WORDS]
    sure = not _SURE_HEADERS.isdisjoint(header) and (named or len(header) < _GRID_WIDTH)
    if not (sure or counts or (named and len(rest) == 1)):
        return None
    if len(likely := named or rest) != 1:
        raise AmbiguousInputError(
            f"Line {line} heads a table with the columns {', '.join(map(quoted, header.values()))}."
            ' Rename the one that holds the words to "word".'
        )
    return line, header[likely[0]]


def _without_index_header(rows: _Rows) -> _Rows:
    """pandas numbers its rows from 0, in a first column that has no name."""
    return rows[1:] if [cells[:1] for _, cells in rows[:3]] == [[""], ["0"], ["1"]] else rows


def _is_wide(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1


def _heads_numbers(top: str, below: Sequence[str]) -> bool:
    return not _NUMBER.fullmatch(top) and all(map(_NUMBER.fullmatch, below)) and all(below)


def _note_columns(rows: _Rows, entries: _Entries, name: str) -> None:
    """A few even columns may be a table under an unknown header, so say how they were read."""
    widths = Counter(Counter(line for line, _ in entries).values())
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    if 1 < width < _GRID_WIDTH and count > max(1, len(rows) / 2):
        first = ", ".join(quoted(entry) for _, entry in entries[:width])
        note(
            f"{name}: all {width} columns were read as words, from {first} on. "
            'To read only one, head it "word".'
        )


def _without_categories(rows: _Rows, name: str) -> _Rows:
    """Of a table with no known header, only the words, if every other column repeats or counts."""
    wide = [(line, cells) for line, cells in rows if _is_wide(cells)]
    if len(wide) < _FEWEST_ROWS or 2 * len(wide) <= len(rows):
        return rows
    columns = list(zip(*(cells for _, cells in wide), strict=False))
    filled = [i for i, cells in enumerate(columns) if not all(map(_NUMBER.fullmatch, cells[1:]))]
    repeating = [i for i in filled if _repeats(columns[i][1:])]
    varied = [i for i in filled if i not in repeating]
    if not repeating or len(varied) != 1 or any(any(row[len(columns) :]) for _, row in wide):
        return rows
    if all(columns[i][0] not in columns[i][1:] for i in repeating):
        note_unused(name, "header", filter(None, wide[0][1]))
        rows = [row for row in rows if row[0] > wide[0][0]]
    note_unused(name, "categories", (cell for i in repeating for cell in columns[i][1:] if cell))
    return [(line, cells[varied[0] :][:1] or cells) for line, cells in rows]


def _repeats(column: Sequence[str]) -> bool:
    cells = list(filter(None, column))
    return 3 * len(set(cells)) <= 2 * len(cells)


def _column(text: str, start: int, column: str, name: str, labels: Sequence[str]) -> Labelled:
    lines = [f"{line}\n" for line in text.split("\n")[start - 1 :]]
    lines[1:] = ["\n" if _NO_ENTRY.fullmatch(line.strip()) else line for line in lines[1:]]
    rows = table_rows(lines, dict.fromkeys((column, *labels), ()), [column], name)
    return [
        (start + row.line - 1, word, row.cells)
        for row in rows
        if (word := " ".join(row.cells[column].split()))
    ]


def _beside_numbers(rows: _Rows) -> _Entries:
    """Every cell, except those of a column that only counts or numbers the words beside it."""
    wide = [cells for _, cells in rows if _is_wide(cells)]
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
