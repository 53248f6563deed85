"""Hangman: advice for a game in progress, five strategies, and their exact odds."""

from codenames.companions.hangman.rules import LIVES, Position
from codenames.companions.hangman.solver import STRATEGIES, Advice, Analysis, Hangman, Suggestion

__all__ = ["LIVES", "STRATEGIES", "Advice", "Analysis", "Hangman", "Position", "Suggestion"]
