"""What the centroid and WordNet generators and their guessers have in common."""

import pytest

from codenames import Board, Game, load_generator, load_guesser
from codenames.deal import deal
from codenames.errors import UnknownWordError
from codenames.game import Phase
from codenames.lexicon import load_lexicon
from codenames.match import machine_clue, machine_guesses

pytestmark = pytest.mark.parametrize("name", ["centroid", "wordnet"])


@pytest.mark.parametrize("variant", ["classic", "solo", "duet"])
def test_whole_games_never_lack_a_clue(name, variant):
    for seed in range(2):
        game = Game.deal(seed=seed, variant=variant)
        while game.phase is Phase.CLUE:
            game = machine_guesses(machine_clue(game, load_generator(name)), load_guesser(name))
        assert all(load_lexicon().is_clue(turn.clue.word) for turn in game.history)


@pytest.mark.parametrize("size", [4, 12, 100])
def test_any_size_has_clues_with_their_risks(name, size):
    board = deal(seed=size, size=size)
    clues = load_generator(name).suggest(board, "red")
    assert clues
    for clue in clues:
        assert clue.number == len(clue.targets) == len(clue.chances)
        assert set(clue.targets) <= set(board.remaining("red"))
        assert 0 <= clue.assassin_chance <= 1


def test_a_board_of_our_cards_alone(name):
    board = Board.from_key({"apple": "blue", "lemon": "blue"})
    assert load_generator(name).suggest(board)[0].number == 2


@pytest.mark.parametrize("count", [1, 2, 5, 9])
def test_targets_and_number_are_honoured(name, count):
    board, spymaster = deal(seed=5, first="blue"), load_generator(name)
    targets = board.remaining("blue")[:count]
    assert {frozenset(c.targets) for c in spymaster.suggest(board, targets=targets)} == {
        frozenset(targets)
    }
    assert {(c.number, len(c.targets)) for c in spymaster.suggest(board, number=count)} == {
        (count, count)
    }


def test_zero_warns_of_other_cards_and_unlimited_points_at_ours(name):
    key = {"piano": "blue", "apple": "red", "lemon": "assassin", "truck": "neutral"}
    board, spymaster = Board.from_key(key), load_generator(name)
    zero = spymaster.suggest(board, "blue", number=0)[0]
    assert (zero.number, zero.targets) == (0, ())
    assert load_guesser(name).rank(board.view(), zero.word)[0].word in ("apple", "lemon")
    unlimited = spymaster.suggest(board, "blue", number="unlimited")[0]
    assert (unlimited.number, unlimited.targets) == ("unlimited", ("piano",))


def test_there_is_always_another_clue(name):
    board, used = Board.from_key({"lemon": "blue", "lime": "assassin"}), []
    for _ in range(12):
        clues = load_generator(name).suggest(board, top=1, history=used[::2], avoid=used[1::2])
        used.append(clues[0].word)
    assert len(set(used)) == 12


def test_an_unknown_card_is_refused_unless_it_has_a_stand_in(name):
    with pytest.raises(UnknownWordError, match="'Zzyqx'"):
        load_generator(name).suggest(Board.from_key({"lemon": "blue", "Zzyqx": "assassin"}))
    board = Board.from_key({"Zzyqx=lemon": "blue", "truck": "red", "piano": "assassin"})
    clue = load_generator(name).suggest(board)[0]
    assert clue.targets == ("Zzyqx",)
    assert load_guesser(name).guess(board.view(), clue) == ["Zzyqx"]


def test_the_guesser_flags_what_it_does_not_know(name):
    ranking = load_guesser(name).rank(["truck", "zzyqx", "lemon"], "fruit")
    assert ranking[0].word == "lemon"
    assert [card.word for card in ranking if card.unknown_card] == ["zzyqx"]
    blind = load_guesser(name).rank(["truck", "lemon"], "zzyqx")
    assert [(card.probability, card.unknown_clue) for card in blind] == [(0.5, True)] * 2


def test_a_clue_that_draws_the_assassin_comes_after_the_safe_ones(name):
    board = Board.from_line(
        "1;classic;car:b,knight:r,circle:n,tap:b,pass:r,aztec:b,superhero:r,pin:n,pants:n,water:a,"
        "cloak:r,wind:n,robot:r,iron:n,bank:n,millionaire:b,eye:b"
    )
    assert all(clue.assassin_chance <= 0.05 for clue in load_generator(name).suggest(board, top=3))
    risks = [clue.assassin_chance for clue in load_generator(name).suggest(board, targets=["tap"])]
    assert risks[0] <= max(0.05, min(risks))
