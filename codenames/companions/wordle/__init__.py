"""Wordle: its rules, advice for a game in progress, and the best tree from an opener."""

from codenames.companions.wordle.rules import (
    LENGTHS,
    TURNS,
    Row,
    check_hard_mode,
    is_over,
    parse_rows,
    score,
)
from codenames.companions.wordle.solver import STRATEGIES, Wordle, WordleAdvice, WordSuggestion

# Programs import these by their earlier names.
Advice = WordleAdvice
Suggestion = WordSuggestion

__all__ = [
    "LENGTHS",
    "STRATEGIES",
    "TURNS",
    "Advice",
    "Row",
    "Suggestion",
    "WordSuggestion",
    "Wordle",
    "WordleAdvice",
    "check_hard_mode",
    "is_over",
    "parse_rows",
    "score",
]
