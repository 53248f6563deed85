"""The counter's speed against ms_toollib, and the baseline's error, on expert positions."""

from functools import partial
from statistics import mean, median

import numpy as np

from benchmarks import Figure, seconds
from codenames.companions.minesweeper import (
    LEVELS,
    MinesweeperGame,
    Position,
    advise,
    compare_baseline,
    solve,
)

_GAMES = 100
_REPEATS = 5
_THEIR_COVERED = 10


def run() -> list[Figure]:
    import ms_toollib

    positions = _guesses()
    ours, theirs, gap = [], [], 0.0
    for position in positions:
        board = [[int(c) if c.isdigit() else _THEIR_COVERED for c in row] for row in position.rows]
        rival = partial(ms_toollib.cal_probability_onboard, board, float(position.mines))
        ours.append(min(seconds(partial(solve, position)) for _ in range(_REPEATS)))
        theirs.append(min(seconds(rival) for _ in range(_REPEATS)))
        gap = max(gap, np.abs(solve(position).probabilities - rival()[0]).max())
    baselines = [compare_baseline(solve(position)) for position in positions]
    worst = [baseline.max_error for baseline in baselines]
    return [
        Figure(
            "Minesweeper: median expert position, over ms_toollib's",
            median(ours) / median(theirs),
            f"{median(ours) * 1e3:.3f} ms against {median(theirs) * 1e3:.3f} ms on "
            f"{len(positions)} positions; slowest {max(ours) * 1e3:.2f} ms against "
            f"{max(theirs) * 1e3:.2f} ms; largest difference {gap:.0e}",
            at_most=5,
        ),
        Figure(
            "Minesweeper: mean error of the independent baseline",
            mean(baseline.mean_error for baseline in baselines),
            f"its worst cell is off by {median(worst):.3f} in the median position, and by "
            f"{max(worst):.3f} at most",
        ),
    ]


def _guesses() -> list[Position]:
    """Every position of some seeded games in which no cell is safe."""
    positions = []
    for seed in range(_GAMES):
        game = MinesweeperGame.new(LEVELS["expert"], seed)
        while advice := advise(game):
            if advice.risk:
                positions.append(game.position)
            game = game.open(advice.cell).open_safe()
    return positions
