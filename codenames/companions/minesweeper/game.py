"""A game: a hidden layout, and the position that the moves so far have opened."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from codenames.companions.minesweeper.kernel.grid import (
    COVERED,
    OUTSIDE,
    Grid,
    beside,
    neighbours,
)
from codenames.companions.minesweeper.kernel.paths import Ints
from codenames.companions.minesweeper.player import Move, observe
from codenames.companions.minesweeper.position import (
    FLAG,
    HIDDEN,
    SIZE,
    Cell,
    Position,
    cell_name,
    check_mines,
    check_size,
    grid_of,
)
from codenames.companions.minesweeper.solving import Solution, solve
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.text import fold, quoted

# What `lay_mines` gives for a mine, next to the numbers 0 to 8.
BOMB = 9
# 100 by 100. Every move is counted afresh, so a game takes time as the square of its cells.
_MAX_CELLS = 10_000


@dataclass(frozen=True)
class Level:
    """The size of a board, and its number of mines."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        check_size(self.width, self.height, _MAX_CELLS)
        if check_mines(self.mines) >= self.width * self.height:
            raise InvalidInputError(
                f"{self.mines:,} mines leave no safe first cell on a board of {self.width} by "
                f"{self.height}. Lay at most {self.width * self.height - 1:,}."
            )

    @classmethod
    def parse(cls, text: str) -> "Level":
        """Read a level from its name, or from its width, height and mines."""
        if size := SIZE.fullmatch(text):
            return cls(*map(int, size.groups()))
        if fold(text) in LEVELS:
            return LEVELS[fold(text)]
        raise InvalidInputError(
            f"There is no level {quoted(text)}. Choose from: {', '.join(LEVELS)}, or give the "
            "width, height and mines, as in 30x16x99."
        )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}x{self.mines}"


LEVELS = {
    "beginner": Level(9, 9, 10),
    "intermediate": Level(16, 16, 40),
    "expert": Level(30, 16, 99),
}


@dataclass(frozen=True)
class MinesweeperGame:
    """A game so far. The mines are laid at the first move, anywhere but in that cell."""

    level: Level
    seed: int
    position: Position
    moves: tuple[Move, ...] = ()

    @classmethod
    def new(cls, level: Level, seed: int) -> "MinesweeperGame":
        """Start a game with every cell covered."""
        check_seed(seed)
        return cls(level, seed, Position([HIDDEN * level.width] * level.height, level.mines))

    @cached_property
    def solution(self) -> Solution:
        """The chance of a mine in each cell, from what shows now."""
        return solve(self.position)

    @property
    def lost(self) -> bool:
        """Whether a mine was opened."""
        return bool(self.moves) and self.moves[-1].number is None

    @property
    def won(self) -> bool:
        """Whether every cell without a mine is open."""
        return int((grid_of(self.position).shown == COVERED).sum()) == self.level.mines

    @property
    def over(self) -> bool:
        """Whether the game is won or lost."""
        return self.lost or self.won

    @property
    def mines(self) -> list[Cell]:
        """Where the mines were. It is empty until the game is over."""
        if not self.over:
            return []
        laid = np.flatnonzero(self._numbers(self.moves[0].cell) == BOMB)
        return [self.position.cell(index) for index in laid.tolist()]

    def open(self, cell: Cell) -> "MinesweeperGame":
        """Open a cell, flagged or not. A blank opens its neighbours."""
        self._check(cell)
        numbers, index = self._numbers(cell), self.position.index(cell)
        number = None if numbers[index] == BOMB else int(numbers[index])
        moves = (*self.moves, observe(self.solution, cell, number, first=not self.moves))
        if number is None:
            return replace(self, moves=moves)
        opened = _spread(grid_of(self.position), numbers, index)
        changes = {self.position.cell(at): str(numbers[at]) for at in opened}
        return replace(self, position=self.position.showing(changes), moves=moves)

    def open_safe(self) -> "MinesweeperGame":
        """Open every cell that is proved safe now."""
        game = self
        for cell in [] if self.over else self.solution.safe:
            if not game.position[cell].isdigit():
                game = game.open(cell)
        return game

    def flag(self, cell: Cell) -> "MinesweeperGame":
        """Plant a flag, or take it away."""
        self._check(cell)
        symbol = HIDDEN if self.position[cell] == FLAG else FLAG
        return replace(self, position=self.position.showing({cell: symbol}))

    def _check(self, cell: Cell) -> None:
        if self.over:
            raise IllegalMoveError("The game is over. Start a new one.")
        if self.position[cell].isdigit():
            raise IllegalMoveError(f"The cell at {cell_name(cell)} is open. Choose a covered one.")

    def _numbers(self, cell: Cell) -> Ints:
        first = self.moves[0].cell if self.moves else cell
        return lay_mines(self.level, self.seed, self.position.index(first))


def lay_mines(level: Level, seed: int, first: int) -> Ints:
    """Lay the mines at random, none in `first`, and return what each cell shows when opened."""
    cells = level.width * level.height
    chosen = np.random.default_rng(seed).permutation(cells - 1)[: level.mines]
    mined = np.zeros(cells, np.int32)
    mined[chosen + (chosen >= first)] = 1
    near = beside(Grid(mined, neighbours(level.height, level.width), level.mines), mined)
    return np.where(mined, BOMB, near.sum(axis=1)).astype(np.int32)


def check_seed(seed: int) -> None:
    """Raise `InvalidInputError` for a negative seed."""
    if seed < 0:
        raise InvalidInputError(f"A seed is a whole number from 0, not {seed}.")


def _spread(grid: Grid, numbers: Ints, start: int) -> set[int]:
    """The cells that open with this one."""
    opened, waiting = {start}, [start]
    while waiting:
        cell = waiting.pop()
        for other in grid.around[cell].tolist() if numbers[cell] == 0 else []:
            if other != OUTSIDE and other not in opened and grid.shown[other] == COVERED:
                opened.add(other)
                waiting.append(other)
    return opened
