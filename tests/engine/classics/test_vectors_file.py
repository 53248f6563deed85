import gzip
import re
import struct
import sys
from functools import partial
from importlib.util import find_spec

import numpy as np
import pytest

from codenames.errors import InvalidInputError, UnavailableError
from codenames.lexicon import vectors_file
from codenames.lexicon.vectors import load_vectors

# A time stamp would give a case a different name in each of pytest's processes.
gzipped = partial(gzip.compress, mtime=0)

WORDS = ["seal", "café", "ham"]
MATRIX = [[1, 0.5, -2], [0.25, 0, 1], [-1, 3, 0.125]]
GLOVE = "seal 1 0.5 -2\ncafé 0.25 0 1\nham -1 3 1.25e-1\n"
NEEDS_GENSIM = pytest.mark.skipif(not find_spec("gensim"), reason="gensim is not installed")


def binary(separator):
    rows = zip(WORDS, np.array(MATRIX, "<f4"), strict=True)
    return b"3 3\n" + b"".join(f"{w} ".encode() + row.tobytes() + separator for w, row in rows)


def saved(tmp_path, data):
    path = tmp_path / "vectors.any"
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "data",
    [
        GLOVE.encode(),
        f"3 3\n{GLOVE}".encode(),
        f"3 3\n{GLOVE}".encode("cp1252"),
        f"3 3\n{GLOVE}".replace("\n", " \n").encode(),
        f"3 3\n\n{GLOVE}\n\n".replace("\n", "\r\n").encode("utf-8-sig"),
        GLOVE.replace(" ", "\t").encode("utf-16"),
        f"{GLOVE}\u00a0 1 1 1\nseal 9 9 9".encode(),
        pytest.param(binary(b""), marks=NEEDS_GENSIM),
        pytest.param(binary(b"\n"), marks=NEEDS_GENSIM),
    ],
)
def test_every_form_gives_the_same_vectors(tmp_path, data, pack):
    vectors = load_vectors(saved(tmp_path, pack(data)))
    assert (vectors.words, vectors.matrix.tolist()) == (WORDS, MATRIX)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@NEEDS_GENSIM
