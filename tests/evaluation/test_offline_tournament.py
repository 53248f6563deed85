import json
import os
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from codenames import Board, Generator, Guesser, Suggestion, Weights
from codenames.deal import deal
from codenames.errors import InvalidInputError, UnavailableError
from evaluation.offline import tournament
from evaluation.offline.differences import differences
from evaluation.offline.games import Dealer, Outcome, PlayedTurn, play_game
from evaluation.offline.journal import Fixture, Team, read_journal
from evaluation.offline.partners import own_guesser, relation
from evaluation.offline.standings import game_table, numbers_given, standings
from evaluation.offline.tournament import Tournament
from evaluation.offline.tournament_report import tournament_report

CODEBOOK, WORDNET = Team("codebook", "codebook"), Team("wordnet", "wordnet")
PLAN = Tournament([CODEBOOK, WORDNET], ["solo", "pace", "two-team", "duet"], boards=2, seed=3)


class Cheats(Generator, Guesser):
    """Both players of a team that finds so many cards a turn, of the role that it is told."""

    def __init__(self, count, role=None):
        self.count, self.role, self.boards = count, role, []

    def propose(self, request):
        self.boards.append(request.board)
        self.wanted = request.board.remaining(self.role or request.team)[: self.count]
        yield Suggestion("zq" + "x" * len(self.boards), len(self.wanted), self.wanted, "<why>")

    def weigh(self, request):
        return Weights([card.word in self.wanted for card in request.view.open_cards])


def team(count, role=None):
    player = Cheats(count, role)
    return player, player


@pytest.fixture(scope="module")
def games():
    return PLAN.run(jobs=1)


def test_solo_is_played_by_blue_with_nine_cards():
    players = team(2)
    outcome = play_game("solo", 5, players)
    assert (outcome.winner, [turn.number for turn in outcome.turns]) == ("blue", [2, 2, 2, 2, 1])
    assert players[0].boards[0] == deal(seed=5, variant="solo")


def test_the_pace_covers_reds_cards_alike_for_every_team():
    slow, other = team(1), team(2)
    assert play_game("pace", 1, slow).ending == "outpaced"
    play_game("pace", 1, other)
    reds = [board.remaining("red") for board in slow[0].boards]
    assert len(reds[0]) == 8 > len(reds[-1])
    assert {board.variant for board in slow[0].boards} == {"classic"}
    assert all(b.remaining("red") == red for b, red in zip(other[0].boards, reds, strict=False))


def test_the_pace_wins_as_often_as_its_weights_say():
    # Two cards a turn finish in the fifth, so blue wins unless red finds its eight in four turns.
    wins = sum(play_game("pace", seed, team(2)).winner == "blue" for seed in range(200))
    steps = {0: 1, 1: 32, 2: 44, 3: 4, 5: 1}
    totals = {0: 1.0}
    for _ in range(4):
        totals = {
            n: sum(totals.get(n - step, 0) * weight / 82 for step, weight in steps.items())
            for n in range(8)
        }
    assert wins / 200 == pytest.approx(sum(totals.values()), abs=0.08)


def test_each_side_of_a_two_team_game_has_its_own_players():
    outcome = play_game("two-team", 0, team(1), team(4))
    assert outcome.winner == "red"
    assert [turn.number for turn in outcome.turns] == [1, 4, 1, 4]


def test_exact_overrules_a_guesser_that_stops_early():
    class Timid(Cheats):
        def pick(self, request, ranking):
            return [ranking[0].word]

    for exact, turns in ((False, 9), (True, 3)):
        player = Timid(3)
        assert len(play_game("solo", 0, (player, player), exact=exact).turns) == turns


def test_a_generator_without_a_clue_forfeits():
    class Silent(Generator):
        def propose(self, request):
            return []

    outcome = play_game("two-team", 0, team(1), (Silent(), Cheats(1)))
    assert (outcome.winner, outcome.ending, outcome.last) == ("blue", "forfeit", "red")
    assert "no clue" in outcome.error


class Flaky(Guesser):
    """Raises whatever is in `errors`, and then guesses in reading order."""

    errors = ()

    def weigh(self, request):
        if Flaky.errors:
            raise Flaky.errors.pop()
        return Weights([0] * len(request.view.open_cards))


