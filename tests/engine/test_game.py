"""The rulebook, for the classic game, solo and Duet."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codenames import UNLIMITED, Board, Clue, Game, Turn
from codenames.card import Role
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.game import Phase
from codenames.rules import Ending

KEY = {
    **dict.fromkeys(["seal", "duck", "shark", "robin"], "blue"),
    **dict.fromkeys(["ham", "pie", "lemon"], "red"),
    **dict.fromkeys(["drill", "brush"], "neutral"),
    "ghost": "assassin",
}
# Each card's role on blue's side and on red's.
DUET_KEY = {
    "seal": "gg",
    "duck": "gn",
    "shark": "ga",
    "ham": "ng",
    "pie": "ag",
    "drill": "nn",
    "brush": "nn",
    "ghost": "aa",
}
GAME_1 = {
    "version": 1,
    "boards": [{"version": 1, "cards": [{"word": w, "role": r} for w, r in KEY.items()]}],
    "first": "blue",
    "two_word_names": False,
    "moves": [["clue", "ocean", "unlimited"], ["guess", "seal", "blue"], ["end"]],
}


def classic(variant="classic", **options):
    return Game.start(Board.from_key(KEY, variant), **options)


def duet(turns=9):
    keys = ({word: roles[side] for word, roles in DUET_KEY.items()} for side in (0, 1))
    return Game.start(*(Board.from_key(key, "duet", turns_left=turns) for key in keys))


def turn(game, number, *picks):
    game = game.give_clue("thing", number)
    for word in picks:
        game = game.guess(word)
    return game


def state(game):
    return game.team, game.phase


def test_the_team_with_more_cards_starts():
    assert state(classic()) == ("blue", Phase.CLUE)
    assert classic(first="red").team == "red"


def test_at_least_one_guess():
    with pytest.raises(IllegalMoveError, match="at least one"):
        turn(classic(), 2).end_turn()
    assert state(turn(classic(), 2, "seal").end_turn()) == ("red", Phase.CLUE)


def test_at_most_the_number_plus_one():
    game = turn(classic(), 1, "seal")
    assert (state(game), game.guesses_left) == (("blue", Phase.GUESS), 1)
    assert state(game.guess("duck")) == ("red", Phase.CLUE)


@pytest.mark.parametrize("number", [0, UNLIMITED, "unlimited"])
def test_zero_and_unlimited_lift_the_cap(number):
    game = turn(classic(), number, "seal", "duck", "shark")
    assert (state(game), game.guesses_left) == (("blue", Phase.GUESS), None)


@pytest.mark.parametrize("wrong", ["ham", "drill"])
def test_a_wrong_card_is_covered_and_ends_the_turn(wrong):
    game = turn(classic(), 3, "SEAL", wrong)
    assert state(game) == ("red", Phase.CLUE)
    assert wrong not in game.board.visible
    assert game.history == (Turn(Role.BLUE, Clue("thing", 3), ("seal", wrong)),)


@pytest.mark.parametrize(
    ("variant", "turns", "ending", "winner"),
    [
        ("classic", ["seal duck shark robin"], Ending.ALL_FOUND, "blue"),
        ("classic", ["drill", "ham pie lemon"], Ending.ALL_FOUND, "red"),
        ("classic", ["seal ghost"], Ending.ASSASSIN, "red"),
        ("classic", ["drill", "ghost"], Ending.ASSASSIN, "blue"),
        ("classic", ["ham", "pie drill", "lemon"], Ending.GAVE_AWAY, "red"),
        ("solo", ["seal drill", "duck shark robin"], Ending.ALL_FOUND, "blue"),
        ("solo", ["ghost"], Ending.ASSASSIN, None),
        ("solo", ["ham", "pie", "lemon"], Ending.GAVE_AWAY, None),
    ],
)
def test_every_ending(variant, turns, ending, winner):
    game = classic(variant)
    for picks in turns:
        game = turn(game, 3, *picks.split())
    assert (game.is_over, game.ending, game.winner) == (True, ending, winner)
    with pytest.raises(IllegalMoveError, match="the game is over"):
        game.give_clue("thing", 1)


def test_an_absent_team_neither_moves_nor_wins():
    game = Game.start(Board.from_key({"seal": "blue", "pie": "neutral", "ghost": "assassin"}))
    game = turn(game, 1, "pie")
    assert state(game) == ("blue", Phase.CLUE)
    assert turn(game, 1, "ghost").winner is None


def test_moves_out_of_turn_are_refused():
    with pytest.raises(IllegalMoveError, match="not given a clue"):
        classic().guess("seal")
    with pytest.raises(IllegalMoveError, match="still being guessed"):
        turn(classic(), 1).give_clue("ocean", 1)
    with pytest.raises(IllegalMoveError, match="already been picked"):
        turn(classic(), 2, "seal", "seal")
    with pytest.raises(IllegalMoveError, match="blue's clue"):
        turn(classic(), 1).guess("ham", key="red")
    with pytest.raises(InvalidInputError, match="not on the board"):
        turn(classic(), 1, "walrus")


def test_a_clue_must_be_legal_and_a_covered_card_frees_its_word():
    with pytest.raises(IllegalMoveError):
        classic().give_clue("ducks", 1)
    assert turn(classic(), 1, "duck").end_turn().give_clue("ducks", 1).phase is Phase.GUESS


def test_two_word_names_are_a_house_rule():
    with pytest.raises(IllegalMoveError):
        classic().give_clue("New York", 1)
    assert classic(two_word_names=True).give_clue("New York", 1).phase is Phase.GUESS


@pytest.mark.parametrize(
    ("boards", "first", "cause"),
    [
        ([], None, "one board"),
        ([duet().boards[0]], None, "both sides"),
        ([duet().boards[0], duet(3).boards[1]], None, "same words and turns"),
        ([Board.from_key(KEY).reveal("ghost")], None, "game is over"),
        ([Board.from_key(KEY, "solo")], "red", "Red never moves"),
    ],
)
def test_bad_starts(boards, first, cause):
    with pytest.raises(InvalidInputError, match=cause):
        Game.start(*boards, first=first)


def test_duet_has_no_cap_and_each_turn_costs_one():
    game = turn(duet(), 1, "seal", "duck")
    assert (state(game), game.guesses_left) == (("blue", Phase.GUESS), None)
    assert [board.turns_left for board in game.end_turn().boards] == [8, 8]
    assert Game.deal(seed=1, variant="duet").board.turns_left == 9


def test_a_duet_agent_is_covered_on_both_sides():
    game = turn(duet(), 2, "seal", "shark").end_turn()
    assert game.board.remaining("red") == ("ham", "pie")
    assert game.board.remaining("assassin") == ("ghost",)


def test_a_duet_bystander_is_marked_for_one_side_only():
    game = turn(duet(), 1, "ham")
    assert state(game) == ("red", Phase.CLUE)
    assert game.board_for("blue").card("ham").marked
    assert "ham" in game.board_for("blue").visible
    game = turn(game, 1, "ham")
    assert not any("ham" in board.visible for board in game.boards)


def test_a_bystander_for_both_is_covered_and_cannot_be_picked_twice():
    game = turn(turn(duet(), 1, "drill"), 1, "brush")
    with pytest.raises(IllegalMoveError, match="already been picked"):
        turn(game, 1, "drill")
    assert not any("brush" in board.visible for board in turn(game, 1, "brush").boards)


def test_only_the_givers_side_counts():
    game = turn(duet(), 1, "pie")
    assert (game.ending, game.winner) == (Ending.ASSASSIN, None)
    assert turn(duet(), 1, "shark").phase is Phase.GUESS


def test_a_player_whose_agents_are_found_gives_no_more_clues():
    game = turn(duet(), 3, "seal", "duck", "shark")
    assert state(game) == ("red", Phase.CLUE)
    game = turn(game, 1, "drill")
    assert state(game) == ("red", Phase.CLUE)
    game = turn(game, 2, "ham", "pie")
    assert (game.ending, game.winner) == (Ending.ALL_FOUND, "blue")


def test_sudden_death_has_no_clues_and_either_player_picks():
    game = turn(duet(1), 2, "seal", "duck").end_turn()
    assert game.phase is Phase.SUDDEN_DEATH
    for move in (lambda: game.give_clue("thing", 1), game.end_turn):
        with pytest.raises(IllegalMoveError, match="sudden death"):
            move()
    game = game.guess("ham", key="red").guess("shark", key="blue")
    with pytest.raises(IllegalMoveError, match="have been found"):
        game.guess("pie", key="blue")
    assert game.guess("pie").ending is Ending.ALL_FOUND


@pytest.mark.parametrize(
    ("word", "ending"), [("ham", Ending.OUT_OF_TIME), ("pie", Ending.ASSASSIN)]
)
def test_any_miss_in_sudden_death_loses(word, ending):
    game = duet(0).guess(word, key="blue")
    assert (game.ending, game.winner) == (ending, None)


@given(st.sampled_from(["classic", "solo", "duet"]), st.integers(0, 999), st.randoms())
def test_any_game_ends_and_can_be_undone_and_saved(variant, seed, rng):
    games = [Game.deal([f"card{n}" for n in range(25)], seed=seed, variant=variant)]
    while not (game := games[-1]).is_over:
        if game.phase is Phase.CLUE:
            games.append(game.give_clue("thing", rng.choice([0, 1, 2, UNLIMITED])))
        elif game.phase is Phase.GUESS and game.history[-1].guesses and rng.random() < 0.3:
            games.append(game.end_turn())
        else:
            anything = [card.word for card in game.board.open_cards]
            games.append(game.guess(rng.choice([*anything, *game.board.remaining(game.team) * 3])))
    assert game.undo() == games[-2]
    assert Game.from_dict(json.loads(json.dumps(game.to_dict()))) == game
    assert variant != "duet" or len(game.history) <= 9


def test_moves_are_the_tuples_that_are_saved():
    moves = turn(classic(), 2, "SEAL").end_turn().moves
    assert moves == (("clue", "thing", 2), ("guess", "seal", "blue"), ("end",))


def test_a_turn_with_no_clue_is_a_move_like_any_other():
    before = turn(classic(), 1, "drill")
    game = before.find(["ham", "pie"])
    assert (state(game), game.history) == (("blue", Phase.CLUE), before.history)
    assert game.undo() == before
    assert Game.from_dict(json.loads(json.dumps(game.to_dict()))) == game
    assert state(before.find([])) == ("blue", Phase.CLUE)
    assert before.find(["ham", "pie", "lemon"]).winner == "red"
    with pytest.raises(IllegalMoveError, match="not one of red's"):
        before.find(["seal"])


def test_there_is_nothing_to_undo_at_first():
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        classic().undo()


def test_version_1_is_read():
    assert (
        Game.from_dict(GAME_1) == classic().give_clue("ocean", UNLIMITED).guess("seal").end_turn()
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"version": "1"}, "no valid format version"),
        ({"boards": None}, "needs"),
        ({"moves": [["jump"]]}, "not a move"),
        ({"moves": [["clue", "ocean", -1]]}, "not a clue's number"),
        ({"moves": [["end"]]}, "Cannot end the turn"),
    ],
)
def test_bad_saved_games(change, cause):
    with pytest.raises(ValueError, match=cause):
        Game.from_dict(GAME_1 | change)


def test_a_duet_agent_counts_once_and_keeps_the_role_that_it_was_dealt():
    game = Game.deal(seed=1, variant="duet", first="blue")
    theirs = game.board_for("red").remaining("neutral")
    word = next(word for word in game.board.remaining("blue") if word in theirs)
    after = game.give_clue("zebra", 1).guess(word)
    assert (game.cards_left, after.cards_left) == (15, 14)
    assert (after.dealt_role(word, "blue"), after.dealt_role(word, "red")) == ("blue", "neutral")
