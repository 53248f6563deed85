from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codenames import UNLIMITED, Board, Game, check_clue, load_generator, load_guesser
from codenames.deal import deal
from codenames.errors import IllegalMoveError, InvalidInputError, UnknownWordError
from codenames.forecast import forecast
from codenames.legality import same_family
from codenames.match import Match

OTHERS = {
    "ham": "red",
    "sock": "red",
    "lawyer": "neutral",
    "volcano": "neutral",
    "ghost": "assassin",
}
BOARD = Board.from_key({"Piano": "blue", "VIOLIN": "blue", "bat": "blue"} | OTHERS)


@pytest.fixture(scope="module")
def spymaster():
    return load_generator("association")


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(4, 100), st.sampled_from(["classic", "solo"]), st.data())
def test_every_suggestion_is_legal_and_whole(spymaster, seed, size, variant, data):
    board = deal(seed=seed, size=size, variant=variant, first="blue")
    kept = board.remaining("blue")[0]
    for word in data.draw(st.sets(st.sampled_from(board.words))) - {kept}:
        board = board.reveal(word)
    clues = spymaster.suggest(board, "blue")
    assert len(clues) == 5
    for clue in clues:
        assert check_clue(clue.word, board.visible).legal
        assert set(clue.targets) <= set(board.remaining("blue"))
        assert 1 <= clue.number == len(clue.targets) == len(clue.chances)
        assert 0 < sum(clue.chances) <= clue.expected_cards + 1e-6 <= clue.number + 1e-3
        assert clue.riskiest not in board.remaining("blue")
        assert 0 <= clue.assassin_chance <= 1
        assert all(target.upper() in clue.reason for target in clue.targets)
    assert not any(same_family(a.word, b.word) for a, b in combinations(clues, 2))


def test_it_finds_the_plain_pair_in_the_callers_spelling(spymaster):
    best = spymaster.suggest(BOARD, "blue")[0]
    assert {"Piano", "VIOLIN"} <= set(best.targets)
    assert set(load_guesser().guess(BOARD.view(), best, exact=True)) == set(best.targets)


def test_its_figures_are_those_of_the_forecast(spymaster):
    best = spymaster.suggest(BOARD, "blue")[0]
    outlook = forecast(BOARD, "blue", best.word, best.number)
    assert best.expected_cards == pytest.approx(outlook.expected_cards, abs=1e-4)
    assert best.assassin_chance == pytest.approx(outlook.assassin_chance, abs=1e-4)


def test_the_assassin_steers_it_to_another_sense(spymaster):
    def first_pick(assassin, clue):
        return load_guesser().rank(["bat", assassin], clue)[0].word

    for assassin, other_sense in (("baseball", "vampire"), ("vampire", "baseball")):
        board = Board.from_key({"bat": "blue", assassin: "assassin"})
        best = spymaster.suggest(board, "blue")[0]
        assert first_pick(assassin, best.word) == "bat"
        assert load_guesser().rank([assassin, other_sense], best.word)[0].word == other_sense


@pytest.mark.parametrize(("targets", "near"), [("dog cat", "hamster"), ("apple lemon", "orange")])
def test_chosen_targets_do_not_blind_it_to_the_assassin(spymaster, targets, near):
    def reading(role):
        board = Board.from_key(
            dict.fromkeys(targets.split(), "blue") | {"lawyer": "red", near: role}
        )
        best = spymaster.suggest(board, "blue", targets=targets.split())[0]
        return forecast(board, "blue", best.word, best.number)

    assert set(list(reading("assassin").first)[:2]) == set(targets.split())
    assert reading("assassin").picked[near] < reading("neutral").picked[near] - 0.1


def test_the_reason_says_each_link(spymaster):
    board = Board.from_key({"bat": "blue", "cave": "blue", "sock": "red", "ham": "assassin"})
    best = spymaster.suggest(board, targets=["bat", "cave"])[0]
    assert all(link.kind != "near" and link.text in best.reason for link in best.links)


