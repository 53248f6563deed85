import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from codenames import Board, load_generator, load_guesser
from codenames.datafiles import data_path
from codenames.deal import deal, default_deck
from codenames.lexicon.wordnet import WordNet, load_wordnet
from codenames.text import fold
from lexicon_build.wordnet_source import DEBIAN_FOLDER, open_wordnet

SPYMASTER = load_generator("wordnet")


@pytest.fixture(scope="module")
def nltk_wordnet():
    if not DEBIAN_FOLDER.is_dir():
        pytest.skip("install Debian's wordnet-base to compare with nltk")
    return open_wordnet()


def parents(synset):
    return synset.hypernyms() + synset.instance_hypernyms()


def board(ours, **others):
    key = {"pie": "red", "yard": "neutral", "ghost": "assassin", **others}
    return Board.from_key({**dict.fromkeys(ours.split(), "blue"), **key})


def test_senses_ancestors_and_definitions_are_nltks(nltk_wordnet):
    graph = load_wordnet()
    for word in (*default_deck()[::4], "ice cream", "london", "loch ness"):
        expected = [lemma.synset() for lemma in nltk_wordnet.lemmas(word.replace(" ", "_"), "n")]
        rows = [sense.synset for sense in graph.senses(word)]
        # Spellings that fold together, such as "check" and "check-", add their senses at the end.
        assert len(rows) >= len(expected) > 0
        for row, synset in zip(rows, expected, strict=False):
            assert graph.synset(row).name == synset.name()
            above = map(graph.synset, graph.ancestors(row).keys() - {row})
            assert {found.name: found.definition for found in above} == {
                other.name(): other.definition().strip(" ;:") for other in synset.closure(parents)
            }


def test_similarity_is_nltks(nltk_wordnet):
    graph, rng = load_wordnet(), random.Random(0)
    senses = [sense.synset for word in default_deck() for sense in graph.senses(word)]
    rows = sorted({row for sense in senses for row in graph.ancestors(sense)})
    for _ in range(1000):
        first = rng.choice(rows)
        second = rng.choice(rng.choice([rows, list(graph.ancestors(first))]))
        one, other = (nltk_wordnet.synset(graph.synset(row).name) for row in (first, second))
        assert graph.similarity(first, second) == pytest.approx(one.lch_similarity(other))


def test_the_graph_is_safe_between_threads():
    def measure(graph, word):
        return [graph.similarity(sense.synset, 0) for sense in graph.senses(word)]

    fresh = WordNet(data_path("wordnet"))
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda word: measure(fresh, word), default_deck()))
    assert found == [measure(load_wordnet(), word) for word in default_deck()]


def test_flute_piano_and_trumpet_give_instrument_3():
    best = SPYMASTER.suggest(board("FLUTE PIANO TRUMPET"))[0]
    assert (best.word, best.number) == ("instrument", 3)
    assert "used to produce musical tones" in best.reason
    assert "FLUTE → woodwind → wind instrument → musical instrument" in best.reason
    assert "TRUMPET (cornet) → brass → " in best.reason
    picks = load_guesser("wordnet").guess(board("FLUTE PIANO TRUMPET").view(), best)
    assert set(picks) == set(best.targets)


@pytest.mark.parametrize(
    ("ours", "words"),
    [
        ("dog cat horse", {"animal", "mammal"}),
        ("london paris rome", {"city", "capital"}),
        ("car ship bicycle", {"vehicle"}),
        ("apples oranges lemons", {"fruit"}),
    ],
)
def test_a_plain_category_comes_first(ours, words):
    best = SPYMASTER.suggest(board(ours, pie="neutral", yard="red"))[0]
    assert best.word in words
    assert best.number == 3


@pytest.mark.parametrize("role", ["red", "neutral", "assassin"])
def test_the_count_stops_at_a_nearer_card_that_is_not_ours(role):
    clues = SPYMASTER.suggest(board("flute piano trumpet", drum=role), top=20)
    assert clues
    assert "instrument" not in [clue.word for clue in clues]


def test_the_abstract_the_rare_and_the_phrase_are_dropped():
    """A cat is a spiteful woman, a dog a frump and a shark a person, but only to WordNet."""
    words = {clue.word for clue in SPYMASTER.suggest(board("cat dog witch shark cow"), top=100)}
    assert "animal" in words
    assert not words & {"entity", "object", "organism", "person", "woman", "unpleasant woman"}


def test_cards_with_nothing_in_common_get_a_clue_for_one():
    best = SPYMASTER.suggest(board("lemon truck"))[0]
    assert (best.number, best.notes) == (1, ())


def test_a_card_that_is_no_noun_gets_a_clue_and_a_note():
    best = SPYMASTER.suggest(board("quickly"))[0]
    assert best.targets == ("quickly",)
    assert "WordNet has no" in best.notes[0]


def test_on_dealt_boards_the_clue_names_an_ancestor_of_each_target(nltk_wordnet):
    for seed in range(15):
        clues = SPYMASTER.suggest(deal(seed=seed))
        assert [c.number for c in clues] == sorted((c.number for c in clues), reverse=True)
        for clue in clues:
            for word in clue.targets:
                above = {a for s in nltk_wordnet.synsets(word, "n") for a in s.closure(parents)}
                names = {next(filter(str.isalpha, a.lemma_names()), "-") for a in above}
                assert clue.word in map(fold, names)


def test_a_hypernym_that_few_would_tie_to_a_card_does_not_cover_it():
    assert "feeling 2" not in map(str, SPYMASTER.suggest(board("zest quiver"), top=20))
