"""Each target has a link that can be said, and none is one that a teammate would refuse."""

import json
from pathlib import Path

import pytest

from codenames import Board, load_generator, load_guesser
from codenames.association.model import load_model
from codenames.association.reasons import explain, links_to
from codenames.card import Card, Role
from codenames.deal import deal
from codenames.forecast import forecast
from codenames.formats import read_board

SAMPLES = Path(__file__).with_name("samples") / "clues"


@pytest.fixture(scope="module")
def spymaster():
    return load_generator()


def link(clue, card):
    return links_to(load_model(), clue, [Card(card, Role.BLUE)])[0]


def covered(board, **left):
    for team, count in left.items():
        for word in board.remaining(team)[count:]:
            board = board.reveal(word)
    return board


@pytest.mark.parametrize(
    ("clue", "card", "kind", "text"),
    [
        ("animals", "whale", "category", "a kind of ANIMAL"),
        ("animal", "whale", "category", "a kind of ANIMAL"),
        ("cities", "london", "category", "a well-known CITY"),
        ("banana", "fruit", "member", "includes BANANA"),
        ("sneaky", "ninja", "property", "described as SNEAKY"),
        ("ocean", "whale", "scene", "found at OCEAN"),
        ("camping", "tent", "scene", "used for CAMPING"),
        ("potter", "hagrid", "story", "known from POTTER"),
        ("car", "wheel", "part", "part of CAR"),
        ("night", "day", "opposite", "the opposite of NIGHT"),
        ("triangle", "bermuda", "phrase", "as in “Bermuda Triangle”"),
        ("birds", "chickadee", "category", "a kind of BIRD"),
        ("animals", "koala", "category", "a kind of ANIMAL"),
        ("fruit", "mango", "category", "a kind of FRUIT"),
        ("countries", "nepal", "category", "a well-known COUNTRY"),
        ("city", "england", "near", "only near in meaning"),
        ("ireland", "france", "near", "only near in meaning"),
    ],
)
def test_links_are_said_plainly(clue, card, kind, text):
    assert (link(clue, card).kind, link(clue, card).text) == (kind, text)


def test_a_category_that_holds_a_wrong_card_is_not_given(spymaster):
    key = {"dog": "blue", "tiger": "blue", "koala": "red", "piano": "red", "train": "red"}
    board = Board.from_key(key | {"glove": "red", "lemon": "neutral", "bank": "assassin"})
    given = {clue.word.rstrip("s") for clue in spymaster.suggest(board, "blue", top=10)}
    assert given.isdisjoint({"animal", "mammal"})


def test_cards_with_one_link_share_a_sentence():
    links = [link("ocean", card) for card in ("whale", "shark", "piano")]
    assert explain(links) == "WHALE and SHARK: found at OCEAN. PIANO: only near in meaning."


def test_there_are_thousands_of_concepts():
    entries = load_model().clue_entries
    assert len(set(entries["concept"][entries["salience"] > 0])) >= 4000


@pytest.mark.parametrize("name", ["association", "centroid", "wordnet", "codebook"])
def test_every_generator_gives_a_link_for_each_target(name):
    for clue in load_generator(name).suggest(deal(seed=4)):
        assert tuple(each.card for each in clue.links) == clue.targets
        stored = json.loads(json.dumps(clue.to_dict()))["links"]
        assert stored == [{"card": x.card, "kind": x.kind, "text": x.text} for x in clue.links]


@pytest.mark.parametrize("style", ["careful", "balanced", "bold", "human"])
def test_no_target_is_less_likely_than_a_wrong_card(style):
    boards = [read_board(SAMPLES / "clue-padded-third.txt"), *(deal(seed=n) for n in range(15))]
    for board in boards:
        for clue in load_generator(style=style).suggest(board, "blue"):
            picked = forecast(board, "blue", clue.word, clue.number).picked
            wrong = max(p for word, p in picked.items() if word not in board.remaining("blue"))
            assert min(picked[target] for target in clue.targets) >= wrong - 1e-6


def test_a_sibling_is_no_target(spymaster):
    others = {"sock": "red", "ham": "red", "pen": "red", "fork": "assassin"}
    board = Board.from_key({"england": "blue", "france": "blue", "tokyo": "blue"} | others)
    aimed = {clue.word: set(clue.targets) for clue in spymaster.suggest(board, top=100)}
    assert aimed["europe"] == {"england", "france"}
    for neighbour in ("city", "spain", "ireland", "germany"):
        assert aimed.get(neighbour, set()).isdisjoint({"england", "france"})


def test_it_goes_for_the_win_on_its_last_chance(spymaster):
    late = [covered(deal(seed=n), blue=2 + n % 4, red=1) for n in range(12)]
    for board in (read_board(SAMPLES / "clue-last-chance.txt"), *late):
        best = spymaster.suggest(board, "blue")[0]
        assert set(best.targets) == set(board.remaining("blue"))
        assert best.last_chance
        assert best.reason.startswith("Last chance")
    assert not spymaster.suggest(covered(deal(seed=0), blue=2, red=5), "blue")[0].last_chance


def test_a_missed_target_gets_a_new_link_or_the_extra_guess(spymaster):
    for seed in range(20):
        board = deal(seed=seed, first="blue")
        first = spymaster.suggest(board, "blue", number=2)[0]
        picks = [first.targets[0], board.remaining("neutral")[0]]
        later = board.reveal(picks[0]).reveal(picks[1])
        best = spymaster.suggest(later, "blue", history=[("blue", first, picks)])[0]
        assert first.targets[1].upper() in best.reason


def test_an_earlier_clue_tips_the_guesser_and_the_forecast():
    key = {"piano": "blue", "violin": "blue", "arrow": "red", "ham": "neutral", "sock": "red"}
    board = Board.from_key(key).reveal("piano").reveal("ham")
    history = [("blue", ("orchestra", 2), ["piano", "ham"])]
    fresh, mindful = (forecast(board, "blue", "bow", 1, h).first for h in ((), history))
    assert mindful["violin"] > fresh["violin"] + 0.1
    ranked = load_guesser().rank(board.view(), "bow", 1, history)
    assert {card.word: card.probability for card in ranked} == pytest.approx(mindful, abs=1e-5)


def test_the_human_style_is_seeded():
    def words(seed):
        generator = load_generator("association", style="human", seed=seed)
        return [generator.suggest(deal(seed=n), top=1)[0].word for n in range(20)]

    assert words(1) == words(1)
    assert sum(a != b for a, b in zip(words(1), words(2), strict=True)) >= 10
    assert "seed:1" in load_generator(style="human", seed=1).signature


def test_the_human_style_gives_reasons_in_the_forms_that_people_say():
    generator = load_generator(style="human")
    clues = [generator.suggest(deal(seed=n), top=1)[0] for n in range(60)]
    assert all(each.kind != "near" for clue in clues for each in clue.links)
    assert sum(clue.word.endswith(("s", "ing")) for clue in clues) >= 8
