"""Minesweeper: the exact chance of a mine in every cell, and a player that uses it."""

from codenames.companions.minesweeper.baseline import Baseline, compare_baseline
from codenames.companions.minesweeper.constraints import solve_constraints
from codenames.companions.minesweeper.game import LEVELS, Level, MinesweeperGame
from codenames.companions.minesweeper.player import (
    STRATEGIES,
    MinesweeperAdvice,
    Move,
    observe,
    suggest,
)
from codenames.companions.minesweeper.position import Position
from codenames.companions.minesweeper.reading import parse_position, read_position
from codenames.companions.minesweeper.simulation import WinRate, advise, play, win_rate
from codenames.companions.minesweeper.solving import Solution, solve

# Programs import these by their earlier names.
Advice = MinesweeperAdvice
Game = MinesweeperGame

__all__ = [
    "LEVELS",
    "STRATEGIES",
    "Advice",
    "Baseline",
    "Game",
    "Level",
    "MinesweeperAdvice",
    "MinesweeperGame",
    "Move",
    "Position",
    "Solution",
    "WinRate",
    "advise",
    "compare_baseline",
    "observe",
    "parse_position",
    "play",
    "read_position",
    "solve",
    "solve_constraints",
    "suggest",
    "win_rate",
]
