import pytest

from codenames import Board, load_generator, load_guesser
from codenames.errors import InvalidInputError, UnknownWordError
from codenames.game import Game
from codenames.guessers import is_lost_on
from codenames.match import Match

KEY = {"seal": "blue", "shark": "blue", "zzqx": "blue", "piano": "red", "qqzv": "assassin"}
every_generator = pytest.mark.parametrize("name", ["association", "centroid", "wordnet"])


@every_generator
def test_unknown_cards_are_named_feared_and_not_aimed_at(name):
    spymaster, board = load_generator(name), Board.from_key(KEY)
    with pytest.raises(UnknownWordError, match='unknown="allow"'):
        spymaster.suggest(board, "blue")
    clues = spymaster.suggest(board, "blue", unknown="allow")
    assert clues
    for clue in clues:
        assert set(clue.targets) <= {"seal", "shark"}
        assert "ZZQX, QQZV" in clue.notes[0] and "assassin: QQZV" in clue.notes[1]
        assert clue.assassin_chance > 0.05


@every_generator
@pytest.mark.parametrize("other", ["piano", "qqzv"])
def test_with_nothing_to_aim_at_the_clue_is_for_zero(name, other):
    board = Board.from_key({"zzqx": "blue", other: "assassin"})
    clue = load_generator(name).suggest(board, "blue", unknown="allow")[0]
    assert (clue.number, clue.targets) == (0, ())
    assert ("Rules out PIANO" in clue.reason) == (other == "piano")


@pytest.mark.parametrize("asked", [{"targets": ["zzqx"]}, {"number": 3}])
def test_an_unknown_card_cannot_be_asked_for(asked):
    with pytest.raises(InvalidInputError, match="aim at the unknown 'zzqx'"):
        load_generator().suggest(Board.from_key(KEY), "blue", unknown="allow", **asked)


def test_machines_play_such_a_board_to_its_end():
    assert Match(Game.start(Board.from_key(KEY))).advance().game.is_over


@every_generator
def test_a_phrase_that_was_read_word_by_word_says_so(name):
    board = Board.from_key({"purple walrus": "blue", "new york": "red"})
    notes = load_generator(name).suggest(board, "blue")[0].notes
    assert notes[0] == "Read word by word, not as a whole: PURPLE WALRUS."


@pytest.mark.parametrize(("clue", "lost"), [("zzqx", True), ("007", False), ("spiderr", False)])
def test_a_guesser_says_when_it_makes_nothing_of_a_clue(clue, lost):
    view = Board.from_key({"spider": "red", "bond": "blue"}).view()
    assert is_lost_on(load_guesser(), view, clue) == lost
