"""The player's games: one with every move explained, or thousands for a win rate."""

from dataclasses import dataclass

import numpy as np

from codenames.companions.information import Progress, check_strategy, no_progress
from codenames.companions.minesweeper.game import (
    BOMB,
    Level,
    MinesweeperGame,
    check_seed,
    lay_mines,
)
from codenames.companions.minesweeper.kernel.grid import (
    COVERED,
    MARKED,
    Grid,
    neighbours,
    open_obvious,
)
from codenames.companions.minesweeper.player import STRATEGIES, MinesweeperAdvice, guess, suggest
from codenames.companions.minesweeper.solving import assess
from codenames.errors import InvalidInputError
from codenames.signature import signature

MAX_GAMES = 1_000_000


@dataclass(frozen=True)
class WinRate:
    """Which games were won, in the order of their seeds. `ci95` is Wilson's interval."""

    won: tuple[bool, ...]
    rate: float
    ci95: tuple[float, float]
    signature: str


def advise(game: MinesweeperGame, strategy: str = "lookahead") -> MinesweeperAdvice | None:
    """Return the cell to open next in a game. The first move is safe, and goes in a corner."""
    check_strategy(strategy, STRATEGIES)
    if game.over:
        return None
    if game.moves:
        return suggest(game.solution, strategy)
    reason = "The first move is safe, and a corner is the likeliest to be blank."
    return MinesweeperAdvice((0, 0), 0.0, reason, game.open((0, 0)).moves[0].expected_bits)


def play(game: MinesweeperGame, strategy: str = "lookahead") -> MinesweeperGame:
    """Play the game to its end, and return it."""
    while advice := advise(game, strategy):
        game = game.open(advice.cell).open_safe()
    return game


def win_rate(
    level: Level,
    games: int,
    strategy: str = "lookahead",
    seed: int = 0,
    progress: Progress = no_progress,
) -> WinRate:
    """Play the games with seeds from `seed` up. Each ends as `play` would end it, but sooner."""
    check_strategy(strategy, STRATEGIES)
    check_seed(seed)
    if not 1 <= games <= MAX_GAMES:
        raise InvalidInputError(f"Play from 1 to {MAX_GAMES:,} games, not {games:,}.")
    from scipy.stats import binomtest

    won = []
    for number in range(games):
        won.append(_wins(level, seed + number, strategy))
        progress(number + 1, games)
    low, high = binomtest(sum(won), games).proportion_ci(method="wilson")
    name = signature("minesweeper", strategy=strategy, level=level, games=games, seed=seed)
    return WinRate(tuple(won), sum(won) / games, (float(low), float(high)), name)


def _wins(level: Level, seed: int, strategy: str) -> bool:
    """Only the grid, which holds what is open, reaches the code that chooses a move."""
    numbers = lay_mines(level, seed, 0)
    around = neighbours(level.height, level.width)
    grid = Grid(np.full(len(numbers), COVERED, np.int32), around, level.mines)
    cells = np.array([0])
    while (numbers[cells] != BOMB).all():
        grid.shown[cells] = numbers[cells]
        open_obvious(grid, numbers)
        now = assess(grid)
        grid.shown[now.probabilities == 1] = MARKED
        covered = grid.shown == COVERED
        if not covered.any():
            return True
        cells = np.flatnonzero(covered & (now.probabilities == 0))
        if len(cells) == 0:
            cells = np.array([guess(grid, now, strategy).place])
    return False
