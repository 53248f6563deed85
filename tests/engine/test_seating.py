"""Who may see and do what in a stored match."""

import json
from dataclasses import replace

import pytest

from codenames import Board, Game
from codenames.board import View
from codenames.card import Variant
from codenames.errors import InvalidInputError, WrongSeatError
from codenames.game import Phase
from codenames.match import PERSON, Match, Seat, Seats
from codenames.tables import seating
from codenames.tables.review import review

PEOPLE = dict.fromkeys(Seat, PERSON)


def table(game):
    """Every person's view of a match between people, and then the watcher's."""
    own, *guests = seating.places(game.variant)
    host = seating.host(Match.seated(game, PEOPLE), own, guests)
    tokens = seating.invitations(host)
    return [host, *(seating.open_seat(tokens[held]) for held in (*guests, ()))]


@pytest.mark.parametrize("clued", [False, True])
def test_only_spymasters_see_the_key(clued):
    game = Game.deal(seed=1)
    seen = table(game.give_clue("ocean", 1) if clued else game)
    assert [type(seating.board_for(kept)) for kept in seen] == [Board, View, Board, View, View]
    assert [bool(seating.key_for(kept)) for kept in seen] == [True, False, True, False, False]


def test_each_duet_player_sees_their_own_side_alone():
    game = Game.deal(seed=1, variant="duet", first="blue").give_clue("ocean", 1)
    blue, red, watcher = table(game)
    assert [seating.key_for(kept) for kept in (blue, red, watcher)] == [*game.boards, None]
    assert (seating.board_for(blue), seating.board_for(red)) == (game.board, game.board.view())


@pytest.mark.parametrize("variant", Variant)
def test_people_who_share_a_phone_see_a_key_only_to_give_a_clue(variant):
    match = Match.seated(Game.deal(seed=1, variant=variant), PEOPLE)
    kept = seating.host(match, match.people)
    assert seating.board_for(kept) == match.game.board
    assert seating.key_for(seating.save_move(kept, seating.after_clue(kept, "ocean", 1))) is None


def test_only_the_host_is_given_other_seats_tokens():
    assert [len(seating.invitations(kept)) for kept in table(Game.deal(seed=1))] == [4, 1, 1, 1, 1]


def test_a_move_is_one_seats_alone():
    game = Game.deal(seed=1, first="blue").give_clue("ocean", 1)
    spymaster, guesser, *others = table(game)
    word = game.board.words[0]
    assert seating.after_guess(guesser, word) == game.guess(word)
    for kept in (spymaster, *others):
        with pytest.raises(WrongSeatError, match="blue guesser is to guess"):
            seating.after_guess(kept, word)


def test_either_player_may_pick_in_sudden_death():
    sides = (replace(side, turns_left=0) for side in Game.deal(seed=1, variant="duet").boards)
    game = Game.start(*sides)
    assert [seating.guessing_for(kept) for kept in table(game)] == ["red", "blue", None]
    assert Match(game).advance(Phase.SUDDEN_DEATH).game == game


def test_cards_that_the_machine_cannot_read_are_named_and_stop_no_game():
    game = Game.start(Board.from_key({"seal": "blue", "shaark": "red"}))
    assert seating.unknown_cards(Match.seated(game, PEOPLE)) == []
    seating.check_players(match := Match(game, Seats(PERSON, PERSON)))
    assert [card.word for card in seating.unknown_cards(match)] == ["shaark"]


def test_a_clue_that_the_machine_cannot_read_may_be_retyped():
    match = Match(Game.deal(seed=1, first="blue"), Seats(spymaster=PERSON))
    with pytest.raises(InvalidInputError, match="Did you mean temperature"):
        seating.check_readable(match, "tempreture")
    seating.check_readable(match, "temperature")


def test_a_saved_game_cannot_seat_a_guesser_that_downloads():
    with pytest.raises(InvalidInputError, match="no guesser 'hub'"):
        seating.check_players(Match(Game.deal(seed=1), red=Seats(guesser="hub")))


def test_a_released_address_moves_its_game_into_the_store(tmp_path, monkeypatch):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    match, name = Match.seated(Game.deal(seed=1), PEOPLE), "a" * 32
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / f"{name}.json").write_text(json.dumps(match.to_dict()))
    kept = seating.open_seat(name)
    assert kept.state == match
    moved = seating.save_move(kept, seating.after_clue(kept, "ocean", 1))
    assert seating.open_seat(name) == moved


def test_a_review_gives_a_machines_targets_and_advice_for_a_person():
    game = Game.deal(seed=1, first="blue").give_clue("ocean", 1)
    game = game.guess(game.board.remaining("neutral")[0])
    person, machine, *_ = review(Match(game, Seats(PERSON, PERSON), Seats("wordnet")).advance())
    assert (person.turn.clue.word, person.meant) == ("ocean", ())
    assert set(person.advice.targets) <= set(game.board.remaining("blue"))
    assert len(machine.meant) == machine.turn.clue.number
    assert set(machine.meant) <= set(game.board.remaining("red"))