@pytest.mark.parametrize("error", [KeyError("sk-made-up"), SystemExit(3)], ids=repr)
def test_an_error_costs_one_game_which_the_next_run_plays_again(error, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    monkeypatch.setattr(Flaky, "errors", [error])
    plan = Tournament([Team("codebook", f"{__name__}:Flaky")], boards=2)
    played = plan.run(jobs=1)
    assert [outcome.failed for outcome in played.values()] == ["guesser", None]
    assert standings(played).loc[0, ["forfeits", "games"]].tolist() == [1, 2]
    said = tournament_report(played).to_markdown()
    assert f"The guesser {__name__}:Flaky forfeited 1: {type(error).__name__}: " in said
    assert "(test_offline_tournament.py, line" in said and "sk-made-up" not in said
    steps = []
    again = plan.run(jobs=1, progress=lambda done, total: steps.append(done))
    assert (steps, standings(again)["forfeits"].sum()) == ([1, 2], 0)


def test_a_game_keeps_what_was_meant_and_is_told_in_the_report():
    outcome = play_game("solo", 5, team(2, "assassin"))
    board, [turn] = Board.from_line(outcome.boards[0]), outcome.turns
    [assassin] = board.remaining("assassin")
    assert (board, turn.targets, turn.reason) == (deal(seed=5, variant="solo"), [assassin], "<why>")
    assert turn.clue_seconds >= 0 <= turn.guess_seconds
    fixture = Fixture("solo", 5, CODEBOOK, None, False, "deck", ("giver", "reader"))
    told = tournament_report({fixture: outcome}).to_markdown()
    assert f"| zqx 1 | {assassin} | {assassin} (assassin) | <why> |" in told


def test_differences_are_paired_by_board():
    def solo(players, seed, turns):
        fixture = Fixture("solo", seed, players, None, False, "deck", (players.generator, "reader"))
        turn = PlayedTurn("blue", "night", 1, ["moon"], ["blue"])
        return fixture, Outcome("blue", "all found", "blue", [turn] * turns)

    # The boards differ far more than the teams do, and only one team played the last.
    ours, theirs = [3, 20, 5, 18, 9, 12, 1], [4, 22, 6, 20, 9, 13]
    played = dict(solo(CODEBOOK, *game) for game in enumerate(ours))
    played |= dict(solo(WORDNET, *game) for game in reversed(list(enumerate(theirs))))
    [row] = differences(played).to_dict("records")
    assert (row["generator"], row["value"], row["boards"]) == ("codebook", -7 / 6, 6)
    assert -2 < row["low"] < row["value"] < row["high"] < 0
    said = tournament_report(played).to_markdown()
    assert "| codebook | – | 5–1–0 |\n| wordnet | 0–1–5 | – |" in said


def test_two_teams_are_compared_on_their_games_with_each_other():
    names = ["codebook", "wordnet", "centroid"]
    winners = {(0, 1): "blue", (1, 0): "red", (0, 2): "blue", (2, 0): "blue"}
    played = {}
    for (blue, red), winner in winners.items():
        teams = [Team(names[place], "wordnet") for place in (blue, red)]
        signed = (names[blue], "reader", names[red], "reader")
        fixture = Fixture("two-team", 0, *teams, False, "deck", signed)
        played[fixture] = Outcome(winner, "all found", winner, [])
    found = differences(played)[["other_generator", "value", "better", "worse"]]
    assert found.values.tolist() == [["wordnet", 1, 2, 0], ["centroid", 0, 1, 1]]


def test_standings_count_a_loss_as_25():
    fixture = Fixture("solo", 0, CODEBOOK, None, False, "deck", ("giver", "reader"))
    played = {
        fixture: play_game("solo", 0, team(3)),
        replace(fixture, seed=1): play_game("solo", 1, team(1, "assassin")),
    }
    table = standings(played)
    assert dict(zip(table["figure"], table["value"], strict=True)) == {
        "solo score": (3 + 25) / 2,
        "lost": 0.5,
        "assassin": 0.5,
        "cards a turn": 9 / 4,
        "right guesses": 9 / 10,
    }
    assert set(table["partner"]) == {"self-play"}
    assert table["signature"][0].startswith("solo|seeds:0-1|deck:deck|exact:False|")
    assert numbers_given(played).values.tolist() == [["codebook", "1", 1], ["codebook", "3", 3]]


def test_every_team_gets_the_same_boards_and_both_sides(games):
    table = game_table(games)
    assert {
        tuple(sorted(set(rows))) for _, rows in table.groupby(["mode", "generator"])["board"]
    } == {(3_000_000, 3_000_001)}
    duels = table[table["mode"] == "two-team"]
    assert duels.groupby(["generator", "side"]).size().tolist() == [2, 2, 2, 2]
    assert duels["won"].tolist() == (duels["generator"] == "codebook").tolist()


def test_key_cards_are_dealt_for_the_codebook_that_needs_them():
    name = "codebook:codebook=key-cards"
    plan = Tournament([Team(name, name)], ["solo", "pace"], 3, dealer=Dealer(key_cards="built-in"))
    assert (
        game_table(plan.run(jobs=1))[["won", "turns", "found"]].values.tolist() == [[1, 1, 9]] * 6
    )


@pytest.mark.parametrize("named", [True, False])
def test_an_interrupted_run_resumes(games, tmp_path, monkeypatch, named):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    journal = tmp_path / "games.jsonl" if named else None

    def interrupt(done, total):
        if done == 11:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        PLAN.run(journal=journal, jobs=1, progress=interrupt)
    (kept,) = tmp_path.rglob("*.jsonl")
    kept.write_bytes(kept.read_bytes()[:-20])
    steps = []
    assert PLAN.run(journal=journal, jobs=1, progress=lambda *step: steps.append(step)) == games
    assert steps == [(done, 16) for done in range(10, 17)]
    assert read_journal(kept) == (games if named else {})


@pytest.mark.parametrize(
    "change", [{"exact": True}, {"seed": 1}, {"dealer": Dealer(deal(seed=0).words)}]
)
def test_a_stored_game_is_not_reused_under_other_settings(change):
    plan = Tournament([CODEBOOK], boards=2)
    assert set(plan.fixtures()).isdisjoint(replace(plan, **change).fixtures())
    assert set(plan.fixtures()) < set(replace(plan, boards=3).fixtures())


def test_a_version_1_journal_is_read():
    ((game, outcome),) = read_journal(
        Path(__file__).parent / "offline_samples/games-v1.jsonl"
    ).items()
    assert game == Fixture("solo", 7, CODEBOOK, None, True, "d", ("giver", "reader"))
    turn = PlayedTurn("blue", "night", 1, ["ghost"], ["assassin"])
    assert outcome == Outcome(None, "assassin", "blue", [turn])


def test_a_version_1_journal_keeps_its_games_when_more_are_added(tmp_path):
    old, path = Path(__file__).parent / "offline_samples/games-v1.jsonl", tmp_path / "games.jsonl"
    path.write_bytes(old.read_bytes())
    played = Tournament([CODEBOOK], boards=1).run(journal=path, jobs=1)
    header, _, added = map(json.loads, path.read_text().splitlines())
    assert (header["version"], added["game"]["language"]) == (2, "en")
    assert read_journal(path) == read_journal(old) | played
    assert "Lost after 1 clue: assassin" in tournament_report(read_journal(old)).to_markdown()


@pytest.mark.parametrize(
    ("text", "message"),
    [("notes\n", "not a file of"), ('{"kind": "codenames tournament", "version": 3}', "version 3")],
)
def test_another_file_is_refused_and_left_alone(tmp_path, text, message):
    (tmp_path / "file").write_text(text)
    with pytest.raises(InvalidInputError, match=message):
        PLAN.run(journal=tmp_path / "file")
    assert (tmp_path / "file").read_text() == text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"boards": 10**9}, "1 to 1,000,000 games"),
        ({"modes": ["chess"]}, "not a mode"),
        ({"teams": [Team("nobody", "wordnet")]}, "no generator 'nobody'"),
        ({"teams": [Team("wordnet:depth", "wordnet")]}, "name:option=value"),
        ({"dealer": Dealer(["one", "two"])}, "2 different words"),
        ({"dealer": Dealer(key_cards="built-in")}, "Duet cannot"),
    ],
)
def test_bad_settings_are_refused(change, message):
    with pytest.raises(InvalidInputError, match=message):
        replace(PLAN, **change).run()


