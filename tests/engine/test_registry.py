import sys

import numpy as np
import pytest

from codenames import Board, check_clue, load_generator, load_guesser
from codenames.errors import InvalidInputError, UnavailableError
from codenames.registry import generator_names, guesser_names

PLUGIN = """
from codenames import Generator, Guesser, Suggestion, Weights

class Fixed(Generator):
    def __init__(self, word="ocean"):
        self.word = word

    def propose(self, request):
        target = request.board.remaining(request.team)[0]
        return [Suggestion(word, 1, (target,)) for word in (target, self.word)]

class Longest(Guesser):
    def weigh(self, request):
        return Weights([len(card.word) for card in request.view.open_cards])
"""
ENTRY_POINTS = """
[codenames.generators]
fixed = my_plugin:Fixed
association = my_plugin:Fixed
broken = my_plugin:Missing
wrong = my_plugin:Longest
[codenames.guessers]
longest = my_plugin:Longest
"""


@pytest.fixture(autouse=True)
def _installed_plugin(tmp_path, monkeypatch):
    (tmp_path / "my_plugin.py").write_text(PLUGIN)
    about = tmp_path / "my_plugin-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: my-plugin\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("my_plugin", None)


def test_a_plugin_takes_options_and_its_illegal_clues_are_dropped():
    clues = load_generator("fixed", word="walrus").suggest(Board.from_key({"seal": "blue"}))
    assert [clue.word for clue in clues] == ["walrus"]
    assert load_guesser("longest").guess(["ham", "walrus"], "any") == ["walrus"]
    assert ("fixed" in generator_names(), "longest" in guesser_names()) == (True, True)


def test_a_plugin_works_on_the_command_line(cli):
    result = cli("clue", "--example", "--generator", "fixed")
    assert (result.code, "OCEAN 1" in result.out) == (0, True)


def test_a_plugin_cannot_replace_a_built_in():
    assert type(load_generator("association")).__module__ == "codenames.generators.association"


def test_failures_name_the_cause():
    with pytest.raises(InvalidInputError, match=r"no generator 'nope'. Use association, .*fixed"):
        load_generator("nope")
    with pytest.raises(InvalidInputError, match=r"no option 'colour'. Its options: word"):
        load_generator("fixed", colour="red")
    with pytest.raises(UnavailableError, match="'broken' cannot be loaded"):
        load_generator("broken")
    with pytest.raises(UnavailableError, match=r"not a codenames\.Generator"):
        load_generator("wrong")


def test_arguments_may_come_as_callers_have_them():
    board = Board.from_key({"seal": "blue", "ham": "red"})
    found = load_generator("Codebook").suggest(board, top=np.int64(2), history=None, avoid=None)
    assert [check_clue(clue, board).legal for clue in found] == [True, True]


@pytest.mark.parametrize(
    "call",
    [
        lambda: load_generator("codebook").suggest(Board.from_key({"seal": "blue"}), targets=5),
        lambda: load_guesser("codebook").rank(None, "ocean"),
        lambda: check_clue("ocean", None),
    ],
)
def test_what_is_no_list_of_words_is_refused(call):
    with pytest.raises(InvalidInputError, match="must be a list of words"):
        call()
