"""Turn a user's file into text, however it was saved. Every reader starts here."""

import codecs
import io
import json
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from codenames.errors import InvalidInputError
from codenames.text import quoted

MAX_LINE = 1_000_000
_CHUNK = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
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
_WINDOWS_FALLBACK = "codenames.cp1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_FALLBACK, _as_windows)


def tidy(text: str) -> str:
    """Typed or pasted text with plain line ends, plain spaces and no invisible marks."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\x1a", "") if text.isascii() else _tidy_unicode(text)


def _tidy_unicode(text: str) -> str:
    return unicodedata.normalize("NFC", text.translate(_TIDY))


def decode(data: bytes, name: str = "The file") -> str:
    """The tidy text in some bytes: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return tidy(data.decode(*_encoding(data[:_CHUNK], name)))


def read_text(path: str | Path, limit: int) -> str:
    """The tidy text of a file, or of standard input for "-". More than `limit` bytes is refused."""
    with _opened(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InvalidInputError(f"{name_of(path)} is larger than the limit of {limit:,} bytes.")
    return decode(data, name_of(path))


def stream_lines(path: str | Path) -> Iterator[str]:
    """The tidy lines of a file of any length, each with its line end, in constant memory."""
    with _opened(path) as file:
        buffered = io.BufferedReader(file, _CHUNK)  # type: ignore[type-var]
        encoding, errors = _encoding(buffered.peek(_CHUNK), name_of(path))
        text = io.TextIOWrapper(buffered, encoding, errors)
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise InvalidInputError(
                        f"{name_of(path)}, line {number}: longer than {MAX_LINE:,} characters."
                    )
                yield tidy(line)
        finally:
            # The wrappers would close standard input with themselves.
            text.detach().detach()


def parse_json(text: str, name: str = "The file") -> Any:
    """The value in some JSON. A repeated key is refused, where `json` would keep only the last."""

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


def _encoding(head: bytes, name: str) -> tuple[str, str]:
    """The codec and the error handler for a file that starts with these bytes."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, "replace"
    for magic, kind in _NOT_TEXT.items():
        if head.startswith(magic):
            raise InvalidInputError(f"{name} is {kind}, not text. Save it as CSV or plain text.")
    if b"\0" not in head:
        return "utf-8", _WINDOWS_FALLBACK
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 50:
        return ("utf-16-le" if odd > even else "utf-16-be"), "replace"
    raise InvalidInputError(f"{name} is not text. Save it as CSV or plain text in UTF-8.")
