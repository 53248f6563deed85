"""Boards laid out as on the table, or a word a line, with or without a key grid."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile
from statistics import mode

from codenames.board import MAX_CARDS, STANDARD_SIZE
from codenames.datafiles.lists import LIST_HEADERS
from codenames.errors import InvalidInputError
from codenames.formats.columns import split_pair
from codenames.formats.entries import Entry, Listing, is_role, read_entry, with_role
from codenames.formats.keys import is_surely_key, key_cells
from codenames.formats.known_words import is_known
from codenames.formats.lines import Line
from codenames.formats.phrases import pieces, split_row
from codenames.text import fold

_LABELS = LIST_HEADERS | {"board", "grid", "key", "keys", "keycard", "roles", "colours", "colors"}
_RULERS = ("12345678910", "0123456789", "abcdefghij")
_MAX_TITLES = 3
_STANDARD_WIDTH = 5
# Two words on a line are more likely one card than a row.
_NARROWEST_ROW = 3
_SEPARATOR = re.compile(r'("[^"]*")| ?[,;|\t]+ ?')


def read_grid(lines: list[Line]) -> Listing:
    """The cards of the first parting into words and key that fits, or of words alone."""
    lines = _without_stray_separators(_without_labels(lines))
    refusal = None
    for words, key in _ways_to_part(lines):
        if refusal and any(key_cells(line) and is_surely_key([line]) for line in words):
            continue
        if not (is_surely_key(key) or key[0].opens_block or words[0].opens_block):
            continue
        try:
            return Listing(_keyed(words, key))
        except InvalidInputError as error:
            if refusal is None and is_surely_key(key):
                refusal = error
    if refusal:
        raise refusal
    titles = _titles(lines)
    return Listing(_entries(lines[titles:], None))


def _without_labels(lines: list[Line]) -> list[Line]:
    """Drop `Words:` and `Key:`, and a row that numbers or letters the columns."""
    wide = 2 * sum(len(line.cells) > 1 or len(pieces(line)) > 2 for line in lines) > len(lines)
    kept = []
    for line in lines:
        label, colon, rest = line.text.partition(":")
        if colon and fold(label) in _LABELS and not (is_role(rest) or ":" in rest):
            line = Line(line.number, rest.strip(), line.opens_block)
        text = "".join(fold(cell) for cell in line.cells)
        is_label = len(line.cells) == 1 and (
            line.cells[0].endswith(":") or (wide and text in _LABELS)
        )
        is_ruler = wide and len(text) > 2 and any(ruler.startswith(text) for ruler in _RULERS)
        if line.cells and not (is_label or is_ruler):
            kept.append(line)
    return kept


def _without_stray_separators(lines: list[Line]) -> list[Line]:
    """Where spaces part the cards of most rows, rewrite the few that have commas to match."""
    rows = [line for line in lines if not key_cells(line)]
    odd = [line for line in rows if line.separator]
    plain = [line for line in rows if not line.separator]
    if not odd or len(plain) < len(odd):
        return lines
    width = mode(len(pieces(line)) for line in plain)
    spaced = {line: _with_spaces(line, width) for line in odd}
    if len(plain) > 1 and width >= _NARROWEST_ROW:
        # Otherwise the lines with commas are the board, and the others are its titles.
        is_grid = len(plain) > _MAX_TITLES or all(len(line.cells) <= width for line in odd)
    else:
        even = {len(pieces(line)) for line in (*plain, *spaced.values())} == {width}
        phrases = any(is_known(line.text) for line in plain)
        is_grid = even and width > 1 and rows == lines and not phrases
    return [spaced.get(line, line) for line in lines] if is_grid else lines


def _with_spaces(line: Line, width: int) -> Line:
    if len(line.cells) == width:
        text = " ".join(f'"{cell}"' if " " in cell else cell for cell in line.cells)
    else:
        text = _SEPARATOR.sub(lambda found: found[1] or " ", line.text).strip()
    return Line(line.number, text, line.opens_block)


def _ways_to_part(lines: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """The words and the key: below or above them, the longest possible key first."""
    below = _key_rows(reversed(lines))
    sizes = range(min(below, len(lines) - 1), 0, -1)
    # A blank line is the writer's own answer.
    for size in sorted(sizes, key=lambda size: not lines[-size].opens_block):
        yield lines[:-size], lines[-size:]
    above = _key_rows(lines)
    for size in range(min(above, len(lines) - 1), 0, -1):
        yield lines[size:], lines[:size]
    if beside := _beside(lines):
        yield beside


def _key_rows(lines: Iterable[Line]) -> int:
    """How many of these lines in a row could be a key's, short of one far too long."""
    rows = takewhile(bool, (len(key_cells(line) or ()) for line in lines))
    return len(list(takewhile(lambda roles: roles <= 2 * MAX_CARDS, accumulate(rows))))


