"""Hangman: advice for a game in progress, five strategies, and their exact odds."""

from codenames.companions.hangman.rules import LIVES, Position
from codenames.companions.hangman.solver import (
    STRATEGIES,
    Analysis,
    Hangman,
    HangmanAdvice,
    LetterSuggestion,
)

# Programs import these by their earlier names.
Advice = HangmanAdvice
Suggestion = LetterSuggestion

__all__ = [
    "LIVES",
    "STRATEGIES",
    "Advice",
    "Analysis",
    "Hangman",
    "HangmanAdvice",
    "LetterSuggestion",
    "Position",
    "Suggestion",
]