def test_targets_and_numbers_on_request(spymaster):
    assert {c.targets for c in spymaster.suggest(BOARD, "blue", targets=["BAT"])} == {("bat",)}
    assert {c.number for c in spymaster.suggest(BOARD, "blue", number=3)} == {3}
    assert {c.number for c in spymaster.suggest(BOARD, "blue", number=UNLIMITED)} == {UNLIMITED}
    nought = spymaster.suggest(BOARD, "blue", number=0)[0]
    assert (nought.number, nought.targets) == (0, ())
    assert load_guesser().rank(BOARD.view(), nought)[0].word in OTHERS


def test_it_never_repeats_the_teams_clue_in_any_form(spymaster):
    best = spymaster.suggest(BOARD, "blue")[0]
    for history in ([best], [("blue", (f"{best.word}s", 2), [])]):
        assert best.word not in [c.word for c in spymaster.suggest(BOARD, "blue", history=history)]
    assert spymaster.suggest(BOARD, "blue", history=[("red", best, [])])[0].word == best.word


def test_there_is_a_clue_when_hundreds_have_been_turned_down(spymaster):
    board, refused = Board.from_key({"seal": "blue"}), []
    for _ in range(5):
        refused += [clue.word for clue in spymaster.suggest(board, top=100, avoid=refused)]
    assert len(set(refused)) == 500


def test_the_list_is_varied(spymaster):
    groups = [{frozenset(c.targets) for c in spymaster.suggest(deal(seed=s))} for s in range(10)]
    assert mean(map(len, groups)) >= 3


def test_styles_differ_in_daring():
    def numbers(style):
        generator = load_generator("association", style=style)
        return sum(generator.suggest(deal(seed=seed), top=1)[0].number for seed in range(20))

    assert numbers("careful") < numbers("balanced") < numbers("bold")
    with pytest.raises(InvalidInputError, match="careful, balanced, bold"):
        load_generator("association", style="rash")


def test_it_gambles_when_behind_and_plays_safe_when_ahead(spymaster):
    def numbers(red_left):
        for seed in range(50):
            board = deal(seed=seed, first="blue")
            for word in board.remaining("blue")[3:] + board.remaining("red")[red_left:]:
                board = board.reveal(word)
            yield spymaster.suggest(board, "blue", top=1)[0].number

    assert mean(numbers(red_left=1)) > 2.5 > 1.8 > mean(numbers(red_left=8))


def test_it_points_out_the_extra_guess(spymaster):
    board = BOARD.reveal("piano").reveal("lawyer")
    history = [("blue", ("orchestra", 2), ["piano", "lawyer"])]
    best = spymaster.suggest(board, "blue", targets=["bat"], history=history)[0]
    assert "extra guess can take VIOLIN, left from ORCHESTRA" in best.reason


def test_an_unknown_card_is_refused_until_it_has_a_stand_in(spymaster):
    with pytest.raises(UnknownWordError, match="xqzzyk"):
        spymaster.suggest(Board.from_key({"seal": "blue", "xqzzyk": "assassin"}))
    clues = spymaster.suggest(Board.from_key({"xqzzyk=giant": "blue", "seal": "assassin"}))
    assert clues[0].targets == ("xqzzyk",)
    assert not any(same_family(clue.word, "giant") for clue in clues)
    covered = Board.from_key({"seal": "blue", "xqzzyk": "red"}).reveal("xqzzyk")
    assert spymaster.suggest(covered)[0].targets == ("seal",)


def test_no_clue_without_a_card(spymaster):
    with pytest.raises(IllegalMoveError, match="no red card"):
        spymaster.suggest(Board.from_key({"seal": "blue"}), "red")


@pytest.mark.parametrize("variant", ["classic", "solo", "duet"])
def test_it_plays_whole_games(variant):
    game = Match(Game.deal(seed=3, variant=variant)).advance().game
    assert game.is_over
    assert len(game.history) <= 14


def test_threads_get_the_same_answers(spymaster):
    boards = [deal(seed=seed) for seed in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(spymaster.suggest, boards)) == list(map(spymaster.suggest, boards))
