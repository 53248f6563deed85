"""Choose a move, and say what it is expected to tell."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from codenames.companions.information import check_strategy, entropy
from codenames.companions.minesweeper import endgame, lookahead, tosses
from codenames.companions.minesweeper.kernel.counting import Count
from codenames.companions.minesweeper.kernel.frontier import COUNTED, TOO_COSTLY
from codenames.companions.minesweeper.kernel.grid import COVERED, MARKED, Grid
from codenames.companions.minesweeper.position import Cell, grid_of
from codenames.companions.minesweeper.solving import Solution

STRATEGIES = ("lookahead", "progress", "safest")
# Counted outcomes whose chances miss 1 by more than this have left one out.
_SLACK = 1e-6


@dataclass(frozen=True)
class MinesweeperAdvice:
    """A cell to open. The bits are None if too costly to count; `win` is known in an endgame."""

    cell: Cell
    risk: float
    reason: str
    expected_bits: float | None
    win: float | None = None


@dataclass(frozen=True)
class Move:
    """An opened cell, its risk, and its number (None for a mine).

    The bits are those of the cell itself, without the cells that a blank opens in turn. They are
    None where the position was too costly to count.
    """

    cell: Cell
    risk: float
    number: int | None
    expected_bits: float | None
    gained_bits: float | None


class Choice(NamedTuple):
    """A cell to guess, by its place in reading order, and why."""

    place: int
    reason: str
    win: float | None = None


def suggest(solution: Solution, strategy: str = "lookahead") -> MinesweeperAdvice | None:
    """Return the cell to open next, or None if only mines are covered."""
    check_strategy(strategy, STRATEGIES)
    grid, now = _counted(solution)
    if not (grid.shown == COVERED).any():
        return None
    if safe := solution.safe:
        choice = Choice(solution.position.index(safe[0]), "It cannot hold a mine.")
    else:
        choice = guess(grid, now, strategy)
    cell = solution.position.cell(choice.place)
    chances = _outcome_chances(solution, cell)
    bits = None if chances is None else entropy(list(chances.values()))
    return MinesweeperAdvice(
        cell, float(solution.probabilities[cell]), choice.reason, bits, choice.win
    )


def guess(grid: Grid, now: Count, strategy: str) -> Choice:
    """Choose a move when no cell is safe. Every proved mine must be marked."""
    if now.status != COUNTED:
        return Choice(lookahead.safest(grid, now.probabilities), "It seems the safest.")
    if strategy == "safest":
        return Choice(lookahead.safest(grid, now.probabilities), "No cell is safer.")
    if strategy == "progress":
        reason = "Of the safest cells, it is the likeliest to prove another safe."
        return Choice(lookahead.most_progress(grid, now), reason)
    if best := endgame.best_move(grid, now):
        return Choice(best[0], "It wins the most of the layouts that are left.", best[1])
    if (cell := tosses.unavoidable(grid)) is not None:
        return Choice(cell, "No other move can lessen this risk, so it is best taken now.")
    reason = "It has the best chance of surviving this move and the next."
    return Choice(lookahead.best_guess(grid, now), reason)


def observe(solution: Solution, cell: Cell, number: int | None, first: bool = False) -> Move:
    """Return the move in which a covered cell showed this number. A game's `first` is safe."""
    risk = 0.0 if first else float(solution.probabilities[cell])
    chances = _outcome_chances(solution, cell)
    if chances is None or not chances.get(number):
        return Move(cell, risk, number, None, None)
    chances[None] = risk
    gained = math.log2(sum(chances.values()) / chances[number])
    return Move(cell, risk, number, entropy(list(chances.values())), gained)


def _outcome_chances(solution: Solution, cell: Cell) -> dict[int | None, float] | None:
    """The chance of each number in a covered cell, and under None of a mine, if countable."""
    if not solution.exact:
        return None
    chances: dict[int | None, float] = {None: float(solution.probabilities[cell])}
    for outcome in lookahead.outcomes(*_counted(solution), solution.position.index(cell)):
        chances[outcome.number] = outcome.chance
    return chances if abs(sum(chances.values()) - 1) < _SLACK else None


def _counted(solution: Solution) -> tuple[Grid, Count]:
    grid, probabilities = grid_of(solution.position), solution.probabilities.ravel()
    grid.shown[probabilities == 1] = MARKED
    status = COUNTED if solution.exact else TOO_COSTLY
    return grid, Count(status, probabilities, (solution.bits or 0) * math.log(2), 0, 0)
