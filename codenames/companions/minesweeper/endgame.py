"""Perfect play when few layouts are left: try every way to play on against all of them."""

import math

import numpy as np
from numpy.typing import NDArray

from codenames.companions.compiled import compiled
from codenames.companions.minesweeper.kernel.counting import Count
from codenames.companions.minesweeper.kernel.grid import COVERED, MARKED, Grid, contacts, unmet
from codenames.companions.minesweeper.kernel.paths import Ints

# The search is tried up to this many layouts and undecided cells, and given up after this many
# looks at a cell (about 50 ms). Under 1 in 100 expert searches is given up.
_MAX_LAYOUTS = 2000
_MAX_CELLS = 64
_LOOKS = 20_000_000
# Part-made layouts may outnumber whole ones, as the mine total tells only late.
_MAX_PARTIAL = 20_000
_EXPLODES = 9  # What a mine "shows", next to the numbers 0 to 8.
_MEMO_SLOTS = 1 << 15
_KEY, _WINS, _EXACT = range(3)


def best_move(grid: Grid, now: Count) -> tuple[int, float] | None:
    """Return the cell that wins most layouts and its share of them, or None if too costly.

    Every proved mine must be marked, and no covered cell proved safe.
    """
    cells = np.flatnonzero(grid.shown == COVERED)
    few = len(cells) <= _MAX_CELLS and now.log_layouts <= math.log(_MAX_LAYOUTS + 0.5)
    layouts = _layouts(grid, cells) if few else None
    if layouts is None:
        return None
    shows = np.where(layouts, _EXPLODES, layouts @ contacts(grid, cells, cells))
    # A set of layouts is remembered by the sum of their random tags.
    tags = np.random.default_rng(0).integers(2**51, size=len(layouts))
    looks = np.array([_LOOKS])
    wins, move = _search(
        np.ascontiguousarray(shows.T, np.int32),
        np.arange(len(layouts), dtype=np.int32),
        np.arange(len(cells), dtype=np.int32),
        0,
        (tags, np.zeros((_MEMO_SLOTS, 3), np.int64), looks),
    )
    if looks[0] < 0:
        return None
    cell = cells[move] if move >= 0 else cells[layouts.sum(axis=0).argmin()]
    return int(cell), wins / len(layouts)


def _layouts(grid: Grid, cells: NDArray[np.intp]) -> NDArray[np.int8] | None:
    """Every way to lay the unmarked mines in these cells, one a row."""
    numbers, marked = unmet(grid), np.flatnonzero(grid.shown == MARKED)
    # The mine total is one more constraint, on all the cells.
    holds = np.c_[contacts(grid, cells, numbers), np.ones(len(cells), np.int8)]
    needs = np.r_[
        grid.shown[numbers] - contacts(grid, marked, numbers).sum(axis=0), grid.mines - len(marked)
    ].astype(np.int8)[None]
    layouts, room = np.zeros((1, len(cells)), np.int8), holds.sum(axis=0)
    for cell in np.argsort(holds.argmax(axis=1), kind="stable"):
        room -= holds[cell]
        own = np.flatnonzero(holds[cell])
        clear, mined = (needs[:, own] <= room[own]).all(axis=1), needs[:, own].all(axis=1)
        layouts = np.concatenate([layouts[clear], layouts[mined]])
        layouts[np.count_nonzero(clear) :, cell] = 1
        needs = np.concatenate([needs[clear], needs[mined] - holds[cell]])
        if len(layouts) > _MAX_PARTIAL:
            return None
    return layouts


@compiled
def _search(
    shows: Ints,
    layouts: Ints,
    cells: Ints,
    floor: int,
    memory: tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]],
) -> tuple[int, int]:
    """How many of the layouts the best play wins, or `floor` if that is more, and its first cell.

    A cell that can show only one number tells nothing, so it is never worth a risk. If all cells
    are like that, any play wins just one layout, and the cell is -1.
    """
    tags, memo, looks = memory
    key = 0
    for layout in layouts:
        key += tags[layout]
    entry = memo[key % len(memo)]
    if entry[_KEY] == key and (entry[_EXACT] or entry[_WINS] <= floor):
        return max(entry[_WINS], floor), -1
    looks[0] -= len(layouts) * len(cells)

    # The cells that tell something, safest first.
    telling, safe, found = np.zeros(len(cells), np.int32), np.zeros(len(cells), np.int32), 0
    for cell in cells:
        seen = survive = 0
        for layout in layouts:
            seen |= 1 << shows[cell, layout]
            survive += shows[cell, layout] != _EXPLODES
        seen &= ~(1 << _EXPLODES)
        if seen & (seen - 1):
            place = found
            while place and safe[place - 1] < survive:
                telling[place], safe[place] = telling[place - 1], safe[place - 1]
                place -= 1
            telling[place], safe[place] = cell, survive
            found += 1

    best, move = max(floor, 1), -1
    part = np.zeros(len(layouts), np.int32)
    for place in range(found):
        cell, wins = telling[place], safe[place] + 0
        for number in range(_EXPLODES):
            if wins <= best or looks[0] < 0:
                break
            size = 0
            for layout in layouts:
                part[size] = layout
                size += shows[cell, layout] == number
            if size > 1:
                wins -= size
                wins += _search(shows, part[:size], telling[:found], best - wins, memory)[0]
        if wins > best:
            best, move = wins, cell + 0
        if safe[place] == len(layouts):
            break  # Free information can do no harm.
    entry[_KEY], entry[_WINS], entry[_EXACT] = key, best, best > floor
    return best, move
