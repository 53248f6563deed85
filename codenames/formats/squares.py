"""Boards as they are shared in a chat, with a coloured square beside each word."""

import re
from itertools import dropwhile

from codenames.datafiles.tables import SEPARATORS
from codenames.formats.entries import Listing, is_role, read_entry
from codenames.formats.lines import Line

_SQUARE = re.compile("([🟥🟦🟩🟨🟫⬜⬛🔴🔵🟢🟡⚪⚫💀])\ufe0f?")
_EDGE = " " + "".join(SEPARATORS)


def read_squares(lines: list[Line]) -> Listing | None:
    """The cards, if each has a square before it, or each has one after it."""
    rows = [
        (line, [part.strip(_EDGE) for part in _SQUARE.split(line.text)])
        for line in dropwhile(lambda line: not _SQUARE.search(line.text), lines)
    ]
    if sum(len(parts[1::2]) for _, parts in rows) < 2:
        return None
    before = not rows[0][1][0]
    entries = []
    for line, parts in rows:
        squares, words = parts[1::2], parts[::2]
        if words.pop(0 if before else -1) or not all(map(_is_one_card, words)):
            return None
        entries += [read_entry(w, line.place, s) for w, s in zip(words, squares, strict=True)]
    # "🟦 blue 🟥 red" alone is a legend.
    return None if all(is_role(entry.word) for entry in entries) else Listing(entries)


def _is_one_card(text: str) -> bool:
    return bool(text) and not any(separator in text for separator in SEPARATORS)
