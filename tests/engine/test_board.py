from collections import Counter
from dataclasses import FrozenInstanceError, replace

import pytest

from codenames import Board
from codenames.board import View, with_stand_ins
from codenames.card import Card, Face, Role, Variant
from codenames.deal import deal, deal_duet, default_deck
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.text import fold

KEY = {"Seal": "blue", "New York": "red", "pie": "neutral", "ghost": "assassin"}
BOARD = Board.from_key(KEY)
DUET = Board(
    (
        Card("seal", Role.BLUE, revealed=True),
        Card("a:b, c", Role.NEUTRAL, marked=True),
        Card("hagrid", Role.ASSASSIN, stand_in="giant"),
    ),
    Variant.DUET,
    4,
    has_positions=False,
)
# Frozen: every later release must still read these.
DUET_DICT_1 = {
    "version": 1,
    "variant": "duet",
    "cards": [
        {"word": "seal", "role": "blue", "revealed": True},
        {"word": "a:b, c", "role": "neutral", "marked": True},
        {"word": "hagrid", "role": "assassin", "stand_in": "giant"},
    ],
    "turns_left": 4,
    "has_positions": False,
}
DUET_LINE_1 = "1;duet;turns=4;unordered;seal:b*,a%3Ab%2C c:n!,hagrid=giant:a"


def counts(board):
    return Counter(card.role.value for card in board.cards)


def test_revealing_gives_a_new_board():
    after = BOARD.reveal("newyork")
    assert after.visible == ("Seal", "pie", "ghost")
    assert (BOARD.remaining("red"), after.remaining("red")) == (("New York",), ())
    with pytest.raises(IllegalMoveError, match="already been picked"):
        after.reveal("NEW YORK")
    with pytest.raises(FrozenInstanceError):
        BOARD.cards = ()


def test_a_view_holds_only_the_roles_of_covered_cards():
    swapped = Board.from_key(KEY | {"Seal": "assassin", "ghost": "blue"})
    assert BOARD.reveal("pie").view() == swapped.reveal("pie").view()
    assert [card.covered for card in BOARD.reveal("pie").view().cards] == [
        None,
        None,
        Role.NEUTRAL,
        None,
    ]


@pytest.mark.parametrize("leak", [BOARD, KEY, "seal"])
def test_a_key_is_no_view(leak):
    with pytest.raises(InvalidInputError, match="not a key"):
        View.of(leak)


def test_a_duet_bystander_still_shows_but_cannot_be_picked():
    side = Board.from_key({"seal": "green", "pie": "neutral"}, "duet").reveal("pie")
    assert side.visible == ("seal", "pie")
    assert side.view().open_cards == (Face("seal"),)
    assert side.turns_left == 9


@pytest.mark.parametrize(
    ("name", "role"),
    [("R", "red"), (" Blue Team ", "blue"), ("tan", "neutral"), ("X", "assassin"), ("🟩", "blue")],
)
def test_roles_have_many_names(name, role):
    assert Role.parse(name) == role


def test_stand_ins():
    board = Board.from_key({"hagrid=giant": "blue", "e=mc2": "red"})
    assert [(c.word, c.meaning) for c in board.cards] == [("hagrid", "giant"), ("e=mc2", "e=mc2")]
    for table in (board, board.view()):
        assert with_stand_ins(table, ["E=MC2=energy"]).cards[1].meaning == "energy"
    for pair, cause in [("hagrid", "hagrid=giant"), ("ron=boy", "not on the board")]:
        with pytest.raises(InvalidInputError, match=cause):
            with_stand_ins(board, [pair])


