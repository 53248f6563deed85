"""The assistant's table, with `Game` as the oracle for the rules."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codenames import Board, Game, Suggestion
from codenames.card import Role, Variant
from codenames.deal import deal
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.game import Phase
from codenames.rules import Ending
from codenames.tables.draft import Draft
from codenames.tables.table import Table

KEY = {"seal": "blue", "shark": "blue", "duck": "blue", "ham": "red", "pie": "n", "ghost": "a"}
BOARD = Board.from_key(KEY)


def likely_pick(game, rng):
    """Mostly right, so that games run long enough to reach every ending."""
    own = game.board.remaining(game.team)
    return rng.choice(own if rng.random() < 0.8 else [c.word for c in game.board.open_cards])


@given(st.integers(0, 10**6), st.sampled_from(["classic", "solo", "duet"]))
def test_a_table_follows_a_game_as_the_referee_does(seed, variant):
    rng = random.Random(seed)
    game = Game.deal(seed=seed, variant=variant)
    table = Table.start(game.board)
    while not game.is_over:
        if game.phase is Phase.CLUE:
            number = rng.randint(1, 3)
            game = game.give_clue("qqq", number)
            table = table.give(Suggestion("qqq", number)) if table.wants_clue else table
        elif game.phase is Phase.GUESS and game.history[-1].guesses and rng.random() < 0.4:
            game, table = game.end_turn(), table.end_turn()
        else:
            word = likely_pick(game, rng)
            role = game.board.card(word).role if table.partners_clue else None
            game, table = game.guess(word), table.cover(word, role)
        if table.team is not game.team and not game.is_over:
            # Only the partner knows that their agents are all found; the user passes that on.
            assert variant == "duet" and not game.board_for("red").remaining("red")
            table = table.finish_partner()
        assert (table.ending, table.winner) == (game.ending, game.winner)
        if not game.is_over:
            assert table.team is game.team
            if variant != "duet" or game.board_for("red").remaining("red"):
                assert table.board == game.boards[0]
    assert Table.start(table.initial).replay(table.moves) == table


def test_cards_are_covered_with_no_clue_and_the_turn_follows():
    table = Table.start(BOARD).cover("seal")
    assert (table.team, table.board.remaining("blue")) == ("blue", ("shark", "duck"))
    assert table.cover("pie").team == "red"
    assert table.cover("pie").undo() == table


def test_a_given_clue_joins_the_history_with_its_picks():
    table = Table.start(BOARD).give(Suggestion("ocean", 1, ("seal",))).cover("seal").cover("shark")
    assert table.team == "red"
    assert [turn.to_dict() for turn in table.history] == [
        {"team": "blue", "clue": "ocean", "number": 1, "guesses": ["seal", "shark"]}
    ]


def test_a_rejection_can_be_undone():
    table = Table.start(BOARD).reject("ocean")
    assert (table.rejected, table.undo().rejected) == (("ocean",), ())


def test_nothing_is_covered_after_the_end():
    table = Table.start(BOARD).cover("ghost")
    assert (table.ending, table.winner) == (Ending.ASSASSIN, "red")
    with pytest.raises(IllegalMoveError, match="over"):
        table.cover("seal")


def test_in_duet_only_a_turn_with_a_pick_costs_time():
    table = Table.start(deal(seed=1, variant="duet")).end_turn()
    assert (table.partners_clue, table.board.turns_left) == (True, 9)
    table = table.cover(table.board.remaining("assassin")[0]).end_turn()
    assert (table.ending, table.agents_left, table.board.turns_left) == (None, 14, 8)


def test_a_partner_whose_nine_agents_are_found_gives_no_more_clues():
    game = Game.deal(seed=1, variant="duet")
    table = Table.start(game.board_for("blue")).end_turn()
    for word in game.board_for("red").remaining("red"):
        table = table.cover(word)
    assert (table.wants_clue, table.end_turn().wants_clue, table.agents_left) == (True, True, 6)


def test_the_partners_assassin_may_be_our_only_agent():
    board = Board.from_key({"seal": "agent", "pie": "n"}, "duet")
    table = Table.start(board).end_turn().cover("seal", Role.ASSASSIN)
    assert (table.ending, table.winner, table.agents_left) == (Ending.ASSASSIN, None, 15)


def test_a_duet_miss_in_sudden_death_loses():
    board = Board.from_key({"seal": "agent", "pie": "n"}, "duet", turns_left=0)
    assert Table.start(board).cover("pie").ending is Ending.OUT_OF_TIME


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (Board.from_key({"pie": "n"}), "no team"),
        (BOARD.reveal("ghost"), "assassin"),
        (BOARD.reveal("ham"), "no card left"),
        (Board.from_key({"ham": "red"}, "solo"), "blue"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused(board, cause):
    with pytest.raises(InvalidInputError, match=cause):
        Table.start(board)


def test_words_alone_wait_for_a_key_and_a_whole_board_does_not():
    draft = Draft.from_text("seal, ham, new york")
    assert draft.board.words == ("seal", "ham", "new york")
    assert draft.settled() == draft
    assert Draft.from_text("seal,blue\nham,red").settled().team == "blue"


def test_part_of_a_key_is_kept():
    text = '{"cards": [{"word": "seal", "role": "red"}, {"word": "ham"}]}'
    assert [card.role for card in Draft.from_text(text).board.cards] == ["red", "neutral"]


def test_a_second_tap_takes_a_role_away():
    draft = Draft.from_text("seal, ham, pie").paint("seal", Role.RED)
    assert draft.board.remaining("red") == ("seal",)
    assert draft.paint("seal", Role.RED).board.teams == ()


def test_the_key_turns_clockwise_under_the_words():
    draft = Draft(deal(seed=1))
    turned = draft.rotate_key()
    assert turned.board.words == draft.board.words
    top_row = [card.role for card in draft.board.cards[:5]]
    assert [card.role for card in turned.board.cards[4::5]] == top_row
    assert turned.rotate_key().rotate_key().rotate_key() == draft


def test_an_unknown_word_may_be_fixed_and_keeps_its_role():
    draft = Draft(Board.from_key({"shaark": "blue", "zzqx": "red"}))
    assert draft.start().board == draft.board
    board = draft.reword(0, "shark").reword(1, "zzqx=giant").start().board
    assert (board.remaining("blue"), board.card("zzqx").meaning) == (("shark",), "giant")


def test_a_correction_keeps_the_game_so_far():
    table = Table.start(BOARD).cover("seal").cover("pie")
    fixed = Draft(table.initial, moves=table.moves).reword(0, "whale").start()
    assert (fixed.board.card("whale").revealed, fixed.team) == (True, "red")


def test_a_key_that_is_changed_and_put_back_loses_no_move():
    table = Table.start(BOARD).cover("seal").cover("pie").cover("ham")
    wrong = Draft(table.initial, moves=table.moves).paint("seal", Role.ASSASSIN).start()
    assert (wrong.ending, wrong.board.card("pie").revealed) == ("assassin", False)
    assert Draft(wrong.initial, moves=wrong.moves).paint("seal", Role.BLUE).start() == table
    assert wrong.undo() == Table.start(wrong.initial)


def test_a_card_that_a_photo_missed_must_be_filled_in():
    draft = Draft.from_photo(["seal", None, "ham"], [2])
    assert (draft.unsure, draft.unknown()) == ((1, 2), [1])
    with pytest.raises(InvalidInputError, match="card 2"):
        draft.start()
    assert draft.reword(1, "pie").reword(2, "ham").unsure == ()


def test_a_classic_key_can_become_one_side_of_a_duet_key():
    board = Draft(BOARD).with_variant(Variant.DUET).board
    assert (board.teams, board.turns_left, board.card("ham").role) == (("blue",), 9, "neutral")
    assert Draft(BOARD).with_variant(Variant.DUET).with_variant(Variant.CLASSIC) == Draft(BOARD)


def test_moves_follow_their_cards_when_others_are_added_split_or_removed():
    table = Table.start(BOARD).give(Suggestion("bird", 1, ("duck",))).cover("duck").cover("shark")
    draft = Draft.of(table).remove(1).insert(0).reword(1, "seal, 1,000")
    assert draft.board.words == ("?1", "seal", "1,000", "duck", "ham", "pie", "ghost")
    fixed = draft.reword(0, "hagrid = giant, beard").start()
    assert (fixed.picked, fixed.clue.targets) == (("duck",), ("duck",))
    assert fixed.board.card("hagrid").meaning == "giant, beard"
