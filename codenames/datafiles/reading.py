"""Turn a user's file into text, however it was saved. Every reader starts here."""

import io
import json
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from codenames.datafiles.workbooks import workbook_csv
from codenames.errors import InvalidInputError
from codenames.text import quoted

MAX_LINE = 1_000_000
_CHUNK = 1 << 16
# Unicode, and what Windows saves for Western, Central European and Cyrillic languages. A board is
# too short to tell more apart: with every Windows code page allowed, Russian is often misread.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251"),
)
# chardet has no prior, and PIÑATA in cp1252 is PIŃATA in cp1250. Left to itself it misreads one in
# six English boards with a single accent, so the other code pages must win clearly.
_HANDICAP = {"cp1250": 0.75, "cp1251": 0.75}
_BETWEEN_WORDS = bytes.maketrans(b"\r\n\t,;\x1a", b" " * 6)
# Capitals of the code pages, where they cannot be part of a character in UTF-8 or a UTF-16 pair.
_CAPITALS = re.compile(rb"[\xc0-\xd7](?![\x80-\xbf])")
_JSON = re.compile(r'(?:(?:```|//|#)[^\n]*\n\s*)*((?:\{|\[\s*["{\[\]]).*?)(?:```)?', re.DOTALL)
_ZIP = b"PK\x03\x04"
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel or Word file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive",
    b"{\\rtf": "a rich-text document",
}
# Odd spaces become spaces. Invisible marks and DOS's end-of-file byte go.
_TIDY = {
    **dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a")),
}


def tidy(text: str) -> str:
    """Give text plain line ends and plain spaces, and drop its invisible marks."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\x1a", "") if text.isascii() else _tidy_unicode(text)


def _tidy_unicode(text: str) -> str:
    return unicodedata.normalize("NFC", text.translate(_TIDY))


def decode(data: bytes, name: str = "The file") -> str:
    """Turn a file's bytes into tidy text. An .xlsx workbook becomes CSV."""
    with _as_text(io.BytesIO(data), name, rewinds=True) as text:
        return tidy(text.read())


def read_text(path: str | Path, limit: int) -> str:
    """Read a file, or standard input for "-", as tidy text. More than `limit` bytes is refused."""
    with _opened(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InvalidInputError(f"{name_of(path)} is larger than the limit of {limit:,} bytes.")
    return decode(data, name_of(path))


def stream_lines(path: str | Path) -> Iterator[str]:
    """Read a file of any length as tidy lines, each with its line end, in constant memory."""
    name = name_of(path)
    with _opened(path) as file, _as_text(file, name, rewinds=str(path) != "-") as text:
        text.reconfigure(newline=None)
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise InvalidInputError(
                    f"{name}, line {number}: longer than {MAX_LINE:,} characters."
                )
            yield tidy(line)


def json_within(text: str) -> str | None:
    """The JSON that a text holds below any comments or code fence. An object a line is a list."""
    if not (found := _JSON.fullmatch(text.strip())):
        return None
    rows = found[1].strip().split("\n")
    one_a_line = len(rows) > 1 and all(row[:1] + row[-1:] == "{}" for row in rows)
    return "[" + ",\n".join(rows) + "]" if one_a_line else found[1]


def parse_json(text: str, name: str = "The file") -> Any:
    """Parse JSON. A repeated key is refused, where `json` would keep only the last."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(fields := dict(pairs)) < len(pairs):
            key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
            raise InvalidInputError(f"{name} has a duplicate: {quoted(key)} twice. Remove one.")
        return fields

    try:
        return json.loads(text, object_pairs_hook=unique)
    except InvalidInputError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidInputError(f"{name} is not valid JSON ({place}): {error.msg}.") from None
    except (RecursionError, ValueError):
        raise InvalidInputError(f"{name} holds JSON that is too deep or too large.") from None


def name_of(path: str | Path) -> str:
    """Name a file, or standard input, as an error message should."""
    return "Standard input" if str(path) == "-" else str(path)


@contextmanager
def _opened(path: str | Path) -> Iterator[IO[bytes]]:
    if str(path) == "-":
        yield sys.stdin.buffer
        return
    try:
        file = Path(path).open("rb")  # noqa: SIM115 - only opening is guarded
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidInputError(f"Cannot read {path}: {cause}. Check the path.") from None
    with file:
        yield file


@contextmanager
def _as_text(file: IO[bytes], name: str, *, rewinds: bool) -> Iterator[io.TextIOWrapper]:
    buffered: io.BufferedReader = io.BufferedReader(file, _CHUNK)  # type: ignore[arg-type]
    with ExitStack() as wrappers:
        # Left attached, they would close standard input with themselves.
        wrappers.callback(buffered.detach)
        if buffered.peek().startswith(_ZIP):
            sheet = workbook_csv(buffered.read(), name).encode()
            yield io.TextIOWrapper(io.BytesIO(sheet), "utf-8", newline="")
            return
        for magic, kind in _NOT_TEXT.items():
            if buffered.peek().startswith(magic):
                raise InvalidInputError(
                    f"{name} is {kind}, not text. Save it as CSV or plain text."
                )
        text = io.TextIOWrapper(buffered, _encoding(_sample(buffered, rewinds), name), newline="")
        wrappers.callback(text.detach)
        try:
            yield text
        except UnicodeDecodeError:
            raise InvalidInputError(
                f"{name} is not in one encoding throughout. Save it as UTF-8."
            ) from None


def _encoding(sample: bytes, name: str) -> str:
    import chardet

    guesses = chardet.detect_all(
        _as_prose(sample), ignore_threshold=True, include_encodings=_ENCODINGS, compat_names=False
    )
    best = max(guesses, key=lambda g: g["confidence"] * _HANDICAP.get(str(g["encoding"]), 1))
    if best["encoding"] is None:
        raise InvalidInputError(f"{name} is not text. Save it as CSV or plain text in UTF-8.")
    return best["encoding"]


def _sample(file: io.BufferedReader, rewinds: bool) -> bytes:
    """The first part of a file that is not plain ASCII, which in a long list may be far down."""
    head = file.peek()
    if b"\0" in head or not head.isascii():
        return head
    if not (rewinds and file.seekable()):
        return b""
    start, chunks = file.tell(), iter(partial(file.read, _CHUNK), b"")
    sample = next((chunk for chunk in chunks if not chunk.isascii()), b"") + file.read(_CHUNK)
    file.seek(start)
    return sample


def _as_prose(sample: bytes) -> bytes:
    """chardet learned from prose. Capitals, separators and a column of roles all mislead it."""
    lowered = _CAPITALS.sub(lambda capital: bytes([capital[0][0] + 0x20]), sample.lower())
    words = lowered.translate(_BETWEEN_WORDS).split(b" ")
    once_each = {word if word.isalpha() else place: word for place, word in enumerate(words)}
    # Where the file itself ends in an accent, that must not pass for UTF-8 which the sample cut.
    ends_in_accent = len(sample) % _CHUNK and not sample[-1:].isascii()
    return b" ".join(once_each.values()) + (b" " * 4 if ends_in_accent else b"")
