"""Judge a guess by the positions that it can lead to.

The score, the safety of two moves with a bonus for progress, follows JSMinesweeper's.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from codenames.companions.minesweeper.kernel.counting import BUDGET, Count
from codenames.companions.minesweeper.kernel.frontier import COUNTED
from codenames.companions.minesweeper.kernel.grid import COVERED, OUTSIDE, Grid, beside, count_grid
from codenames.companions.minesweeper.kernel.paths import Floats

# Probabilities that agree to this many places differ by rounding alone.
_PLACES = 9
_TIE = 10**-_PLACES
# One guess takes up to a hundred counts, so each gets a small share of the budget.
_BUDGET = BUDGET // 50
# The cells tried are at least this share as safe as the safest: so many on the frontier, and so
# many in the interior. Trying more of the interior wins no more expert games.
_NEARLY_AS_SAFE, _FRONTIER_CELLS, _INTERIOR_CELLS = 0.9, 12, 6
# What it is worth to find a safe cell, beyond its safety. The win rate is flat up to 0.12.
_PROGRESS_BONUS = 0.05
# The weight of the second safest cell in a position's worth: it is good to have a choice.
_SECOND_CHOICE = 0.2


class Prospect(NamedTuple):
    """A number that a cell may show, its chance, and the safety of the two safest cells then."""

    number: int
    chance: float
    safest: float
    second: float


def outcomes(grid: Grid, now: Count, cell: int) -> Iterator[Prospect]:
    """Return the numbers that a cell may show, likeliest first, but for any too costly to count."""
    near = [now.probabilities[other] for other in grid.around[cell].tolist() if other != OUTSIDE]
    after = grid._replace(shown=grid.shown.copy())
    after.shown[cell] = 0
    covered = np.flatnonzero(after.shown == COVERED)
    left, mean = 1 - now.probabilities[cell], sum(near)
    numbers = range(near.count(1), len(near) - near.count(0) + 1)
    for number in sorted(numbers, key=lambda number: abs(number - mean)):
        after.shown[cell] = number
        then = count_grid(after, _BUDGET)
        if then.status == COUNTED:
            chance = math.exp(then.log_layouts - now.log_layouts)
            # Where only mines are left the game is won, which is as good as a safe cell.
            risks = [risk for risk in np.sort(then.probabilities[covered])[:2].tolist() if risk < 1]
            yield Prospect(number, chance, 1 - min(risks, default=0), 1 - max(risks, default=0))
            left -= chance
            if left < _TIE:
                return


def safest(grid: Grid, probabilities: Floats) -> int:
    """Return the first of the safest cells."""
    return int(np.where(grid.shown == COVERED, probabilities.round(_PLACES), np.inf).argmin())


def most_progress(grid: Grid, now: Count) -> int:
    """Return the one of the safest cells that is likeliest to prove another safe."""

    def progress(cell: int) -> float:
        found = outcomes(grid, now, cell)
        return round(sum(outcome.chance for outcome in found if outcome.safest == 1), _PLACES)

    return max(_candidates(grid, now.probabilities, 1), key=progress)


def best_guess(grid: Grid, now: Count) -> int:
    """Return the cell with the best chance of living through this move and the next."""
    cells = _candidates(grid, now.probabilities, _NEARLY_AS_SAFE)
    best, top, most = cells[0], 0.0, 1 + _PROGRESS_BONUS
    for cell in cells:
        left, score, numbers = 1 - now.probabilities[cell], 0.0, 0
        if left * most <= top:
            break
        for _, chance, first, second in outcomes(grid, now, cell):
            score += chance * (most if first == 1 else first + _SECOND_CHOICE * (second - first))
            left, numbers = left - chance, numbers + 1
            if score + left * most <= top:
                break
        # A cell that can show only one number tells nothing, so it is not worth any risk.
        if score > top + _TIE and numbers > 1:
            best, top = cell, score
    return best


def _candidates(grid: Grid, risks: Floats, share: float) -> list[int]:
    """The cells worth a look that are at least `share` as safe as the safest, safest first."""
    covered = grid.shown == COVERED
    enough = covered & (1 - risks >= (1 - risks[covered].min()) * share - _TIE)
    interior = covered & ~beside(grid, grid.shown >= 0).any(axis=1)
    outer, inner = np.flatnonzero(enough & ~interior), np.flatnonzero(enough & interior)
    outer = outer[risks[outer].round(_PLACES).argsort(kind="stable")]
    # Interior cells are equally safe. Those that bring in the fewest new cells tell most, and
    # then those that are likeliest to be blank. One cell stands for all that are alike in both.
    blank = (1 - beside(grid, risks * covered)[inner]).prod(axis=1).round(_PLACES)
    _, unlike = np.unique(beside(grid, interior)[inner].sum(axis=1) - blank, return_index=True)
    cells = np.concatenate([outer[:_FRONTIER_CELLS], inner[unlike[:_INTERIOR_CELLS]]])
    return [int(cell) for cell in cells[risks[cells].round(_PLACES).argsort(kind="stable")]]
