from pathlib import Path

import pytest

from codenames import load_generator, load_guesser
from codenames.association.theme import theme_of
from codenames.deal import deal
from codenames.forecast import forecast
from codenames.formats import parse_board, read_board
from codenames.lexicon import load_lexicon

SAMPLES = Path(__file__).with_name("samples") / "clues"
CODE = ["compiler", "linux", "sql", "database", "javascript", "github", "algorithm", "server"]
PLAIN = ["piano", "sock", "ham", "lawyer", "volcano", "ghost", "pen", "fork"]


@pytest.mark.parametrize(
    ("card", "rival", "clue"), [("shell", "phone", "terminal"), ("rust", "poem", "language")]
)
def test_a_theme_tips_a_cards_sense(card, rival, clue):
    def odds(others):
        chances = {c.word: c.probability for c in load_guesser().rank([card, rival, *others], clue)}
        return chances[card] / chances[rival]

    assert odds(CODE) > 1.5 * odds(PLAIN)


def test_a_clue_that_fits_the_whole_theme_is_not_the_first():
    board = parse_board(
        "Red: Troll, Scar, Marauder's Map, Ravenclaw, Ron Weasley, Dementor, Hedwig, Quidditch, "
        "Buckbeak\nBlue: Diagon Alley, Nagini, Potion, Luna Lovegood, Muggle, Hagrid, "
        "Sirius Black, Broomstick\nNeutral: Goblin, Gringotts, Sorting Hat, McGonagall, Snape, "
        "Hogsmeade, Werewolf\nAssassin: Spell"
    )
    assert load_generator().suggest(board, "red")[0].word not in {"harry", "potter", "hogwarts"}


def test_dealt_boards_have_no_theme():
    assert all(theme_of(load_lexicon(), deal(seed=seed).words) is None for seed in range(50))


@pytest.mark.parametrize(
    ("name", "silly"),
    [("heroes", {"physician", "doctor", "insect"}), ("programming", {"screenplay", "coffee"})],
)
def test_clues_keep_to_the_theme_as_cards_are_covered(name, silly):
    board = read_board(SAMPLES / f"theme-{name}.txt")
    for position in (board, board.reveal(board.remaining("blue")[0])):
        clues = load_generator().suggest(position, "red")
        assert silly.isdisjoint(clue.word for clue in clues)
        outlook = forecast(position, "red", clues[0].word, clues[0].number)
        assert outlook.expected_cards == pytest.approx(clues[0].expected_cards, abs=1e-4)


@pytest.mark.parametrize(
    ("clue", "name", "lookalike"),
    [
        ("voldemort", "tom riddle", "joke"),
        ("netflix", "squid game", "octopus"),
        ("programming", "c++", "vitamin"),
        ("bond", "007", "number"),
        ("droid", "R2D2", "radio"),
    ],
)
def test_a_name_is_read_as_a_whole(clue, name, lookalike):
    assert load_guesser().rank([lookalike, name], clue)[0].word == name
