"""A person's seat in a match, and the store that keeps it."""

import json
import os
from dataclasses import replace

import pytest

from codenames import Board
from codenames.board import View
from codenames.card import Variant
from codenames.deal import default_deck
from codenames.errors import InvalidInputError, UnavailableError
from codenames.match import Seats
from codenames.tables import seating, store


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def match():
    return seating.new_match(Variant.CLASSIC, gives_clues=True)


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("gives_clues", [True, False])
def test_only_a_person_who_gives_the_clue_sees_a_key(variant, gives_clues):
    match = seating.new_match(variant, gives_clues=gives_clues)
    assert match.waits_for_person
    assert type(seating.persons_board(match)) is (Board if gives_clues else View)


def test_cards_that_the_machine_cannot_read_are_not_dealt():
    known = default_deck()[:25]
    match = seating.new_match(Variant.SOLO, gives_clues=False, deck=["zzqx", "qqzx", *known])
    assert set(match.game.board.words) == set(known)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_game_opens_as_it_was(match, encoding):
    assert seating.open_match(json.dumps(match.to_dict()).encode(encoding), "game") == match


def test_a_saved_game_cannot_seat_a_guesser_that_downloads(match):
    data = json.dumps(replace(match, red=Seats(guesser="hub")).to_dict()).encode()
    with pytest.raises(InvalidInputError, match="'hub' cannot play"):
        seating.open_match(data, "game")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"seal", "not valid JSON"), (b"[]", "not a saved game"), (b" " * 1_000_001, "limit")],
    ids=["text", "other JSON", "large"],
)
def test_another_file_is_refused(data, cause):
    with pytest.raises(InvalidInputError, match=cause):
        seating.open_match(data, "game")


def test_a_name_is_random_and_finds_its_match(match):
    name = store.save_match(match)
    assert store.load_match(name) == match
    assert store.save_match(match) != name
    assert store.save_match(match, name) == name


@pytest.mark.parametrize(("name", "cause"), [("../x", "names no game"), ("0" * 32, "any more")])
def test_a_wrong_name_is_refused(name, cause):
    with pytest.raises(InvalidInputError, match=cause):
        store.load_match(name)


def test_a_version_1_deck_opens_and_a_newer_one_does_not(home):
    name = store.save_deck(["pie"])
    assert store.load_deck(name) == ["pie"]
    path = home / "decks" / f"{name}.json"
    path.write_text('{"version": 1, "words": ["seal", "ham"]}')
    assert store.load_deck(name) == ["seal", "ham"]
    path.write_text('{"version": 2}')
    with pytest.raises(InvalidInputError, match="Upgrade"):
        store.load_deck(name)


def test_the_oldest_make_room(home, monkeypatch):
    monkeypatch.setattr(store, "KEPT", 2)
    first, second = store.save_deck(["a"]), store.save_deck(["b"])
    os.utime(home / "decks" / f"{first}.json", (0, 0))
    third = store.save_deck(["c"])
    assert {path.stem for path in (home / "decks").iterdir()} == {second, third}


def test_the_app_makes_room_among_its_own_games_only(home, match):
    terminals = [store.write_match(match), store.write_match(match, home / "games" / "mine.json")]
    apps = [home / "games" / f"{number:032x}.json" for number in range(store.KEPT)]
    for age, path in enumerate([*terminals, *apps]):
        path.touch()
        os.utime(path, (age, age))
    newest = home / "games" / f"{store.save_match(match)}.json"
    assert set((home / "games").iterdir()) == {*terminals, *apps[1:], newest}
    assert store.read_match(terminals[0]) == match


def test_a_folder_that_cannot_be_made_is_explained(home, match):
    (home / "games").touch()
    with pytest.raises(UnavailableError, match="CODENAMES_HOME"):
        store.save_match(match)
