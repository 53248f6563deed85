import copy
import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from codenames import Board, __version__, check_clue, load_generator, load_guesser, registry
from codenames.errors import InvalidInputError, UnavailableError
from codenames.registry import generators, guessers
from codenames.signature import signature

PLUGIN = """
from codenames import Generator, Guesser, Suggestion, Weights
from codenames.player import About

class Fixed(Generator):
    def __init__(self, word="ocean"):
        self.word = word

    def propose(self, request):
        target = request.board.remaining(request.team)[0]
        return [Suggestion(word, 1, (target,)) for word in (target, self.word)]

class Echo(Fixed):
    about = "Not ours to read."

    def __init__(self, **options):
        self.options = options

class Seeded(Echo):
    about = About("Rolls dice.", {"seed": int, "mood": ("calm", "wild")})

class Longest(Guesser):
    def weigh(self, request):
        return Weights([len(card.word) for card in request.view.open_cards])
"""
ENTRY_POINTS = """
[codenames.generators]
fixed = my_plugin:Fixed
association = my_plugin:Fixed
broken = my_plugin:Missing
echo = my_plugin:Echo
Seeded = my_plugin:Seeded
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
    registry._plugins.cache_clear()
    yield
    registry._plugins.cache_clear()
    sys.modules.pop("my_plugin", None)


def test_a_plugin_takes_options_and_its_illegal_clues_are_dropped():
    clues = load_generator("fixed", word="walrus").suggest(Board.from_key({"seal": "blue"}))
    assert [clue.word for clue in clues] == ["walrus"]
    assert load_guesser("longest").guess(["ham", "walrus"], "any") == ["walrus"]
    assert ("fixed" in generators.names(), "longest" in guessers.names()) == (True, True)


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


def test_options_may_follow_the_name(cli):
    echo = load_generator(" Echo:vectors=C:/a,b.bin, key-cards=2,x=0.5,y=True", z=None)
    assert echo.options == {"vectors": "C:/a,b.bin", "key_cards": 2, "x": 0.5, "y": True, "z": None}
    said = cli("clue", "--example", "--generator", "association:style=bold", "--json").json
    assert said == cli("clue", "--example", "--style", "bold", "--json").json
    with pytest.raises(InvalidInputError, match="Write name or name:option=value"):
        load_generator("association:bold")
    with pytest.raises(InvalidInputError, match="'style' is given twice"):
        load_generator("association:style=bold", style="careful")


def test_one_shared_player_serves_every_spelling_and_thread():
    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(generators.shared, ["echo:a=1,b=x", "ECHO: b=x, a=1"] * 4))
    assert found == {generators.shared("echo", b="x", a=1)}
    assert found.isdisjoint([load_generator("echo:a=1,b=x"), generators.shared("echo:a=true,b=x")])


def test_a_stranger_sets_only_public_options():
    assert generators.public("Seeded:seed=7", mood="wild").options == {"seed": 7, "mood": "wild"}
    assert generators.public("echo", style="bold").options == {"style": "bold"}
    for player, cause in {
        "Seeded:seed=x": "seed must be a whole number",
        "Seeded:mood=sad": "Use calm, wild",
        "Seeded:style=bold": "no option 'style' here. Its options: seed, mood",
        "echo:path=notes.txt": "no option 'path' here",
        "centroid:vectors=notes.txt": "no option 'vectors' here",
        "association:lexicon=folder": "no option 'lexicon' here",
        "codebook:key-cards=notes.txt": "no option 'key_cards' here",
    }.items():
        with pytest.raises(InvalidInputError, match=cause):
            generators.public(player)
    with pytest.raises(InvalidInputError, match="no guesser 'HUB'"):
        guessers.public("HUB:model=folder")


def test_every_player_is_listed_with_its_own_summary():
    summaries = {name: generators.about(name).summary for name in generators.public_names()}
    assert summaries["Seeded"] == "Rolls dice."
    assert summaries["echo"] == summaries["broken"] == "A plug-in." != summaries["wordnet"]


def test_a_signature_is_a_value_and_its_text():
    signed = signature("hub", model="C:/a|b", revision=None, seed=3)
    assert json.loads(json.dumps(signed)) == f"hub|model:C:/a|b|seed:3|version:{__version__}"
    for each in (signed, copy.deepcopy(signed), pickle.loads(pickle.dumps(signed))):
        assert (each, each.name, each.settings["model"]) == (signed, "hub", "C:/a|b")
