"""Wording that the commands and the pages of the three guessing games share."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from codenames.text import counted

if TYPE_CHECKING:
    from codenames.companions.hangman import HangmanAdvice
    from codenames.companions.information import Step
    from codenames.companions.wordlists import WordList

UNKNOWN = "–"
STEP_HEADINGS = ("Move", "Result", "Bits expected", "Bits gained", "Left")
WORDLE_FALLBACK = "No listed answer fits, so the candidates are all the allowed words."
HANGMAN_FALLBACK = "No listed word fits, so the advice comes from how words are usually spelled."
CAST_ESTIMATE = "This cast is too large to search, so the most even questions stand in for optimal."
RACE_ESTIMATE = "This race is too large to search: the chances assume free questions later on."


def number(value: float | None, decimals: int = 2) -> str:
    """Format a number, or a dash for None."""
    return UNKNOWN if value is None else f"{value:.{decimals}f}"


def some(names: Sequence[str], most: int = 12) -> str:
    """List the first names, and count the rest."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def candidates(names: Sequence[str]) -> str:
    """Say how many candidates are left, and name some."""
    return f"{counted(len(names), 'candidate')} left: {some(names)}."


def hangman_candidates(advice: "HangmanAdvice") -> list[str]:
    """Say what is left of a word, or of each word of a phrase."""
    if not advice.by_word:
        return [candidates(advice.candidates)] if advice.candidates else []
    return [
        f"Word {number}: {candidates(words) if words else 'not in the list.'}"
        for number, words in enumerate(advice.by_word, 1)
    ]


def unlisted(known: str) -> str:
    """Say that no Wordle word fits, and what is known of the answer."""
    return f"The word is {known}. It is not in our lists, unless a colour is wrong."


def step_rows(steps: Sequence["Step"]) -> list[tuple[str, ...]]:
    """Return each step as a row under `STEP_HEADINGS`."""
    return [
        (s.move, s.outcome, number(s.expected_bits), number(s.gained_bits), f"{s.left:,}")
        for s in steps
    ]


def skipped(words: "WordList") -> str:
    """Say which entries of a word list were left out."""
    places = [f"{entry[:30]!r} (line {line})" for line, entry in words.skipped]
    return f"Left out what is not a single word: {some(places, 3)}."


def mean(counts: Mapping[int, int]) -> float:
    """Return the mean length of games that are counted by their length."""
    return sum(length * games for length, games in counts.items()) / sum(counts.values())
