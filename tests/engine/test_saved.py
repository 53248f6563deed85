"""Saved games and decks in files."""

import json
import os

import pytest

from codenames import Game
from codenames.errors import InvalidInputError, UnavailableError
from codenames.match import Match
from codenames.tables import saved


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_game_opens_as_it_was(encoding):
    match = Match(Game.deal(seed=1))
    assert saved.decode_match(json.dumps(match.to_dict()).encode(encoding), "game") == match


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"seal", "not valid JSON"), (b"[]", "not a saved game"), (b" " * 1_000_001, "limit")],
    ids=["text", "other JSON", "large"],
)
def test_another_file_is_refused(data, cause):
    with pytest.raises(InvalidInputError, match=cause):
        saved.decode_match(data, "game")


def test_a_version_1_deck_opens_and_a_newer_one_does_not(home):
    name = saved.save_deck(["pie"])
    assert saved.load_deck(name) == ["pie"]
    path = home / "decks" / f"{name}.json"
    path.write_text('{"version": 1, "words": ["seal", "ham"]}')
    assert saved.load_deck(name) == ["seal", "ham"]
    path.write_text('{"version": 2}')
    with pytest.raises(InvalidInputError, match="damaged"):
        saved.load_deck(name)
    path.write_text('{"version": 3}')
    with pytest.raises(InvalidInputError, match="Upgrade"):
        saved.load_deck(name)


def test_the_oldest_make_room(home, monkeypatch):
    monkeypatch.setattr(saved, "KEPT", 2)
    first, second = saved.save_deck(["a"]), saved.save_deck(["b"])
    os.utime(home / "decks" / f"{first}.json", (0, 0))
    third = saved.save_deck(["c"])
    assert {path.stem for path in (home / "decks").iterdir()} == {second, third}


@pytest.mark.parametrize(("name", "cause"), [("../x", "names no deck"), ("0" * 32, "any more")])
def test_a_wrong_name_is_refused(name, cause):
    assert saved.released_match(name) is None
    with pytest.raises(InvalidInputError, match=cause):
        saved.load_deck(name)


def test_a_folder_that_cannot_be_made_is_explained(home):
    (home / "decks").touch()
    with pytest.raises(UnavailableError, match="CODENAMES_HOME"):
        saved.save_deck(["pie"])
