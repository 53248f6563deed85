"""Convert a GloVe, word2vec or fastText file, once, into arrays that can be memory-mapped."""

import gzip
import json
import logging
import re
import shutil
import struct
import tempfile
import zlib
from array import array
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from codenames.datafiles import cache_folder
from codenames.datafiles.reading import stream_lines
from codenames.errors import InvalidInputError
from codenames.extras import require
from codenames.text import quoted

# It is part of a conversion's folder name, so another release's conversion is never read.
_FORMAT_VERSION = 1
_GZIP, _ZIP, _FASTTEXT = b"\x1f\x8b", b"PK\x03\x04", b"\xba\x16\x4f\x2f"
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_HEADER = re.compile(rb"(\d+) (\d+) *\r?\n")
_HEAD_BYTES = 1 << 16
_FLOAT_BYTES = 4
# A smaller file is converted before anyone wonders about the wait.
_SLOW_BYTES = 20_000_000
# What gzip and the readers raise for a file that is not what it began as.
_DAMAGE = (
    ValueError, EOFError, AssertionError, MemoryError, NotImplementedError,
    gzip.BadGzipFile, struct.error, zlib.error,
)  # fmt: skip
_FORMS = "Give a GloVe, word2vec or fastText file: text or binary, gzipped or not."

_Vectors = tuple[list[str], NDArray[np.float32]]


def converted(path: Path) -> Path:
    """The folder with the file's `vectors.npy`, `words.txt` and `about.json`, made if need be."""
    status = path.stat()
    source = _digest(bytes(path.resolve()))
    state = _digest(f"{status.st_size} {status.st_mtime_ns}".encode())
    folder = cache_folder() / "vectors" / f"v{_FORMAT_VERSION}-{source}-{state}"
    if folder.is_dir():
        return folder
    if status.st_size > _SLOW_BYTES:
        logging.getLogger(__name__).warning("Converting %r. This is done only once.", path.name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        made = _save(*_read(path, Path(scratch)), path, Path(scratch) / "made")
        try:
            made.rename(folder)
        except OSError:
            # Another process may have finished the same conversion first.
            if not folder.is_dir():
                raise
    for stale in set(folder.parent.glob(f"v{_FORMAT_VERSION}-{source}-*")) - {folder}:
        shutil.rmtree(stale, ignore_errors=True)
    return folder


def _read(path: Path, scratch: Path) -> _Vectors:
    """The file's words and vectors. Its content tells its form, whatever it is called."""
    # gensim takes a name for an address or a kind of archive, so it is only ever given ours.
    plain = scratch / "plain"
    try:
        opener = gzip.open if _head(path).startswith(_GZIP) else open
        with opener(path, "rb") as source, plain.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        head = _head(plain)
        if head.startswith(_ZIP):
            raise InvalidInputError(f"{path} is a zip archive. Unzip it, and give one file of it.")
        if _PICKLE.match(head):
            raise InvalidInputError(
                f"{path} is a pickle, as gensim's save() writes, and loading one can run code. "
                "Write it with save_word2vec_format() instead."
            )
        if head.startswith(_FASTTEXT) or _is_binary(head, plain.stat().st_size):
            require("gensim", f"{path} is a binary file of vectors. Unlike a text file, it")
            return _read_binary(plain, head)
        return _read_text(plain)
    except InvalidInputError as error:
        raise InvalidInputError(str(error).replace(str(plain), str(path))) from None
    except _DAMAGE as error:
        cause = quoted(error, 100)
        raise InvalidInputError(f"{path} is damaged or cut short: {cause}. {_FORMS}") from None


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def _is_binary(head: bytes, size: int) -> bool:
    """Whether a header is followed by a word and then bytes that no written number has."""
    header = _HEADER.match(head)
    if not header:
        return False
    count, width = map(int, header.groups())
    first = head[header.end() :].partition(b" ")[2][: width * _FLOAT_BYTES]
    if re.match(rb"[ -~\t]{%d,}(\r|\n|\Z)" % min(width, _HEAD_BYTES), first) or not first:
        return False
    if count * width * _FLOAT_BYTES > size:
        raise EOFError(f"its first line promises {count:,} vectors")
    return True


def _read_binary(path: Path, head: bytes) -> _Vectors:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    if head.startswith(_FASTTEXT):
        model = load_facebook_vectors(str(path))
    else:
        model = KeyedVectors.load_word2vec_format(path, binary=True, unicode_errors="replace")
    words = [" ".join(word.split()) for word in model.index_to_key if word is not None]
    return words, np.ascontiguousarray(model.vectors[: len(words)], dtype=np.float32)


def _read_text(path: Path) -> _Vectors:
    """A word and its numbers on each line. Of two lines for one word, the first counts."""
    width, numbers = 0, array("f")
    words: dict[str, None] = {}
    for number, line in enumerate(stream_lines(path, errors="replace"), 1):
        fields = line.split()
        is_header = not width and len(fields) == 2 and "".join(fields).isdecimal()
        # Some files have a vector for a kind of space, which leaves a line with no word.
        if not fields or is_header or (len(fields) == width and line[0].isspace()):
            continue
        width = width or len(fields) - 1
        if not width or len(fields) <= width or not _is_number(fields[-width]):
            raise InvalidInputError(
                f"{path}, line {number}: expected a word and its numbers, found "
                f"{quoted(line.strip(), 40)}. {_FORMS}"
            )
        if len(fields) > width + 1 and all(map(_is_number, fields[1:-width])):
            raise InvalidInputError(
                f"{path}, line {number}: {len(fields) - 1} numbers, where earlier lines have "
                f"{width}. Every vector must be as long as the others."
            )
        word = "_".join(fields[:-width])
        if word not in words:
            words[word] = None
            numbers.extend(map(float, fields[-width:]))
    return list(words), np.frombuffer(numbers, np.float32).reshape(len(words), width)


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _save(words: list[str], matrix: NDArray[np.float32], source: Path, folder: Path) -> Path:
    broken = np.flatnonzero(~np.isfinite(matrix).all(axis=1))
    if broken.size or not matrix.size:
        what = f"a value that is no number for {quoted(words[broken[0]])}" if broken.size else ""
        raise InvalidInputError(f"{source} holds {what or 'no vectors'}. {_FORMS}")
    folder.mkdir()
    np.save(folder / "vectors.npy", matrix)
    (folder / "words.txt").write_text("\n".join(words), "utf-8")
    (folder / "about.json").write_text(json.dumps({"digest": _digest(matrix.data)}), "utf-8")
    return folder


def _digest(data: bytes | memoryview) -> str:
    return sha256(data).hexdigest()[:12]