def _beside(lines: list[Line]) -> tuple[list[Line], list[Line]] | None:
    """A sheet with the key to the right of the words."""
    rows = [(line.number, line.cells, len(line.cells) // 2) for line in lines]
    if not rows or not all(half > 1 and all(map(is_role, row[half:])) for _, row, half in rows):
        return None
    return (
        [Line(number, "\t".join(row[:half])) for number, row, half in rows],
        [Line(number, "\t".join(row[half:])) for number, row, half in rows],
    )


def _keyed(lines: list[Line], key: list[Line]) -> list[Entry]:
    rows = [key_cells(line) or [] for line in key]
    roles = [(cell, line.place) for line, row in zip(key, rows, strict=True) for cell in row]
    lines = lines[_titles(lines) :]
    usual = mode(map(len, rows))
    spaced = len(lines) > 1 and all(len(line.cells) == 1 for line in lines)
    if len(key) > 1 and spaced and all(len(pieces(line)) >= usual > 1 for line in lines):
        entries = _entries(lines, usual)
    else:
        entries = _entries(lines, None if len(roles) % len(lines) else len(roles) // len(lines))
    if len(entries) != len(roles):
        odd = [line.number for line, row in zip(key, rows, strict=True) if len(row) != usual]
        raise InvalidInputError(
            f"The key is too {'short' if len(roles) < len(entries) else 'long'}: it has "
            f"{len(roles)} roles for {len(entries)} words. "
            + (f"Check line {odd[0]}." if odd else "Give each word one role.")
        )
    if len(key) == len(lines):
        _check_rows(lines, key, entries)
    return [with_role(entry, *role) for entry, role in zip(entries, roles, strict=True)]


def _check_rows(lines: list[Line], key: list[Line], entries: list[Entry]) -> None:
    """One row too long and one too short would shift the roles between them unnoticed."""
    for words, roles in zip(lines, key, strict=True):
        cards = sum(entry.place == words.place for entry in entries)
        if cards != len(key_cells(roles) or ()):
            raise InvalidInputError(
                f"{words.place} has {cards} words, but its key on line {roles.number} has "
                f"{len(key_cells(roles) or ())} roles. Give each word one."
            )


def _titles(lines: list[Line]) -> int:
    """How many of the first lines are titles."""
    for count in range(min(_MAX_TITLES, len(lines) - 2), 0, -1):
        if all(_is_title(title, lines[count:]) for title in lines[:count]):
            return count
    return 0


def _is_title(line: Line, body: list[Line]) -> bool:
    """A title is unlike the rows, and has a blank line or a whole standard board below it."""
    set_apart = body[0].opens_block and not any(row.opens_block for row in body[1:])
    standard = sum(len(row.cells) for row in body) == STANDARD_SIZE
    if any(len(row.cells) > 1 for row in body):
        return (set_apart or standard) and len(line.cells) < min(len(row.cells) for row in body)
    narrowest = min(len(pieces(row)) for row in body)
    if narrowest == 1:
        wordy = " " in line.text and "=" not in line.text and not is_known(line.text)
        return (set_apart or standard) and (wordy or fold(line.text) in _LABELS)
    standard = len(pieces(line)) < len(body) == narrowest == _STANDARD_WIDTH
    return standard or (set_apart and len(body) > _MAX_TITLES)


def _entries(lines: list[Line], width: int | None) -> list[Entry]:
    if any(len(line.cells) > 1 for line in lines):
        rows = [line.cells for line in lines]
    else:
        rows = [split_row(line, width or _likely_width(lines)) for line in lines]
    return [_entry(cell, line.place) for line, row in zip(lines, rows, strict=True) for cell in row]


def _entry(cell: str, place: str) -> Entry:
    word, *role = split_pair(cell)
    # "ruby=red" is a stand-in.
    has_role = role and is_role(role[0]) and "=" not in cell[len(word) :]
    return read_entry(word, place, *role) if has_role else read_entry(cell, place)


def _likely_width(lines: list[Line]) -> int | None:
    """Phrases only lengthen a row, so the shortest row shows how many cards each has."""
    counts = [len(pieces(line)) for line in lines]
    if len(lines) == 1:
        return STANDARD_SIZE if 0 <= counts[0] - STANDARD_SIZE <= _STANDARD_WIDTH else None
    if len(lines) == _STANDARD_WIDTH and mode(counts) >= _STANDARD_WIDTH:
        return _STANDARD_WIDTH
    return 1 if mode(counts) == 1 else min(counts[:-1])