def test_two_processes_give_the_same_games(games):
    assert list(PLAN.run(jobs=2).items()) == list(games.items())


STUCK = """
import os, time
from codenames import Generator

class Bot(Generator):
    def propose(self, request):
        os.write(1, b"playing\\n")
        time.sleep(120)
"""


def test_no_worker_outlives_a_killed_run(tmp_path):
    (tmp_path / "stuck.py").write_text(STUCK)
    command = [sys.executable, "-m", "codenames_app.cli", "tournament", "--jobs=2", "--boards=4"]
    command += ["--generator=stuck:Bot", "--guesser=codebook"]
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE) as run:
        assert run.stdout.readline() == b"playing\n"
        run.kill()
        # Every worker holds this pipe, so it ends only when the last of them has.
        run.communicate(timeout=60)


def test_a_dask_cluster_gives_the_same_games(games):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 2, "host": "127.0.0.1"}
    with distributed.LocalCluster(dashboard_address="127.0.0.1:0", **options) as cluster:
        assert list(PLAN.run(scheduler=cluster.scheduler_address).items()) == list(games.items())
        assert (
            sum(
                prefix.state_counts["memory"] for prefix in cluster.scheduler.task_prefixes.values()
            )
            == 16
        )


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(tournament, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(UnavailableError, match="No Dask scheduler answers"):
            PLAN.run(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


def test_a_worker_with_another_model_is_refused():
    fixture = replace(PLAN.fixtures()[0], signatures=("older", "older"))
    with pytest.raises(UnavailableError, match="same release"):
        tournament._play(fixture, Dealer())


def test_players_take_options():
    assert own_guesser("association:style=bold") == "association"
    assert own_guesser("centroid:metric=euclidean") == "centroid:metric=euclidean"


def test_partners_that_share_knowledge_are_marked(tmp_path):
    (tmp_path / "v.txt").write_text("seal 1 0\nham 0 1\nocean 1 1\n")
    other = f"centroid:vectors={tmp_path / 'v.txt'}"
    assert relation("association:style=bold", "association") == "self-play"
    assert relation(other, other) == "self-play"
    assert relation("association", "centroid") == "not independent"
    assert relation("association", "wordnet") == "not independent"
    assert relation("association", other) == relation("centroid", other) == "independent"
