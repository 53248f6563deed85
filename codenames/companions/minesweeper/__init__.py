"""Minesweeper: the exact chance of a mine in every cell, and a player that uses it."""

from codenames.companions.minesweeper.beliefs import independent_beliefs
from codenames.companions.minesweeper.constraints import solve_constraints
from codenames.companions.minesweeper.game import LEVELS, Game, Level, Move
from codenames.companions.minesweeper.player import STRATEGIES, Advice, suggest
from codenames.companions.minesweeper.position import Position
from codenames.companions.minesweeper.reading import parse_position, read_position
from codenames.companions.minesweeper.simulation import WinRate, advise, play, win_rate
from codenames.companions.minesweeper.solving import Solution, solve

__all__ = [
    "LEVELS",
    "STRATEGIES",
    "Advice",
    "Game",
    "Level",
    "Move",
    "Position",
    "Solution",
    "WinRate",
    "advise",
    "independent_beliefs",
    "parse_position",
    "play",
    "read_position",
    "solve",
    "solve_constraints",
    "suggest",
    "win_rate",
]
