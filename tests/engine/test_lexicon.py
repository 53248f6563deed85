import gc
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from codenames.card import Face
from codenames.datafiles import data_path
from codenames.deal import default_deck
from codenames.errors import UnknownWordError
from codenames.lexicon import load_lexicon
from codenames.lexicon.arrays import map_array
from codenames.lexicon.links import links_of
from codenames.text import spelling


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon()


def test_it_holds_fifty_thousand_different_entries(lexicon):
    assert len(set(map(spelling, lexicon.words))) == len(lexicon.words) >= 50_000


def test_the_shipped_data_is_small_and_holds_no_pickle():
    files = [path for path in data_path().rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 60_000_000
    texts = {"", ".txt", ".json", ".csv", ".toml", ".gz"}
    assert {path.suffix for path in files} <= {*texts, ".npy", ".npz"}
    for path in files:
        if path.suffix == ".npy":
            assert not np.load(path, mmap_mode="r", allow_pickle=False).dtype.hasobject
        elif path.suffix == ".npz":
            with np.load(path, allow_pickle=False) as arrays:
                assert not any(array.dtype.hasobject for array in arrays.values())


def test_threads_can_read_arrays_at_once():
    def read(depth):
        return read(depth - 1) if depth else len(map_array(data_path("lexicon", "notes.npy")))

    def let_another_thread_in(*_):
        time.sleep(0.0001)

    thresholds = gc.get_threshold()
    gc.set_threshold(5, 10**6, 10**6)
    gc.callbacks.append(let_another_thread_in)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert set(pool.map(read, range(40))) == {read(0)}
    finally:
        gc.callbacks.remove(let_another_thread_in)
        gc.set_threshold(*thresholds)


def test_every_card_of_our_deck_has_its_own_entry(lexicon):
    assert len(set(default_deck())) == 400
    assert [word for word in default_deck() if lexicon.row(word) is None] == []


def test_every_published_card_has_its_own_entry(lexicon, reference):
    paths = list((reference / "decks").glob("*.txt"))
    cards = [card for path in paths for card in path.read_text().splitlines()]
    assert len(cards) == 800
    assert [card for card in cards if lexicon.row(card) is None] == []


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("newyork", "new york"),
        ("NEW  YORK", "new york"),
        ("ST.PATRICK", "st patrick"),
        ("Joan of Arc", "joan of arc"),
        ("LOCH-NESS", "loch ness"),
        ("café", "cafe"),
        ("C++", "c++"),
        ("C#", "c#"),
        ("R2-D2", "r2 d2"),
    ],
)
def test_spellings_of_one_entry(lexicon, typed, entry):
    assert lexicon.words[lexicon.row(typed)] == entry


def test_an_unlisted_phrase_or_plural_is_read_through_its_words(lexicon):
    assert lexicon.resolve("purple walrus") == [lexicon.row("purple"), lexicon.row("walrus")]
    assert lexicon.resolve("platypuses") == [lexicon.row("platypus")]
    assert lexicon.resolve("purple xqzzy") == []


def test_an_unknown_card_is_named_with_near_spellings(lexicon):
    with pytest.raises(UnknownWordError, match=r"'dragno' \(did you mean dragon.*dragno=WORD"):
        lexicon.require([Face("seal"), Face("dragno")])


def test_every_word_is_linked_to_itself_first(lexicon):
    rows = np.arange(len(lexicon.words))
    links = links_of(lexicon, rows)
    assert np.array_equal(links.rows[links.starts], rows)
