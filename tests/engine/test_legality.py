import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codenames import Board, check_clue
from codenames.datafiles import data_path
from codenames.errors import InvalidInputError

SAMPLES = Path(__file__).with_name("samples")
DECK = data_path("deck.txt").read_text("utf-8").splitlines()


def pairs(name):
    with (SAMPLES / f"legality-{name}.csv").open(encoding="utf-8") as file:
        return [(row["card"], row["clue"], row["legal"] == "yes") for row in csv.DictReader(file)]


@pytest.mark.parametrize("name", ["rulebook", "model-labelled"])
def test_labelled_pairs(name):
    cases = pairs(name)
    assert {legal for *_, legal in cases} == {True, False}
    assert [case for case in cases if check_clue(case[1], [case[0]]).legal != case[2]] == []


@pytest.mark.parametrize(
    ("clue", "card", "reason"),
    [
        ("Seal!", "seal", "'Seal!' is the visible card SEAL."),
        ("newyork", "New York", "'newyork' is the visible card NEW YORK."),
        ("teeth", "tooth", "'teeth' is a form of the visible card TOOTH."),
        ("shoe", "horseshoe", "'shoe' is a part of the visible card HORSESHOE."),
        ("fireman", "fire", "'fireman' is a compound built on the visible card FIRE."),
        (
            "unhorsed",
            "horseshoe",
            "'unhorsed' is a form of 'horse', a part of the visible card HORSESHOE.",
        ),
        (
            "railway",
            "railroad",
            "'railway' is a compound built on 'rail', a part of the visible card RAILROAD.",
        ),
    ],
)
def test_a_refusal_names_the_card_and_the_rule(clue, card, reason):
    verdict = check_clue(clue, ["piano", card, "ghost"])
    assert (verdict.legal, verdict.card, verdict.reason) == (False, card, reason)


def test_the_card_that_a_clue_spells_is_named_before_a_compound():
    assert check_clue("horse", ["horseshoe", "horse"]).card == "horse"


@pytest.mark.parametrize(
    ("clue", "cause"),
    [
        ("", "no letter or digit"),
        ("  ", "no letter or digit"),
        ("?!", "no letter or digit"),
        ("'s", "no letter or digit"),
        ("🙂", "no letter or digit"),
        ("pack rat", "2 words"),
        ("pack\u00a0rat", "2 words"),
        ("pack_rat", "2 words"),
        ("mother-in-law", "3 words"),
        ("a" * 1_000_000, "at most 60 characters"),
        ("a\x1b[0m", "control character"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_not_one_word(clue, cause):
    verdict = check_clue(clue, ["seal"])
    assert not verdict.legal
    assert cause in verdict.reason
    assert verdict.reason.isprintable()


@pytest.mark.parametrize(
    "clue", [" walrus\n", "x-ray", "yo-yo", "U.S.A.", "007", "o'clock", "café"]
)
def test_what_is_one_word(clue):
    assert check_clue(clue, ["seal"]).legal


def test_the_house_rule_allows_two_words_and_judges_both():
    assert check_clue("New York", ["apple"], two_word_names=True).legal
    assert check_clue("George Washington", ["washington"], two_word_names=True).card == "washington"
    assert check_clue("New York", ["newyork"], two_word_names=True).card == "newyork"
    assert not check_clue("Joan of Arc", ["apple"], two_word_names=True).legal


@pytest.mark.parametrize(
    ("clue", "card", "legal"),
    [
        ("of", "Joan of Arc", False),
        ("thereof", "Joan of Arc", True),
        ("joan", "joanofarc", False),
        ("t-rex", "t-shirt", True),
        ("x-ray", "ray", False),
        ("seal's", "seal", False),
        ("CAFÉ", "cafe", False),
        ("собака", "СОБАКА", False),
        ("hagrids", "hagrid=giant", False),
        ("giant", "hagrid=giant", True),
        ("zorbfish", "fish", False),
        ("carpetless", "carpet", False),
        ("carpetless", "car", True),
        ("mother", "motherinlaw", False),
    ],
)
def test_phrases_spellings_and_unlisted_words(clue, card, legal):
    assert check_clue(clue, [card]).legal is legal


def test_a_covered_card_frees_its_words():
    board = Board.from_key({"horseshoe": "blue", "ham": "blue", "pie": "red"})
    assert not check_clue("horse", board).legal
    assert not check_clue("horse", board.view()).legal
    assert check_clue("horse", board.reveal("horseshoe")).legal


def test_cards_may_come_as_any_iterable_or_one_string():
    assert not check_clue("seals", iter(["seal"])).legal
    assert not check_clue("seals", "seal").legal


@pytest.mark.parametrize(("clue", "cards"), [(None, ["seal"]), ("walrus", [3]), ("walrus", [""])])
def test_wrong_types_are_refused(clue, cards):
    with pytest.raises(InvalidInputError):
        check_clue(clue, cards)


def test_no_card_is_a_clue_for_itself_nor_is_its_plural():
    assert [card for card in DECK if check_clue(card, [card], two_word_names=True).legal] == []
    assert [card for card in DECK if card[-1] != "s" and check_clue(f"{card}s", [card]).legal] == []


@given(st.text(max_size=70), st.lists(st.sampled_from(DECK), max_size=25))
def test_any_text_gets_a_verdict(clue, cards):
    verdict = check_clue(clue, cards)
    assert verdict.reason.isprintable()
    assert verdict.card in (None, *cards)


def test_threads_agree_with_one_thread():
    def judge(card):
        return check_clue(f"{card}ish", DECK[::7])

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(judge, DECK)) == [judge(card) for card in DECK]
