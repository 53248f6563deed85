"""Convert a GloVe, word2vec or fastText file, once, into arrays that can be memory-mapped."""

import gzip
import json
import logging
import re
import shutil
import struct
import tempfile
import zlib
from collections import Counter
from hashlib import sha256
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from codenames.datafiles import cache_folder
from codenames.datafiles.notes import note_unused
from codenames.errors import InvalidInputError
from codenames.extras import require
from codenames.lexicon.vectors_text import FORMS, WordVectors, read_text_vectors
from codenames.text import quoted

# It is part of a conversion's folder name, so another release's conversion is never read.
_FORMAT_VERSION = 2
_GZIP, _ZIP, _FASTTEXT = b"\x1f\x8b", b"PK\x03\x04", b"\xba\x16\x4f\x2f"
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_HEADER = re.compile(rb"(\d+) (\d+) *\r?\n")
_HEAD_BYTES = 1 << 16
_FLOAT_BYTES = 4
# A smaller file is converted before anyone wonders about the wait.
_SLOW_BYTES = 20_000_000
# What gzip and the readers raise for a file that is not what it began as.
_DAMAGE = (
    ValueError, EOFError, AssertionError, OverflowError, NotImplementedError,
    gzip.BadGzipFile, struct.error, zlib.error,
)  # fmt: skip
# In fastText's header, the kind of model is the tenth number.
_FASTTEXT_KIND, _SUPERVISED = slice(36, 40), struct.pack("<i", 3)
# ConceptNet's /c/en/whale and Freebase's /en/whale, or whale_NOUN and whale|NOUN.
_URI = re.compile(r"(?:/c)?/([a-z]{2,3})/([^/]+)(?:/.*)?")
_TAGGED = re.compile(r"(.+)[_|](?:NOUN|PROPN|VERB|ADJ|ADV|NUM|INTJ|X)")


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
        vectors = _by_plain_word(*_read(path, Path(scratch)), path)
        made = _save(*_finite(*vectors, path), Path(scratch) / "made")
        try:
            made.rename(folder)
        except OSError:
            # Another process may have finished the same conversion first.
            if not folder.is_dir():
                raise
    for stale in set(folder.parent.glob(f"v*-{source}-*")) - {folder}:
        shutil.rmtree(stale, ignore_errors=True)
    return folder


def _read(path: Path, scratch: Path) -> WordVectors:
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
        if head.startswith(_FASTTEXT) and head[_FASTTEXT_KIND] == _SUPERVISED:
            raise InvalidInputError(
                f"{path} is a supervised fastText model, a classifier, which cannot be read. "
                "Give its .vec file, or a skipgram or cbow model."
            )
        if head.startswith(_FASTTEXT) or _is_binary(head, plain.stat().st_size):
            require("gensim", f"{path} is a binary file of vectors. Unlike a text file, it")
            return _read_binary(plain, head)
        return read_text_vectors(plain, str(path))
    except InvalidInputError:
        raise
    except MemoryError:
        raise InvalidInputError(
            f"{path} asks for more memory than there is. Give a smaller file, such as its .vec."
        ) from None
    except _DAMAGE as error:
        cause = quoted(error, 100)
        raise InvalidInputError(f"{path} is damaged or cut short: {cause}. {FORMS}") from None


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


def _read_binary(path: Path, head: bytes) -> WordVectors:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    if head.startswith(_FASTTEXT):
        model = load_facebook_vectors(str(path))
    else:
        model = KeyedVectors.load_word2vec_format(path, binary=True, unicode_errors="replace")
    words = [" ".join(word.split()) for word in model.index_to_key if word is not None]
    return words, np.ascontiguousarray(model.vectors[: len(words)], dtype=np.float32)


def _by_plain_word(words: list[str], matrix: NDArray[np.float32], source: Path) -> WordVectors:
    """Where most keys are addresses or carry tags, the words in them. The first of each counts."""
    if 2 * sum(bool(_URI.fullmatch(word)) for word in words) > len(words):
        uris = list(map(_URI.fullmatch, words))
        languages = Counter(uri[1] for uri in uris if uri)
        language = "en" if "en" in languages else max(languages, key=languages.__getitem__)
        plain = [uri[2] if uri and uri[1] == language else "" for uri in uris]
        note_unused(str(source), "languages", (other for other in languages if other != language))
    elif 2 * sum(bool(_TAGGED.fullmatch(word)) for word in words) > len(words):
        plain = [_TAGGED.sub(r"\1", word).replace("::", "_") for word in words]
    else:
        return words, matrix
    rows: dict[str, int] = {}
    for row, word in enumerate(plain):
        if word:
            rows.setdefault(word, row)
    return list(rows), matrix[list(rows.values())]


def _finite(words: list[str], matrix: NDArray[np.float32], source: Path) -> WordVectors:
    """The vectors without the few that hold a NaN or an infinity."""
    if not matrix.size:
        raise InvalidInputError(f"{source} holds no vectors. {FORMS}")
    finite = np.asarray(np.isfinite(matrix).all(axis=1))
    broken = list(compress(words, ~finite))
    if 2 * len(broken) >= len(words):
        raise InvalidInputError(
            f"{source} holds a value that is no number for {quoted(broken[0])}. {FORMS}"
        )
    note_unused(str(source), "vectors that are not all numbers", broken)
    return (list(compress(words, finite)), matrix[finite]) if broken else (words, matrix)


def _save(words: list[str], matrix: NDArray[np.float32], folder: Path) -> Path:
    folder.mkdir()
    np.save(folder / "vectors.npy", matrix)
    (folder / "words.txt").write_text("\n".join(words), "utf-8")
    (folder / "about.json").write_text(json.dumps({"digest": _digest(matrix.data)}), "utf-8")
    return folder


def _digest(data: bytes | memoryview) -> str:
    return sha256(data).hexdigest()[:12]
