"""Read word vectors that are written as text: a token and its numbers on each line."""

import codecs
from array import array
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from codenames.datafiles.notes import note_unused
from codenames.datafiles.reading import MAX_LINE, decode, tidy
from codenames.errors import InvalidInputError
from codenames.text import quoted

FORMS = "Give a GloVe, word2vec or fastText file: text or binary, gzipped or not."

WordVectors = tuple[list[str], NDArray[np.float32]]


def read_text_vectors(path: Path, name: str) -> WordVectors:
    """The words and their vectors. Of two lines for one word, the first counts."""
    promised = found = width = 0
    numbers, words = array("f"), dict[str, None]()
    odd: dict[int, str] = {}
    for number, fields in _lines(path, name):
        if not width and len(fields) == 2 and b"".join(fields).isdigit():
            promised, width = map(int, fields)
            continue
        width = width or len(list(takewhile(_is_number, reversed(fields[1:]))))
        if problem := _problem(fields, width):
            odd[number] = f"{name}, line {number}: {problem}"
            # A short line of numbers was cut off. Any other is a token with a space or a line end.
            if not width or (len(fields) <= width and _is_number(fields[-1])):
                raise InvalidInputError(odd[number])
        elif (word := _word(fields[:-width])) and word not in words:
            words[word] = None
            numbers.extend(map(float, fields[-width:]))
        found += len(fields) >= width
    if odd and len(odd) >= len(words):
        raise InvalidInputError(odd[min(odd)])
    if found < promised:
        raise InvalidInputError(
            f"{name} is cut short: its first line promises {promised:,} vectors, and it has "
            f"{found:,}. Fetch it again or, if you shortened it, correct that line."
        )
    note_unused(name, "odd lines", map(str, odd))
    return list(words), np.frombuffer(numbers, np.float32).reshape(len(words), width)


def _lines(path: Path, name: str) -> Iterator[tuple[int, list[bytes]]]:
    """Each line's fields, as bytes: trainers cut tokens anywhere, even within a character."""
    with path.open("rb") as file:
        head = file.peek()
        # A file that an editor has saved anew, as UTF-16 or with a Mac's old line ends.
        resaved = head[1:4].count(0) or (b"\r" in head and b"\n" not in head)
        lines = (
            decode(file.read(), name).encode().split(b"\n")
            if resaved
            else iter(lambda: file.readline(MAX_LINE), b"")
        )
        for number, line in enumerate(lines, 1):
            if fields := line.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a").split():
                yield number, fields


def _problem(fields: list[bytes], width: int) -> str | None:
    """What is wrong with a line. A vector for a kind of space has no token, and is no fault."""
    if len(fields) == width and all(map(_is_number, fields)):
        return None
    if not width or len(fields) <= width or not _is_number(fields[-width]):
        shown = quoted(b" ".join(fields).decode(errors="replace"), 40)
        return f"expected a word and its numbers, found {shown}. {FORMS}"
    if len(fields) > width + 1 and all(map(_is_number, fields[1:-width])):
        return (
            f"{len(fields) - 1} numbers, where earlier lines have {width}. "
            "Every vector must be as long as the others."
        )
    return None


def _word(parts: list[bytes]) -> str | None:
    """The token as a word, unless only an odd space tells it from a word."""
    token = b"_".join(parts)
    try:
        word = tidy(token.decode())
    except UnicodeDecodeError:
        # The format is UTF-8, token by token. `decode` would judge a whole file by one cut token.
        word = tidy(token.decode("cp1252", "replace"))
    return "_".join(word.split()) if word == word.strip() else None


def _is_number(text: bytes) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True
