"""Advice for a Guess Who game, and whole games played by a strategy."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from codenames.companions.guess_who.cast import Answer, Cast, as_mask
from codenames.companions.guess_who.race import odds, race_chances
from codenames.companions.guess_who.search import Search, TooLargeError
from codenames.companions.information import (
    Ints,
    Step,
    best_questions,
    check_strategy,
    expected_bits,
    partition,
)

STRATEGIES = ("optimal", "entropy", "random")


@dataclass(frozen=True)
class QuestionSuggestion:
    """A question, how many candidates would say yes, and its expected bits.

    The optimal strategy adds the questions to expect from here, and a race the chance to win.
    """

    question: str
    yes: int
    bits: float
    mean_questions: float | None = None
    win: float | None = None


@dataclass(frozen=True)
class GuessWhoAdvice:
    """The candidates and the best questions.

    `estimated` says that the search was too large: a race's chances are then not exact, and the
    optimal strategy ranks by bits.
    """

    suggestions: tuple[QuestionSuggestion, ...]
    candidates: tuple[str, ...]
    steps: tuple[Step, ...]
    estimated: bool = False


def suggest(
    cast: Cast,
    answers: Sequence[Answer] = (),
    strategy: str = "optimal",
    *,
    theirs: int | None = None,
    top: int | None = 5,
    seed: int = 0,
) -> GuessWhoAdvice:
    """Rank the questions, best first. Given the opponent's candidates, rank them for the race."""
    check_strategy(strategy, STRATEGIES)
    members, steps = cast.narrow(answers)
    candidates = tuple(cast.names[member] for member in members)
    if theirs is not None and odds(len(members), theirs).split == 0:
        return GuessWhoAdvice((), candidates, steps)
    if theirs is None or len(members) == 1:
        try:
            ranked, exact = _rank(cast, members, strategy, Search(cast.masks), seed), True
        except TooLargeError:
            ranked, exact = _rank(cast, members, "entropy", Search(cast.masks), seed), False
        return GuessWhoAdvice(tuple(ranked.values())[:top], candidates, steps, not exact)
    ranked = _rank(cast, members, "entropy", Search(cast.masks), seed)
    wins, exact = race_chances(cast.masks, as_mask(members), theirs, list(ranked))
    raced = [replace(option, win=win) for option, win in zip(ranked.values(), wins, strict=True)]
    raced.sort(key=lambda option: -(option.win or 0))
    return GuessWhoAdvice(tuple(raced[:top]), candidates, steps, not exact)


def play_all(cast: Cast, strategy: str = "optimal", seed: int = 0) -> dict[str, list[Answer]]:
    """Return the questions with which the strategy singles out each character.

    Where the cast is too large to search, entropy stands in for optimal.
    """
    check_strategy(strategy, STRATEGIES)
    if strategy != "optimal":
        return _games(cast, strategy, seed)
    games = _optimal_games(cast) or _games(cast, "entropy", seed)
    return {name: list(game) for name, game in games.items()}


def question_counts(cast: Cast, strategy: str, seed: int = 0) -> Counter[int]:
    """Count the characters that take each number of questions to find."""
    return Counter(map(len, play_all(cast, strategy, seed).values()))


def is_searchable(cast: Cast) -> bool:
    """Return whether the optimal strategy can play the whole cast."""
    return _optimal_games(cast) is not None


# Giving up takes seconds, and a benchmark asks again in every round.
@lru_cache(maxsize=1)
def _optimal_games(cast: Cast) -> dict[str, list[Answer]] | None:
    try:
        return _games(cast, "optimal", 0)
    except TooLargeError:
        return None


def _games(cast: Cast, strategy: str, seed: int) -> dict[str, list[Answer]]:
    search, games = Search(cast.masks), {}
    waiting: list[tuple[Ints, list[Answer]]] = [(np.arange(len(cast.names)), [])]
    while waiting:
        members, asked = waiting.pop()
        if len(members) == 1:
            games[cast.names[members[0]]] = asked
            continue
        row = next(iter(_rank(cast, members, strategy, search, seed)))
        for yes, group in partition(cast.table[row, members].astype(int), members).items():
            waiting.append((group, [*asked, Answer(cast.questions[row], bool(yes))]))
    return {name: games[name] for name in cast.names}


def _rank(
    cast: Cast, members: Ints, strategy: str, search: Search, seed: int
) -> dict[int, QuestionSuggestion]:
    """The questions that would rule somebody out, best first, by their row in the cast."""
    table, mask = cast.table[:, members], as_mask(members)
    bits, yes = expected_bits(table.astype(int)), table.sum(axis=1)
    rows = [int(row) for row in best_questions(bits) if bits[row]]
    means: dict[int, float] = {}
    if strategy == "random":
        random.Random(f"{seed} {mask}").shuffle(rows)
    elif strategy == "optimal":
        means = {row: search.after(mask, row) / len(members) for row in rows}
        rows.sort(key=means.__getitem__)
    return {
        row: QuestionSuggestion(
            cast.questions[row], int(yes[row]), float(bits[row]), means.get(row)
        )
        for row in rows
    }
