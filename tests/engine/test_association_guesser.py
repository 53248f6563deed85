import pytest

from codenames import UNLIMITED, Board, load_guesser
from codenames.forecast import forecast

WORDS = ["Seal", "ham", "pie", "ghost", "piano", "violin", "rocket", "nurse", "bridge", "castle"]
KEY = dict.fromkeys(WORDS, "neutral") | {"piano": "blue", "violin": "blue", "Seal": "blue"}
BOARD = Board.from_key(KEY | {"ham": "red", "rocket": "red", "ghost": "assassin"})


@pytest.fixture(scope="module")
def guesser():
    return load_guesser("association")


def test_it_ranks_every_card_in_the_callers_spelling(guesser):
    ranking = guesser.rank(WORDS, "walrus")
    assert ranking[0].word == "Seal"
    assert sorted(card.word for card in ranking) == sorted(WORDS)
    chances = [card.probability for card in ranking]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize(
    ("clue", "card"),
    [
        ("vampire", "bat"),
        ("baseball", "bat"),
        ("thermometer", "mercury"),
        ("planet", "mercury"),
        ("coil", "spring"),
        ("season", "spring"),
        ("james", "bond"),
        ("fire", "truck"),
    ],
)
def test_it_follows_each_sense_and_phrase(guesser, clue, card):
    words = ["bat", "mercury", "spring", "bond", "truck", "carrot", "nurse", "piano", "shoe"]
    assert guesser.rank(words, clue)[0].word == card


def test_an_unknown_clue_or_card_is_flagged(guesser):
    blind = guesser.rank(WORDS, "xqzzyk")
    assert all(card.unknown_clue and card.probability == pytest.approx(0.1) for card in blind)
    ranking = guesser.rank(["xqzzyk", "seal"], "walrus")
    assert [(card.word, card.unknown_card) for card in ranking] == [
        ("seal", False),
        ("xqzzyk", True),
    ]


@pytest.mark.parametrize(("clue", "card"), [("hospitall", "nurse"), ("moonlaunch", "rocket")])
def test_a_slip_or_two_words_run_together_is_read_but_flagged(guesser, clue, card):
    best = guesser.rank(WORDS, clue)[0]
    assert (best.word, best.unknown_clue) == (card, True)


def test_a_stand_in_is_read_for_its_card(guesser):
    best = guesser.rank(["xqzzyk=giant", "seal", "ham"], "beanstalk")[0]
    assert (best.word, best.unknown_card) == ("xqzzyk", False)


def test_it_stops_when_nothing_more_fits(guesser):
    words = ["piano", "violin", "ham", "sock", "volcano", "lawyer"]
    assert set(guesser.guess(words, "orchestra", 5)) == {"piano", "violin"}
    assert set(guesser.guess(words, "orchestra", UNLIMITED)) == {"piano", "violin"}
    assert len(guesser.guess(words, "orchestra", 5, exact=True)) == 5


def test_the_extra_guess_goes_to_a_card_missed_earlier(guesser):
    view = BOARD.reveal("piano").reveal("bridge").view()
    missed = [("blue", ("orchestra", 2), ["piano", "bridge"])]
    assert guesser.guess(view, "walrus", 1, missed, team="blue") == ["Seal", "violin"]
    assert guesser.guess(view, "walrus", 1, missed, team="red") == ["Seal"]
    finished = [("blue", ("orchestra", 1), ["piano"])]
    assert guesser.guess(view, "walrus", 1, finished, team="blue") == ["Seal"]
    assert guesser.guess(view, "walrus", 0, missed, team="blue") == ["violin"]


def test_no_extra_guess_when_the_missed_card_was_found_since(guesser):
    view = BOARD.reveal("piano").reveal("bridge").reveal("violin").view()
    history = [("blue", ("orchestra", 2), ["piano", "bridge"]), ("blue", ("bow", 1), ["violin"])]
    assert guesser.guess(view, "walrus", 1, history) == ["Seal"]


def test_the_forecast_agrees_with_the_guesser(guesser):
    outlook = forecast(BOARD, "blue", "orchestra", 1)
    first = {card.word: card.probability for card in guesser.rank(BOARD.view(), "orchestra")}
    assert outlook.first == pytest.approx(first, abs=1e-5)
    assert outlook.picked == pytest.approx(first, abs=1e-4)


def test_the_forecast_sees_cards_and_danger():
    good, bad = forecast(BOARD, "blue", "orchestra", 2), forecast(BOARD, "blue", "haunt", 2)
    assert good.expected_cards > 1.5 > 0.5 > bad.expected_cards
    assert bad.assassin_chance > 0.5 > 0.05 > good.assassin_chance
    assert bad.riskiest == "ghost"


@pytest.mark.parametrize("number", [None, 0, 1, 9, UNLIMITED])
@pytest.mark.parametrize("key", [{"seal": "blue"}, {"seal": "red"}, KEY])
def test_the_forecast_gives_chances_on_any_board(key, number):
    outlook = forecast(Board.from_key(key), "blue", "walrus", number)
    assert all(0 <= chance <= 1 for chance in outlook.picked.values())
    assert sum(outlook.picked.values()) >= 0.999
