"""The baseline that treats cells as independent, and how far it strays from the truth."""

from dataclasses import dataclass

import numpy as np

from codenames.companions.minesweeper.beliefs import likelihoods
from codenames.companions.minesweeper.kernel.grid import COVERED, unmet
from codenames.companions.minesweeper.kernel.paths import Floats
from codenames.companions.minesweeper.position import Cell, Position, grid_of
from codenames.companions.minesweeper.solving import Solution


@dataclass(frozen=True, eq=False)
class Baseline:
    """The baseline's probabilities, and their absolute errors over the covered cells."""

    probabilities: Floats
    mean_error: float
    max_error: float
    worst: Cell


def compare_baseline(solution: Solution) -> Baseline:
    """Measure how far treating cells as independent is from a solution."""
    position = solution.position
    beliefs = independent_beliefs(position)
    errors = np.abs(beliefs - solution.probabilities)
    covered = max(1, int((grid_of(position).shown == COVERED).sum()))
    worst = position.cell(int(errors.argmax()))
    return Baseline(beliefs, float(errors.sum() / covered), float(errors[worst]), worst)


def independent_beliefs(position: Position) -> Floats:
    """Start from even beliefs, and apply Bayes' rule to each number in reading order.

    Cells are taken to be independent, and are rescaled to the mine total after each number.
    """
    grid = grid_of(position)
    covered = grid.shown == COVERED
    # The last belief is for what lies OUTSIDE the board.
    beliefs = np.append(covered * min(1, grid.mines / max(covered.sum(), 1)), 0)
    for cell in unmet(grid):
        near = beliefs[grid.around[cell]]
        if not ((near > 0) & (near < 1)).any():
            continue
        if_mine, if_clear = likelihoods(near[None], grid.shown[cell][None])
        mined, clear = near * if_mine[0], (1 - near) * if_clear[0]
        if (mined + clear).all():
            beliefs[grid.around[cell]] = mined / (mined + clear)
            _rescale(beliefs, grid.mines)
    return beliefs[:-1].reshape(position.height, position.width)


def _rescale(beliefs: Floats, mines: int) -> None:
    """Shrink the undecided cells' chances of a mine, or of being clear, to meet the total."""
    undecided = (beliefs > 0) & (beliefs < 1)
    chances = beliefs[undecided]
    left = np.clip(mines - np.count_nonzero(beliefs >= 1), 0, len(chances))
    if chances.sum() > left:
        beliefs[undecided] = chances * (left / chances.sum())
    elif chances.sum() < left:
        beliefs[undecided] = 1 - (1 - chances) * ((len(chances) - left) / (1 - chances).sum())
