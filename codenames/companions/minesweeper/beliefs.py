"""Estimate the probabilities of a position that is too costly to count."""

import numpy as np
from numpy.typing import NDArray

from codenames.companions.minesweeper.kernel.grid import OUTSIDE, Grid, beside
from codenames.companions.minesweeper.kernel.groups import MINE, UNKNOWN
from codenames.companions.minesweeper.kernel.paths import Floats, Ints

# Belief propagation has all but settled by then. Each round moves half way, or it may oscillate.
_ROUNDS = 50
# An estimate proves nothing, so it stays this far from 0 and 1.
_DOUBT = 1e-6


def estimate(grid: Grid, known: Ints) -> Floats:
    """Estimate each cell's chance of a mine by loopy belief propagation.

    Unlike the baseline it goes over the numbers again and again, and never tells a number what
    it has only heard from that number. `known` holds the cells that are proved.
    """
    unknown, mined = known == UNKNOWN, known == MINE
    numbers = np.flatnonzero((grid.shown >= 0) & beside(grid, unknown).any(axis=1))
    cells, open_to = grid.around[numbers], beside(grid, unknown)[numbers]
    needs = grid.shown[numbers] - beside(grid, mined)[numbers].sum(axis=1)
    left = grid.mines - mined.sum()
    messages, odds, prior = np.zeros(cells.shape), np.zeros(len(known)), 0.0
    for _ in range(_ROUNDS):
        if_mine, if_clear = likelihoods(_chance(prior + odds[cells] - messages) * open_to, needs)
        messages += (np.log((if_mine + _DOUBT) / (if_clear + _DOUBT)) - messages) / 2
        odds[:] = np.bincount(cells[cells != OUTSIDE], messages[cells != OUTSIDE], len(known))
        # A Newton step towards the mine total, kept short where the numbers leave little play.
        beliefs = _chance(prior + odds[unknown])
        prior += np.clip((left - beliefs.sum()) / (beliefs @ (1 - beliefs) + 1), -1, 1)
    return np.where(unknown, _chance(prior + odds).clip(_DOUBT, 1 - _DOUBT), mined)


def likelihoods(near: Floats, needs: NDArray[np.int32]) -> tuple[Floats, Floats]:
    """Return the chance of each number with and without a mine in each of its neighbours."""
    sides = near.shape[1]
    # sums[k + 1, number, side] is the chance of k mines in the number's other neighbours.
    sums = np.zeros((sides + 2, *near.shape))
    sums[1] = 1
    for side in range(sides):
        chance = near[:, side, None] * (np.arange(sides) != side)
        sums[1 : side + 3] += (sums[: side + 2] - sums[1 : side + 3]) * chance
    each = np.arange(len(near))
    return sums[needs, each], sums[needs + 1, each]


def _chance(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
