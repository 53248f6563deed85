"""A user's own players: by `module:Class` and as objects, and signed by what they are."""

import importlib
import sys

import pytest
from fastapi.testclient import TestClient

from codenames import (
    Board,
    Generator,
    Guesser,
    Suggestion,
    Weights,
    load_generator,
    load_guesser,
    registry,
)
from codenames.errors import InvalidInputError, UnavailableError
from codenames.game import Game
from codenames.match import PERSON, Match, Seats
from codenames.tables.saved import write_match
from codenames_app.api import create_app
from evaluation.offline.evaluate import evaluate
from evaluation.offline.journal import Team
from evaluation.offline.standings import standings
from evaluation.offline.tournament import Tournament
from evaluation.turns import parse_turns

BOT = """
from codenames import Generator, Suggestion
__version__ = "3.1"

class Bot(Generator):
    def __init__(self, word="ocean", api_key=None):
        self.word = word

    def propose(self, request):
        yield Suggestion(self.word, 1)

class Signed(Bot):
    signature = "mine"

class Idle(Generator):
    pass
"""


class Saying(Generator):
    def __init__(self, word):
        self.word = word

    def propose(self, request):
        yield Suggestion(self.word, 1)


@pytest.fixture
def write_bot(tmp_path, monkeypatch):
    """Write own_bot.py in the working folder, and forget it as a new process would."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write(source):
        (tmp_path / "own_bot.py").write_text(source)
        sys.modules.pop("own_bot", None)
        importlib.invalidate_caches()

    write(BOT)
    yield write
    sys.modules.pop("own_bot", None)


def first_clues(generator, journal):
    games = Tournament([Team(generator, "codebook")], boards=1).run(journal=journal, jobs=1)
    return [outcome.turns[0].clue for outcome in games.values()]


def test_a_class_in_the_working_folder_is_named_by_its_path(write_bot, cli):
    for name, said in {"own_bot:Bot": "OCEAN 1", "own_bot:Bot:word=zebra": "ZEBRA 1"}.items():
        assert said in cli("clue", "--example", "--generator", name).out


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("own_bot:Missing", "cannot be loaded"),
        ("own_bot:Idle", "does not define propose"),
        ("own_bot:Suggestion", "not a codenames.Generator"),
    ],
)
def test_a_path_to_no_player_says_why(write_bot, name, cause):
    with pytest.raises(UnavailableError, match=cause):
        load_generator(name)


def test_a_request_can_name_neither_a_path_nor_an_object(write_bot):
    board = Board.from_key({"seal": "blue", "ham": "red"}).to_dict()
    client = TestClient(create_app())
    for name in ("own_bot:Bot", registry.generators.name_of(Saying("ocean"))):
        reply = client.post("/v1/clues", json={"board": board, "generator": name})
        assert "There is no generator" in reply.text
        assert not registry.generators.about(name).public
    assert "own_bot" not in sys.modules


def test_a_saved_game_imports_nothing_until_its_player_is_named_again(write_bot, cli, tmp_path):
    seats = Seats("own_bot:Bot", PERSON)
    path = str(write_match(Match(Game.deal(seed=1), seats, seats), tmp_path / "game.json"))
    assert "name it again with --generator" in cli("play", "--resume", path).err
    assert "own_bot" not in sys.modules
    assert "OCEAN" in cli("play", "--resume", path, "--generator", "own_bot:Bot").out


def test_a_signature_holds_the_version_and_options_but_no_secret(write_bot):
    signed = load_generator("own_bot:Bot", word="zebra", api_key="hunter2").signature
    assert signed.settings["plugin"] == "3.1"
    assert "word=zebra" in signed and "hunter2" not in signed


@pytest.mark.parametrize("name", ["own_bot:Bot", "own_bot:Signed"])
def test_changed_code_is_played_again(write_bot, tmp_path, name):
    journal = tmp_path / "games.jsonl"
    assert first_clues(name, journal) == ["ocean"]
    kept = journal.read_text()
    write_bot(BOT)
    assert (first_clues(name, journal), journal.read_text()) == (["ocean"], kept)
    write_bot(BOT.replace("ocean", "zeppelin"))
    assert first_clues(name, journal) == ["zeppelin"]


def test_objects_play_a_tournament_and_keep_their_own_results(tmp_path):
    journal = tmp_path / "games.jsonl"
    for word in ("ocean", "zeppelin"):
        assert first_clues(Saying(word), journal) == [word]
    bot = Saying("ocean")
    assert load_generator(bot) is bot
    games = Tournament([Team(bot, load_guesser())], boards=2).run(jobs=2)
    assert standings(games)["generator"].str.startswith("Saying@").all()
    with pytest.raises(InvalidInputError, match="takes no options"):
        load_generator(bot, word="other")
    with pytest.raises(UnavailableError, match=r"not a codenames\.Guesser"):
        Team(bot, bot)


class Choosy(Generator, Guesser):
    signature = "choosy"

    def propose(self, request):
        yield Suggestion({"seal": "walrus"}[request.targets[0]], 1)

    def weigh(self, request):
        return Weights({"walrus": [9, 0]}[request.clue])


def test_an_error_costs_evaluate_one_position():
    text = "words,clue,targets,guesses\nseal ham,walrus,seal,seal\nham seal,pig,ham,ham\n"
    turns, players = parse_turns(text), {"choosy": Choosy()}
    result = evaluate(turns, players, players)
    assert (result.guessers["value"][0], result.generators["value"][0]) == (0.75, 0.5)
    assert "code:" in result.guessers["signature"][0]
    for note, cause in zip(result.notes, ("'pig'", "'ham'"), strict=True):
        assert "choosy failed on 1 of 2" in note and f"KeyError: {cause}" in note
    with pytest.raises(UnavailableError, match="choosy keeps failing"):
        evaluate(turns[1:] * 20, players, {})
