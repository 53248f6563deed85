"""A board as flat arrays, which is how the compiled code sees it."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from codenames.companions.minesweeper.kernel import linked
from codenames.companions.minesweeper.kernel.counting import Count, count
from codenames.companions.minesweeper.kernel.groups import MINE, SAFE, UNKNOWN, System
from codenames.companions.minesweeper.kernel.paths import Ints

Cells = NDArray[np.integer[Any]]

# What a cell shows, if not a number. MARKED is a covered cell that is proved to be a mine.
COVERED, MARKED = -1, -2
# Pads the neighbours of a cell on the board's edge.
OUTSIDE = -1


class Grid(NamedTuple):
    """`shown` has the cells in reading order, and `around` the eight neighbours of each."""

    shown: Ints
    around: Ints
    mines: int


@lru_cache(maxsize=8)
def neighbours(height: int, width: int) -> Ints:
    padded = np.pad(np.arange(height * width).reshape(height, width), 1, constant_values=OUTSIDE)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).reshape(-1, 9)
    return np.ascontiguousarray(np.delete(windows, 4, axis=1), np.int32)


def contacts(grid: Grid, cells: Cells, others: Cells) -> NDArray[np.int8]:
    """A table with 1 where one of `cells` (the rows) touches one of `others`."""
    return np.array((grid.around[cells][:, :, None] == others).any(axis=1), np.int8)


def beside(grid: Grid, values: NDArray[Any]) -> NDArray[Any]:
    """For each cell, the values of its eight neighbours, with 0 outside the board."""
    return np.append(values, values.dtype.type(0))[grid.around]


@linked
def unmet(grid: Grid) -> Ints:
    """The open cells that still say something: all but those whose marked mines explain them."""
    shown, around = grid.shown, grid.around
    cells, found = np.zeros(len(shown), np.int32), 0
    for cell in range(len(shown)):
        if shown[cell] >= 0:
            covered = marked = 0
            for side in range(8):
                if around[cell, side] != OUTSIDE:
                    covered += shown[around[cell, side]] == COVERED
                    marked += shown[around[cell, side]] == MARKED
            if covered or marked != shown[cell]:
                cells[found] = cell
                found += 1
    return cells[:found]


@linked
def constraints(grid: Grid, numbers: Ints) -> System:
    """The system that these open cells make."""
    shown, around = grid.shown, grid.around
    known = np.zeros(len(shown), np.int32)
    for cell in range(len(shown)):
        known[cell] = SAFE if shown[cell] >= 0 else MINE if shown[cell] == MARKED else UNKNOWN
    starts, needs = np.zeros(len(numbers) + 1, np.int32), np.zeros(len(numbers), np.int32)
    members, filled = np.zeros(8 * len(numbers), np.int32), 0
    for constraint in range(len(numbers)):
        cell = numbers[constraint]
        needs[constraint] = shown[cell]
        for side in range(8):
            other = around[cell, side]
            if other != OUTSIDE and shown[other] == MARKED:
                needs[constraint] -= 1
            elif other != OUTSIDE and shown[other] == COVERED:
                members[filled] = other
                filled += 1
        starts[constraint + 1] = filled
    return System(starts, members[:filled], needs, known, grid.mines)


@linked
def count_grid(grid: Grid, budget: int) -> Count:
    return count(constraints(grid, unmet(grid)), budget)


@linked
def open_obvious(grid: Grid, numbers: Ints) -> None:
    """Open and mark what single numbers decide, until they decide no more.

    `numbers` is what each cell shows when opened. It is read only for cells proved safe.
    """
    shown, around = grid.shown, grid.around
    done, changed = np.zeros(len(shown), np.int32), True
    while changed:
        changed = False
        for cell in range(len(shown)):
            if shown[cell] < 0 or done[cell]:
                continue
            need, covered = shown[cell] + 0, 0
            for side in range(8):
                if around[cell, side] != OUTSIDE:
                    covered += shown[around[cell, side]] == COVERED
                    need -= shown[around[cell, side]] == MARKED
            if need == 0 or need == covered:
                done[cell], changed = 1, True
                for side in range(8):
                    other = around[cell, side]
                    if other != OUTSIDE and shown[other] == COVERED:
                        shown[other] = MARKED if need else numbers[other]
