"""Minesweeper positions to test on, and brute force to check them against."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from codenames.companions.minesweeper import Position


def near(mined, row, column):
    return int(mined[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2].sum())


def position_of(mined, is_open):
    height, width = mined.shape
    rows = [
        "".join(
            str(near(mined, row, column))
            if is_open(row, column) and not mined[row, column]
            else "?"
            for column in range(width)
        )
        for row in range(height)
    ]
    return Position(rows, int(mined.sum()))


def opened(level, is_open, seed=0):
    """A random layout with the chosen cells open, unless they are mines."""
    order = np.random.default_rng(seed).permutation(level.width * level.height)
    return position_of(order.reshape(level.height, level.width) < level.mines, is_open)


@st.composite
def positions(draw):
    """Possible positions that are small enough for `layouts`."""
    height, width = draw(st.integers(1, 4)), draw(st.integers(1, 5))
    cells = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    mined = np.zeros((height, width), bool)
    for cell in draw(st.sets(cells, max_size=5)):
        mined[cell] = True
    shown = draw(st.sets(cells, min_size=height * width // 4))
    return position_of(mined, lambda *cell: cell in shown)


def layouts(position):
    """Every layout that fits, found by trying them all."""
    symbols = {(r, c): s for r, row in enumerate(position.rows) for c, s in enumerate(row)}
    numbers = [(*cell, int(symbol)) for cell, symbol in symbols.items() if symbol.isdigit()]
    covered = [cell for cell, symbol in symbols.items() if not symbol.isdigit()]
    found = []
    for cells in combinations(covered, position.mines):
        if all(
            sum(abs(r - row) < 2 and abs(c - column) < 2 for r, c in cells) == number
            for row, column, number in numbers
        ):
            found.append(np.zeros((position.height, position.width), bool))
            for cell in cells:
                found[-1][cell] = True
    return found
