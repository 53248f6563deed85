"""Guess Who: any cast, the fewest questions, and the two-player race."""

from codenames.companions.guess_who.cast import Answer, Cast, random_cast
from codenames.companions.guess_who.match import Duel
from codenames.companions.guess_who.race import Odds, odds
from codenames.companions.guess_who.reading import parse_cast, read_cast
from codenames.companions.guess_who.solver import (
    STRATEGIES,
    GuessWhoAdvice,
    QuestionSuggestion,
    is_searchable,
    play_all,
    question_counts,
    suggest,
)

# Programs import these by their earlier names.
Advice = GuessWhoAdvice
Race = Duel
Suggestion = QuestionSuggestion

__all__ = [
    "STRATEGIES",
    "Advice",
    "Answer",
    "Cast",
    "Duel",
    "GuessWhoAdvice",
    "Odds",
    "QuestionSuggestion",
    "Race",
    "Suggestion",
    "is_searchable",
    "odds",
    "parse_cast",
    "play_all",
    "question_counts",
    "random_cast",
    "read_cast",
    "suggest",
]
