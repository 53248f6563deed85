"""What a player sees: the numbers, the covered cells, the flags and the mine total."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TypeAlias

import numpy as np

from codenames.companions.minesweeper.kernel.grid import COVERED, Grid, neighbours
from codenames.errors import InvalidInputError
from codenames.text import quoted

# A row and a column, from 0. Messages count from 1, as players do.
Cell: TypeAlias = tuple[int, int]

HIDDEN, FLAG = "?", "F"
# 200 by 200, whose estimate still takes only seconds.
MAX_CELLS = 40_000
# Width, height and mines, as in 30x16x99.
SIZE = re.compile(r'(?i)[\s"]*(\d{1,9})\s*[x×]\s*(\d{1,9})\s*[x×]\s*(\d{1,9})[\s",;]*')
_SYMBOLS = frozenset("012345678" + HIDDEN + FLAG)


@dataclass(frozen=True, init=False)
class Position:
    """What a board shows: `0` to `8` for an open cell, `?` for a covered one, `F` for a flag.

    `mines` counts every mine on the board, flagged or not.
    """

    rows: tuple[str, ...]
    mines: int

    def __init__(self, rows: Sequence[str], mines: int) -> None:
        if isinstance(rows, str) or not all(isinstance(row, str) for row in rows):
            raise InvalidInputError("A position's rows are a list of texts, such as ['1?', '??'].")
        check_size(len(rows[0]) if rows else 0, len(rows))
        for number, row in enumerate(rows, 1):
            _check_row(row, number, len(rows[0]))
        object.__setattr__(self, "rows", tuple(rows))
        object.__setattr__(self, "mines", check_mines(mines))

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def flags(self) -> list[Cell]:
        """The flagged cells."""
        symbols = "".join(self.rows)
        return [self.cell(index) for index, symbol in enumerate(symbols) if symbol == FLAG]

    def __getitem__(self, cell: Cell) -> str:
        row, column = self.cell(self.index(cell))
        return self.rows[row][column]

    def __str__(self) -> str:
        """The text of a file that `parse_position` reads back."""
        return "\n".join([f"{self.width}x{self.height}x{self.mines}", *self.rows])

    def index(self, cell: Cell) -> int:
        """Return the cell's place in reading order."""
        row, column = cell
        if not (0 <= row < self.height and 0 <= column < self.width):
            raise InvalidInputError(
                f"There is no {cell_name(cell)}: the board has {self.height} rows and "
                f"{self.width} columns."
            )
        return row * self.width + column

    def cell(self, index: int) -> Cell:
        """Return the cell at a place in reading order."""
        return divmod(int(index), self.width)

    def showing(self, changes: dict[Cell, str]) -> "Position":
        """Return the position with other symbols in some cells."""
        symbols = list("".join(self.rows))
        for cell, symbol in changes.items():
            symbols[self.index(cell)] = symbol
        starts = range(0, len(symbols), self.width)
        return Position(["".join(symbols[at : at + self.width]) for at in starts], self.mines)


def grid_of(position: Position) -> Grid:
    """Return the position as the counter's arrays. A flag counts as any other covered cell."""
    shown = np.frombuffer("".join(position.rows).encode(), np.uint8).astype(np.int32) - ord("0")
    shown[shown > 8] = COVERED
    return Grid(shown, neighbours(position.height, position.width), position.mines)


def cell_name(cell: Cell) -> str:
    """Name a cell as people count, such as "row 1, column 3"."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def check_size(width: int, height: int, limit: int = MAX_CELLS) -> None:
    """Raise `InvalidInputError` for a board with no cells, or with more than the limit."""
    if min(width, height) < 1:
        raise InvalidInputError("The board has no cells. Give it at least one row and one column.")
    if width * height > limit:
        raise InvalidInputError(
            f"A board of {width:,} by {height:,} is past the limit of {limit:,} cells."
        )


def check_mines(mines: object) -> int:
    """Return a count of mines as an int, or raise `InvalidInputError`."""
    if (
        isinstance(mines, bool)
        or not isinstance(mines, Integral)
        or not 0 <= int(mines) <= MAX_CELLS
    ):
        raise InvalidInputError(
            f"A count of mines is a whole number from 0 to {MAX_CELLS:,}, not {quoted(mines)}."
        )
    return int(mines)


def _check_row(row: str, number: int, width: int) -> None:
    if not _SYMBOLS.issuperset(row):
        column = next(place for place, symbol in enumerate(row) if symbol not in _SYMBOLS)
        raise InvalidInputError(
            f"Row {number}, column {column + 1} holds {quoted(row[column])}. Write 0 to 8 for an "
            "open cell, ? for a covered one and F for a flag."
        )
    if len(row) != width:
        raise InvalidInputError(
            f"Row {number} has {len(row)} cells, but row 1 has {width}. Make every row as long, "
            "with 0 for a blank open cell."
        )
