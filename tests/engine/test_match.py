from dataclasses import replace

import pytest

from codenames import Board, Game, Guesser, Weights
from codenames.card import Role
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.game import Phase
from codenames.match import PERSON, Match, Seats, machine_guesses
from codenames.rules import Ending
from codenames.tables.saved import read_match, write_match

MATCH_1 = """{"version": 1,
 "game": {"version": 1, "first": "blue", "two_word_names": false,
  "boards": [{"version": 1, "variant": "solo", "cards": [
   {"word": "seal", "role": "blue"}, {"word": "ham", "role": "red"}]}],
  "moves": [["clue", "ocean", 1]]},
 "seats": {"blue": {"spymaster": "association", "guesser": "person"},
  "red": {"spymaster": "association", "guesser": "association"}}}"""


class Initials(Guesser):
    """Reads a clue as the cards that start with its letter."""

    def weigh(self, request):
        return Weights([9.0 * (c.word[0] == request.clue[0]) for c in request.view.open_cards])


def seated(variant="classic", team=Role.BLUE, gives_clues=False):
    game = Game.deal(seed=1, variant=variant, first="blue")
    return Match.with_person(game, team, gives_clues=gives_clues, machine=Seats())


@pytest.mark.parametrize("variant", ["classic", "solo", "duet"])
def test_machines_play_to_the_end(variant):
    match = Match(Game.deal(seed=2, variant=variant)).advance()
    assert match.game.is_over
    assert match.person is None
    assert all(turn.guesses for turn in match.game.history)


def test_the_machine_stops_at_a_persons_move():
    game = seated().advance().game
    assert (game.phase, len(game.moves)) == (Phase.GUESS, 1)
    assert seated(gives_clues=True).advance().game.moves == ()


def test_in_duet_a_person_gives_their_clues_and_reads_the_others():
    match = seated("duet", Role.RED)
    assert (match.red, match.blue) == (Seats(spymaster=PERSON), Seats(guesser=PERSON))
    assert match.person is Role.RED


def test_nobody_plays_red_in_solo():
    with pytest.raises(InvalidInputError, match="Red never moves"):
        seated("solo", Role.RED)


def test_undo_goes_back_past_the_machines_moves():
    before = seated().advance()
    missed = before.game.guess(before.game.board.remaining("neutral")[0])
    assert Match(missed, before.blue, before.red).advance().undo() == before
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        before.undo()


def test_a_guesser_stops_at_a_wrong_card_or_at_the_number():
    key = {"ant": "blue", "axe": "neutral", "arm": "blue", "bat": "blue", "ham": "red"}
    game = Game.start(Board.from_key(key))
    for number, picks in ((3, ("ant", "axe")), (1, ("ant",))):
        after = machine_guesses(game.give_clue("apple", number), Initials())
        assert (after.history[-1].guesses, after.team) == (picks, "red")


def test_sudden_death_goes_back_to_an_unfinished_clue():
    keys = [{"pie": "n", "ant": "g", "axe": "g"}, {"pie": "n", "ant": "g", "axe": "n"}]
    game = Game.start(*(Board.from_key(key, "duet", turns_left=1) for key in keys))
    game = game.give_clue("apple", 2).guess("ant").end_turn()
    assert machine_guesses(game, Initials()).ending is Ending.ALL_FOUND


def test_version_1_is_read_and_a_save_reads_back(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(MATCH_1)
    match = read_match(path)
    assert (str(match.game.history[0].clue), match.waits_for_person) == ("ocean 1", True)
    write_match(match, path)
    assert read_match(path) == match
    assert [file.name for file in tmp_path.iterdir()] == ["game.json"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2}', "version 2"),
        ("[]", "not a saved game"),
        ("seal,blue", "not valid JSON"),
        (MATCH_1.replace('"person"', "3"), 'needs a "spymaster" and a "guesser"'),
    ],
)
def test_bad_saves(tmp_path, text, cause):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(InvalidInputError, match=f"game.json.*{cause}"):
        read_match(tmp_path / "game.json")


def test_the_cards_that_a_person_meant_are_saved_and_undone_with_their_clue():
    game = Game.deal(seed=1, first="blue")
    before = Match(game.give_clue("ocean", 1).guess("vault"), Seats(PERSON), Seats(PERSON))
    noted = replace(before.meaning(["RAY"]), game=before.game.give_clue("sun", 1))
    assert Match.from_dict(noted.to_dict()).meant == ((), ("ray",))
    assert not any(noted.undo().meant)
