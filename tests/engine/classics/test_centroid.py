from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.centroid import real_glove
from codenames import Board, check_clue, load_generator, load_guesser
from codenames.card import Role
from codenames.deal import deal
from codenames.errors import InvalidInputError, UnknownWordError
from codenames.generators.centroid import MARGINS, NEIGHBOURS
from codenames.lexicon import load_lexicon
from codenames.lexicon.vectors import Metric, load_vectors

METRICS = ("cosine", "euclidean")


@pytest.fixture(scope="module")
def glove(tmp_path_factory):
    pytest.importorskip("gensim")
    path = tmp_path_factory.mktemp("glove") / "glove.bin"
    real_glove().save_word2vec_format(str(path), binary=True)
    return path


def apart(metric, point, rows):
    """Distances by the textbook's formulas."""
    if metric == "euclidean":
        return np.linalg.norm(rows - point, axis=-1)
    return 1 - rows @ point / np.linalg.norm(rows, axis=-1) / np.linalg.norm(point)


def test_nearest_gives_the_known_values(glove, cli):
    options = ("--vectors", glove, "--metric", "euclidean", "--json")
    result = cli("nearest", "seal", "duck", "SHARK", "--to", "dragon", *options).json
    assert result["words"][0] == {"word": "cat", "distance": pytest.approx(2.7491, abs=5e-5)}
    assert [(row["word"], round(row["distance"], 4)) for row in result["given"]] == [
        ("duck", 2.4077),
        ("SHARK", 2.6156),
        ("seal", 2.9192),
        ("dragon", 3.6532),
    ]


def test_cosine_agrees_with_gensim(glove, cli):
    words = cli("nearest", "seal", "duck", "shark", "--vectors", glove, "--json").json["words"]
    expected = real_glove().most_similar(["seal", "duck", "shark"])
    assert {row["word"]: 1 - row["distance"] for row in words} == pytest.approx(
        dict(expected), abs=1e-5
    )


def test_the_nearest_token_is_junk_but_no_clue_is(glove, cli):
    cards = ["newyork", "australia", "france"]
    command = ("nearest", *cards, "--vectors", glove, "--metric", "euclidean", "--json")
    assert cli(*command).json["words"][0]["word"] == "prohertrib"
    listed = [row["word"] for row in cli(*command, "--clues-only").json["words"]]
    board = Board.from_key({**dict.fromkeys(cards, "blue"), "ham": "red"})
    spymaster = load_generator("centroid", vectors=glove, metric="euclidean")
    clues = [clue.word for clue in spymaster.suggest(board, targets=cards, top=10)]
    assert len(clues) == 10
    assert all(map(load_lexicon().is_clue, listed + clues))


def test_the_assassins_margin_is_the_widest():
    assert 0 < MARGINS[Role.NEUTRAL] < MARGINS[Role.RED] < MARGINS[Role.ASSASSIN]


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("source", ["glove", "lexicon"])
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6), team=st.sampled_from(["red", "blue"]))
def test_every_clue_keeps_the_margins(glove, source, metric, seed, team):
    source = glove if source == "glove" else source
    board, vectors = deal(seed=seed), load_vectors(source)
    clues = load_generator("centroid", vectors=source, metric=metric).suggest(board, team)
    assert len(clues) == 5
    for clue in clues:
        point = vectors.vector(clue.word)
        distance = {word: apart(metric, point, vectors.vector(word)) for word in board.words}
        farthest = max(distance[word] for word in clue.targets)
        for card in board.cards:
            if card.role != team:
                margin = MARGINS[card.role] * vectors.spread(Metric(metric))
                assert distance[card.word] >= farthest + margin - 1e-4


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_what_one_query_a_subset_would(glove, metric, seed):
    board, vectors = deal(seed=seed, first="blue"), load_vectors(glove)
    words, matrix = vectors.clues
    distance = {word: apart(metric, vectors.vector(word), matrix) for word in board.words}
    spread = vectors.spread(Metric(metric))
    theirs = [card for card in board.cards if card.role != "blue"]
    limit = np.min([distance[card.word] - MARGINS[card.role] * spread for card in theirs], axis=0)
    fits = {w: (d <= limit) & (d < np.sort(d)[NEIGHBOURS]) for w, d in distance.items()}
    nearest = {}
    for size in range(1, 10):
        for subset in combinations(board.remaining("blue"), size):
            rows = np.flatnonzero(np.all([fits[word] for word in subset], axis=0))
            points = np.array([vectors.vector(word) for word in subset])
            if metric == "cosine":
                points /= np.linalg.norm(points, axis=1, keepdims=True)
            order = rows[np.argsort(apart(metric, points.mean(axis=0), matrix[rows]))]
            legal = (words[row] for row in order if check_clue(words[row], board.visible).legal)
            if word := next(legal, None):
                nearest[subset] = word
    best = load_generator("centroid", vectors=glove, metric=metric).suggest(board, "blue")[0]
    assert best.word == nearest[best.targets]
    assert best.number == max(map(len, nearest))


def test_targets_that_no_word_can_keep_apart_get_a_clue_and_a_warning(glove):
    board = deal(seed=1)
    clue = load_generator("centroid", vectors=glove).suggest(
        board, "blue", targets=board.remaining("blue")
    )[0]
    assert clue.targets == board.remaining("blue")
    assert "No word keeps" in clue.notes[0]


def test_a_card_that_the_vectors_lack_is_refused(tmp_path):
    (tmp_path / "v.txt").write_text("seal 1 0\nwalrus 1 0.1\n")
    with pytest.raises(UnknownWordError, match="'ghost'"):
        load_generator("centroid", vectors=tmp_path / "v.txt").suggest(
            Board.from_key({"seal": "blue", "ghost": "assassin"})
        )


@pytest.mark.parametrize("metric", METRICS)
def test_the_guesser_ranks_by_distance(glove, metric):
    guesser = load_guesser("centroid", vectors=glove, metric=metric)
    vectors, words = load_vectors(glove), deal(seed=2).words
    expected = sorted(words, key=lambda w: apart(metric, *map(vectors.vector, ("river", w))))
    assert [card.word for card in guesser.rank(words, "river")] == expected


def test_an_unknown_metric_is_refused():
    with pytest.raises(InvalidInputError, match="Use cosine or euclidean"):
        load_generator("centroid", metric="manhattan")
