"""What users stored with a release opens, whole."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest

from codenames import Board, Game, load_generator, load_guesser
from codenames.formats import read_deck, read_sides
from evaluation.offline.journal import Team
from evaluation.offline.tournament import Tournament
from tests.released.doors import SAMPLES, frozen, run, users_folder

READINGS, BOARDS = frozen("readings.json"), frozen("boards.json")


@pytest.fixture(autouse=True)
def _users_folder():
    with users_folder():
        yield


def assert_holds(new, old, place=""):
    """Everything in `old` is in `new`, whose objects may have further keys."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), place
        for key in old:
            assert_holds(new[key], old[key], f"{place}.{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), place
        for index, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert new == (pytest.approx(old) if isinstance(old, float) else old), place


def rows(path):
    lines = Path(path).read_text("utf-8-sig").splitlines()
    return list(csv.DictReader(lines) if path.endswith(".csv") else map(json.loads, lines))


@pytest.mark.parametrize("command", READINGS)
def test_a_command_reads_what_the_release_read(command):
    """Saved games, seeds, decks, key cards, codebook clues, studies and their exports."""
    assert_holds(run(command), READINGS[command])


@pytest.mark.parametrize("path", BOARDS)
def test_a_board_file_opens(path):
    assert list(read_sides(path)) == [Board.from_line(line) for line in BOARDS[path]]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("games/*")), ids=lambda path: path.stem)
def test_the_library_opens_a_saved_game(path):
    saved = json.loads(path.read_text())["game"]
    game = Game.from_dict(saved)
    assert [turn.clue.word for turn in game.history[:2]] == ["zebra", "quartz"]
    assert Game.from_dict(game.to_dict()) == game


def test_a_kept_deck_opens():
    [path] = Path("decks").iterdir()
    assert read_deck(path) == json.loads(path.read_text())["words"]


def test_a_tournament_reuses_every_stored_game():
    header, *stored = rows("tournament.jsonl")
    # Only the same players' games are reused, so these are signed again as today's.
    for game in (row["game"] for row in stored):
        game["signatures"] = [
            load(team[seat]).signature
            for team in filter(None, [game["blue"], game["red"]])
            for seat, load in (("generator", load_generator), ("guesser", load_guesser))
        ]
    path = Path("signed.jsonl")
    path.write_text("".join(f"{json.dumps(row)}\n" for row in [header, *stored]))
    teams = [Team(name, name) for name in ("association", "codebook")]
    plan = Tournament(teams, ["solo", "pace", "two-team", "duet"], boards=1, seed=3)
    games = plan.run(journal=path, jobs=1)
    assert len(rows(path.name)) == 1 + len(stored), "A game was played again."
    found = [{"game": game, "outcome": outcome} for game, outcome in games.items()]
    assert_holds(json.loads(json.dumps(found, default=fields)), stored)


def fields(value):
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@pytest.mark.parametrize(("study", "table"), [("single", "answers"), ("guessing", "clues")])
def test_an_export_keeps_its_columns(study, table, form):
    run(f"study export {study} --table {table} -o again.{form}")
    assert_holds(rows(f"again.{form}"), rows(f"exports/{table}.{form}"))


@pytest.mark.parametrize(("path", "digest"), frozen("digests.json").items())
def test_recorded_turns_keep_their_digest(path, digest):
    figures = run(f"evaluate {path} --guesser codebook")["guessers"]
    assert {re.search(r"data:(\w+)", row["signature"])[1] for row in figures} == {digest}


def test_a_writer_is_found_by_a_name_of_any_spelling():
    """Only a hash of the folded name is stored, so a change of folding would lose the writer."""
    for name in frozen("writers.json")["writing"]:
        run(f"study delete-judge writing {shlex.quote(name)}")
    assert run("study status writing")["clues"] == {"human": 6}
    assert run("study delete-judge guessing 'PROLIFIC 1'")["deleted_answers"] > 0


def test_a_study_goes_on_from_each_state():
    assert run("study open writing")["state"] == "open for judging"
    assert run("study close guessing")["state"] == "closed"
    assert run("study open single")["state"] == "open for judging"
