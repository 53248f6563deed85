import pytest

from codenames.companions.minesweeper import LEVELS, Level, MinesweeperGame, play, solving, win_rate
from tests.minefields import opened


def test_solve_gives_probabilities_and_advice(cli, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("1??\n???\n???\n")
    result = cli("minesweeper", "solve", path, "--mines", 2, "--json").json
    expected = [[0, 1 / 3, 0.2], [1 / 3, 1 / 3, 0.2], [0.2, 0.2, 0.2]]
    assert result["probabilities"] == [pytest.approx(row) for row in expected]
    assert result["exact"]
    assert result["advice"]["risk"] == pytest.approx(0.2)


def test_solve_points_out_a_wrong_flag_and_the_baselines_error(cli):
    arguments = ("minesweeper", "solve", "-", "--baseline")
    text = cli(*arguments, stdin="5x1x1\nF1H1H\n").out
    assert text.splitlines()[1].split() == ["1", "F!", "1", "*", "1", "ok"]
    assert "Wrong flag, as no mine can be there: row 1, column 1." in text
    assert "by 53.2 at row 1, column 3" in text
    result = cli(*arguments, "--json", stdin="5x1x1\nF1H1H\n").json
    assert result["wrong_flags"] == [[0, 0]]
    assert result["baseline"]["worst"] == [0, 2]


def test_an_estimate_is_marked(cli, monkeypatch):
    monkeypatch.setattr(solving, "BUDGET", 1000)
    position = opened(LEVELS["expert"], lambda row, column: row % 2 == column % 2 == 1)
    result = cli("minesweeper", "solve", "-", "--json", stdin=str(position))
    assert result.json["exact"] is False
    assert "estimates" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "-", "--mines", 1], "at least 2"),
        (["solve", "-"], "--mines"),
        (["solve", "-", "--mines", 2, "--strategy", "luck"], "no strategy 'luck'"),
        (["solve", "missing.mine"], "Cannot read missing.mine"),
        (["play", "--level", "hard"], "no level 'hard'"),
        (["play", "--seed", -1], "A seed is"),
        (["benchmark", "--games", 0], "from 1 to"),
    ],
)
def test_bad_input(cli, arguments, message):
    result = cli("minesweeper", *arguments, stdin="?2?")
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_typed_game_survives_slips(cli):
    moves = play(MinesweeperGame.new(Level(5, 5, 3), 1)).moves
    typed = [f"{row + 1}, {column + 1}" for row, column in (move.cell for move in moves)]
    typed[1:1] = ["nonsense", "9 9", "1 1", "", "F 5 5", "f 5 5", "hint"]
    result = cli(
        "minesweeper", "play", "--level", "5x5x3", "--seed", 1, "--json", stdin="\n".join(typed)
    )
    assert result.json["won"]
    assert len(result.json["moves"]) == len(moves)
    for message in ("is not a move", "no row 9, column 9", "is open", "bits expected", "Open row"):
        assert message in result.err


def test_a_game_that_is_left_does_not_show_its_mines(cli):
    result = cli("minesweeper", "play", "--seed", 1, "--json", stdin="1 1\nquit\n2 2\n").json
    assert (result["won"], result["lost"], result["mines"]) == (False, False, [])
    assert len(result["moves"]) == 1


def test_the_solver_plays(cli):
    result = cli("minesweeper", "play", "--auto", "--level", "Expert", "--seed", 0)
    assert result.out.count("*") == 99
    assert "Bits gained" in result.out
    assert "--level 30x16x99 --seed 0" in result.out


def test_benchmark(cli):
    result = cli("minesweeper", "benchmark", "--games", 30, "--seed", 5, "--json")
    assert result.json["wins"] == sum(win_rate(LEVELS["expert"], 30, seed=5).won)
    assert result.json["ci95"][0] < result.json["rate"] < result.json["ci95"][1]
    assert "Playing" in result.err