@pytest.mark.parametrize(
    ("key", "options", "cause"),
    [
        ({}, {}, "empty"),
        (["seal"], {}, "maps each word"),
        ({"seal": "purple"}, {}, "Card 'seal': 'purple' is not a role"),
        ({"new york": "red", "NewYork": "blue"}, {}, "cards 1 and 2"),
        ({" ": "red"}, {}, "must be a word"),
        ({3: "red"}, {}, "must be a word"),
        ({f"w{n}": "red" for n in range(101)}, {}, "limit is 100"),
        (KEY, {"variant": "chess"}, "not a variant"),
        (KEY, {"variant": "duet"}, "one colour"),
        (KEY, {"turns_left": 3}, "Only a Duet board"),
        ({"seal": "blue"}, {"variant": "duet", "turns_left": -1}, "from 0 to"),
    ],
)
def test_bad_keys(key, options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        Board.from_key(key, **options)


def test_version_1_is_read_and_written():
    assert Board.from_dict(DUET_DICT_1) == Board.from_line(DUET_LINE_1) == DUET
    assert (DUET.to_dict(), DUET.to_line()) == (DUET_DICT_1, DUET_LINE_1)


def test_a_newer_version_is_refused():
    with pytest.raises(InvalidInputError, match=r"version 3.*Upgrade"):
        Board.from_dict(DUET_DICT_1 | {"version": 3})
    with pytest.raises(InvalidInputError, match=r"version 3.*Upgrade"):
        Board.from_line("3" + DUET_LINE_1[1:])


@pytest.mark.parametrize("line", ["", "seal", "1;classic;seal", "1;duet;turns=x;seal:b"])
def test_bad_lines(line):
    with pytest.raises(InvalidInputError, match="not a board line"):
        Board.from_line(line)


def test_only_an_odd_key_of_25_warns():
    board, side = deal(seed=1, first="red"), deal_duet(seed=1)[0]
    assert [each.key_warning() for each in (board, side, BOARD)] == [None] * 3
    for standard, wanted in ((board, "9 and 8"), (side, "9 agents")):
        card = standard.card(standard.remaining("assassin")[0])
        odd = standard.with_card(card.word, replace(card, role=Role.NEUTRAL))
        assert wanted in odd.key_warning()


@pytest.mark.parametrize(("first", "second"), [("red", "blue"), ("blue", "red")])
def test_a_classic_deal(first, second):
    board = deal(seed=3, first=first)
    assert counts(board) == {first: 9, second: 8, "neutral": 7, "assassin": 1}
    assert board.starting_team == first


def test_the_seed_fixes_the_deal_and_either_team_may_start():
    assert deal(seed=5) == deal(seed=5) != deal(seed=6)
    assert {deal(seed=seed).starting_team for seed in range(20)} == {Role.RED, Role.BLUE}
    deck = [f"w{n}" for n in range(9)]
    assert deal(deck, seed=1, size=4).to_line() == "1;classic;w2:b,w1:r,w8:b,w0:a"


def test_every_size_has_an_assassin_and_one_extra_card():
    for size in range(4, 101):
        found = counts(deal(seed=size, size=size, first="blue"))
        assert (found.total(), found["assassin"], found["blue"] - found["red"]) == (size, 1, 1)


@pytest.mark.parametrize("seed", range(5))
def test_a_duet_deal(seed):
    blue, red = deal_duet(seed=seed)
    assert blue.words == red.words
    assert Counter(a.role[0] + b.role[0] for a, b in zip(blue.cards, red.cards, strict=True)) == {
        "br": 3,
        "bn": 5,
        "ba": 1,
        "nr": 5,
        "nn": 7,
        "na": 1,
        "ar": 1,
        "an": 1,
        "aa": 1,
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deck": ["seal", "SEAL", "seal=animal", "ham"], "size": 4}, "2 different words"),
        ({"deck": "deck.txt"}, "list of words"),
        ({"size": 3}, "4 to 100"),
        ({"size": 20, "variant": "duet"}, "has 25 cards"),
        ({"first": "red", "variant": "solo"}, "Red never moves"),
    ],
)
def test_bad_deals(options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        deal(**options)


def test_the_default_deck_has_400_words():
    assert len(set(map(fold, default_deck()))) == len(default_deck()) == 400