def test_a_fasttext_model(tmp_path, pack):
    from gensim.models.fasttext import FastText, save_facebook_model

    model = FastText([WORDS * 3], vector_size=4, min_count=1, bucket=50, epochs=1, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    vectors = load_vectors(saved(tmp_path, pack((tmp_path / "model.bin").read_bytes())))
    assert np.allclose([vectors.vector(word) for word in WORDS], model.wv[WORDS])


def test_it_is_converted_once_and_mapped_and_a_changed_file_is_read_again(tmp_path, monkeypatch):
    path = saved(tmp_path, GLOVE.encode())
    first, folder = load_vectors(path), vectors_file.converted(path)
    with monkeypatch.context() as patch:
        patch.delattr(vectors_file, "_read")
        assert load_vectors(str(path)) is first
    assert isinstance(first.matrix.base, np.memmap)
    path.write_text("seal 7 7\n")
    assert load_vectors(path).matrix.tolist() == [[7, 7]]
    assert load_vectors(path).version != first.version
    assert not folder.exists()


def test_cards_are_found_in_any_case_as_phrases_and_by_their_base_form(tmp_path):
    text = "Paris 1 0\nice_cream 2 0\nnew 4 0\nyork 0 4\nnew-york 9 9\ntooth 3 0\n. . . 5 0"
    vectors = load_vectors(saved(tmp_path, text.encode()))
    found = [vectors.vector(w).tolist() for w in ("PARIS", "Ice Cream", "new york", "teeth")]
    assert found == [[1, 0], [2, 0], [2, 2], [3, 0]]
    assert vectors.vector("ham") is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no vectors"),
        (b"seal\nham\n", "line 1: expected a word and its numbers"),
        (b"these are not vectors\n", "line 1: expected"),
        (b"seal 1 2 3\nham 1 2", "line 2: expected"),
        (b"seal 1 2\nham 1 2 3", "line 2: 3 numbers"),
        (b"seal 1 2\nham 1 x", "damaged"),
        (f"4 3\n{GLOVE}".encode(), "cut short.*promises 4 vectors, and it has 3"),
        (b"\xba\x16\x4f\x2f" + struct.pack("<9i", 12, 8, 5, 1, 1, 5, 1, 3, 3), "supervised"),
        (b"seal 1 2\nham nan 2", "no number for 'ham'"),
        pytest.param(binary(b"")[:-5], "cut short", marks=NEEDS_GENSIM),
        (b"99999999999 3\n" + binary(b"")[4:], "promises 99,999,999,999"),
        (gzipped(GLOVE.encode())[:-12], "cut short"),
        pytest.param(b"\xba\x16\x4f\x2f\x0c\0\0\0", "cut short", marks=NEEDS_GENSIM),
        (b"PK\x03\x04", "Unzip it"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_leaves_nothing(tmp_path, monkeypatch, data, message):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    with pytest.raises(InvalidInputError, match=rf"vectors\.any.*{message}"):
        load_vectors(saved(tmp_path, data))
    assert list((tmp_path / "cache/vectors").iterdir()) == []


@pytest.mark.parametrize("header", [b"", b"4 3\n"])
@pytest.mark.parametrize(
    "odd", [b"caf\xc3", b"a\0b", b"a\rb", b"a\nb", b"10 000", b"", b"\xc2\x85", b"ham\xc2\xa0"]
)
def test_one_odd_token_spoils_no_other(tmp_path, header, odd):
    first, rest = GLOVE.encode().split(b"\n", 1)
    vectors = load_vectors(saved(tmp_path, header + first + b"\n" + odd + b" 7 7 7\n" + rest))
    assert [vectors.vector(word).tolist() for word in WORDS] == MATRIX


@pytest.mark.parametrize("key", ["/c/en/{}", "/c/en/{}/n", "/en/{}", "{}_NOUN", "{}|NOUN"])
def test_a_word_is_found_inside_its_key(tmp_path, key):
    text = re.sub(r"(?m)^\w+", lambda word: key.format(word[0]), GLOVE)
    vectors = load_vectors(saved(tmp_path, text.encode()))
    assert (vectors.words, vectors.matrix.tolist()) == (WORDS, MATRIX)


def test_a_missing_file_names_the_choices():
    with pytest.raises(InvalidInputError, match=r"no file of vectors.*glove-wiki-gigaword-50"):
        load_vectors("glove")


def test_only_a_binary_file_needs_gensim(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    assert load_vectors(saved(tmp_path, GLOVE.encode())).matrix.tolist() == MATRIX
    with pytest.raises(UnavailableError, match=r"vectors\.any is a binary file.*needs gensim"):
        load_vectors(saved(tmp_path, binary(b"")))


@NEEDS_GENSIM
def test_text_gives_the_very_numbers_that_gensim_reads(tmp_path):
    from gensim.models import KeyedVectors

    rows = np.random.default_rng(0).normal(size=(50, 20)) * 10.0 ** np.arange(-10, 10)
    text = "".join(f"w{n} {' '.join(map(str, row))}\n" for n, row in enumerate(rows))
    path = saved(tmp_path, text.encode())
    theirs = KeyedVectors.load_word2vec_format(path, no_header=True)
    assert load_vectors(path).matrix.tobytes() == theirs.vectors.tobytes()


@NEEDS_GENSIM
def test_gensims_own_pickle_is_refused_with_the_way_out(tmp_path):
    from gensim.models import KeyedVectors

    KeyedVectors(3).save(str(tmp_path / "vectors.kv"))
    with pytest.raises(InvalidInputError, match="save_word2vec_format"):
        load_vectors(tmp_path / "vectors.kv")
