"""The probability of a mine in every cell of a position."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from codenames.companions.minesweeper.beliefs import estimate
from codenames.companions.minesweeper.constraints import conflict, listed, wrong_total
from codenames.companions.minesweeper.kernel.counting import BUDGET, Count, count
from codenames.companions.minesweeper.kernel.frontier import (
    CONFLICT,
    COUNTED,
    TOO_COSTLY,
    WRONG_TOTAL,
)
from codenames.companions.minesweeper.kernel.grid import (
    COVERED,
    Grid,
    beside,
    constraints,
    unmet,
)
from codenames.companions.minesweeper.kernel.groups import MINE, SAFE, UNKNOWN, System
from codenames.companions.minesweeper.kernel.paths import Floats
from codenames.companions.minesweeper.position import Cell, Position, cell_name, grid_of
from codenames.errors import InvalidInputError

# A position that cannot be counted is checked in overlapping squares of this side, which can.
_WINDOW = 6


@dataclass(frozen=True, eq=False)
class Solution:
    """Each cell's chance of a mine. `probabilities` has the board's shape, with 0 on open cells.

    `bits` is log2 of the number of layouts that fit. It is None if the position was too costly
    to count: then the probabilities are estimates, though 0 and 1 are still proved.
    """

    position: Position
    probabilities: Floats
    bits: float | None

    @property
    def exact(self) -> bool:
        """Whether the probabilities were counted, not estimated."""
        return self.bits is not None

    @property
    def safe(self) -> list[Cell]:
        """The covered cells that cannot hold a mine."""
        safe = (self.probabilities.ravel() == 0) & (grid_of(self.position).shown == COVERED)
        return [self.position.cell(index) for index in np.flatnonzero(safe).tolist()]

    @property
    def wrong_flags(self) -> list[Cell]:
        """The flags on cells that cannot hold a mine."""
        return [cell for cell in self.position.flags if self.probabilities[cell] == 0]

    @property
    def unproved_flags(self) -> list[Cell]:
        """The flags that may or may not be right."""
        return [cell for cell in self.position.flags if 0 < self.probabilities[cell] < 1]


def solve(position: Position) -> Solution:
    """Work out each cell's chance of a mine.

    Every layout that fits all the numbers and the total counts equally. Flags are ignored.
    """
    grid = grid_of(position)
    counted = assess(grid)
    if counted.status == WRONG_TOTAL:
        raise InvalidInputError(wrong_total(counted, position.mines, "numbers"))
    if counted.status == CONFLICT:
        _refuse(position, unmet(grid).tolist())
    if counted.status == TOO_COSTLY:
        _check_windows(position)
    return Solution(
        position,
        counted.probabilities.reshape(position.height, position.width),
        max(0.0, counted.log_layouts / math.log(2)) if counted.status == COUNTED else None,
    )


def assess(grid: Grid) -> Count:
    """Count the layouts, or estimate the probabilities if that is too costly."""
    system = constraints(grid, unmet(grid))
    counted = count(system, BUDGET)
    if counted.status != TOO_COSTLY:
        return counted
    fewest, most = _rough_totals(grid, system)
    if not fewest <= grid.mines <= most:
        return counted._replace(status=WRONG_TOTAL, fewest=fewest, most=most)
    return counted._replace(probabilities=estimate(grid, system.known))


def _rough_totals(grid: Grid, system: System) -> tuple[int, int]:
    """Bounds on the mine total, from numbers that share no cell."""
    fewest, most = int((system.known == MINE).sum()), int((system.known != SAFE).sum())
    unknown = beside(grid, system.known == UNKNOWN)
    taken = np.zeros(len(grid.shown), bool)
    needs = grid.shown - beside(grid, system.known == MINE).sum(axis=1)
    for cell in unmet(grid):
        near = grid.around[cell, unknown[cell]]
        if not taken[near].any():
            fewest, most = fewest + needs[cell], most + needs[cell] - len(near)
            taken[near] = True
    return int(fewest), int(most)


def _check_windows(position: Position) -> None:
    """Refuse a conflict among numbers that lie close together, as a slip in typing makes."""
    grid = grid_of(position)
    numbers = unmet(grid)
    rows, columns = np.divmod(numbers, position.width)
    for top in range(0, position.height, _WINDOW // 2):
        band = (top <= rows) & (rows < top + _WINDOW)
        for left in range(0, position.width, _WINDOW // 2):
            inside = numbers[band & (left <= columns) & (columns < left + _WINDOW)]
            if len(inside) > 1 and count(constraints(grid, inside), BUDGET).status == CONFLICT:
                _refuse(position, inside.tolist())


def _refuse(position: Position, numbers: Sequence[int]) -> NoReturn:
    grid = grid_of(position)
    room = beside(grid, grid.shown == COVERED).sum(axis=1)
    if (grid.shown > room).any():
        index = int((grid.shown > room).argmax())
        raise InvalidInputError(
            f"The {grid.shown[index]} at {cell_name(position.cell(index))} touches {room[index]} "
            f"covered cell{'' if room[index] == 1 else 's'}. Check that number and its neighbours."
        )
    clash = conflict(numbers, lambda some: constraints(grid, np.array(some, np.int32)))
    named = listed([f"the {grid.shown[at]} at {cell_name(position.cell(at))}" for at in clash])
    raise InvalidInputError(f"These numbers contradict each other: {named}. Check each of them.")
