"""What the guessing games share: entropy, partitions and the best question.

A question is a row of outcomes: one small whole number for each candidate, equal where the
question cannot tell two candidates apart.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from codenames.companions.compiled import compiled
from codenames.errors import InvalidInputError
from codenames.text import quoted

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
# Called with the steps done and the steps in all.
Progress: TypeAlias = Callable[[int, int], None]

# Equal splits summed in another order differ by rounding, and must still tie.
_TIE_DECIMALS = 9


@dataclass(frozen=True)
class Step:
    """A move that was made: the bits that it promised and gave, and the candidates it left.

    The bits are None where the outcome fits no candidate.
    """

    move: str
    outcome: str
    expected_bits: float | None
    gained_bits: float | None
    left: int


def no_progress(done: int, total: int) -> None:
    """Ignore a report of progress."""


def entropy(weights: ArrayLike) -> float:
    """Return the bits in a choice among things with these counts or weights."""
    amounts = np.asarray(weights, dtype=float)
    shares = amounts[amounts > 0] / amounts.sum()
    return float(shares @ np.log2(1 / shares))


def partition(outcomes: Ints, members: Ints) -> dict[int, Ints]:
    """Group the members by the outcome that each would give, keeping their order."""
    order = outcomes.argsort(kind="stable")
    ranked, members = outcomes[order].tolist(), members[order]
    ends = [end for end in range(1, len(ranked)) if ranked[end] != ranked[end - 1]]
    spans = zip([0, *ends], [*ends, len(ranked)], strict=True)
    return {ranked[start]: members[start:end] for start, end in spans if end}


def expected_bits(questions: Ints, weights: Floats | None = None) -> Floats:
    """Return the information that each question, a row of outcomes, is expected to give."""
    if not questions.size:
        return np.zeros(len(questions))
    shares = np.ones(questions.shape[1]) if weights is None else weights
    return bits_by_row(np.ascontiguousarray(questions, np.uint16), shares / shares.sum())


def best_questions(bits: Floats, preference: ArrayLike | None = None) -> Ints:
    """Order the questions from the most informative down. The greater preference wins a tie."""
    liking = np.zeros(len(bits)) if preference is None else np.asarray(preference, dtype=float)
    return np.lexsort((-liking, -bits))


def observe(
    move: str, outcome: str, outcomes: Ints, seen: int, weights: Floats | None = None
) -> Step:
    """Return the step in which a question with these outcomes was asked and gave `seen`."""
    fits = outcomes == seen
    if not fits.any():
        return Step(move, outcome, None, None, 0)
    shares = np.ones(len(outcomes)) if weights is None else weights
    expected = entropy(np.bincount(np.unique(outcomes, return_inverse=True)[1], shares))
    return Step(
        move, outcome, expected, math.log2(shares.sum() / shares[fits].sum()), int(fits.sum())
    )


def conflict(fits: Sequence[Flags]) -> list[int]:
    """Of answers that leave no candidate, find a few that do so alone, with none to spare."""
    kept = list(range(len(fits)))
    for answer in range(len(fits)):
        rest = [other for other in kept if other != answer]
        if rest and not np.logical_and.reduce([fits[other] for other in rest]).any():
            kept = rest
    return kept


def check_strategy(strategy: str, known: Sequence[str]) -> None:
    """Raise `InvalidInputError` unless the strategy is a known one."""
    if strategy not in known:
        raise InvalidInputError(
            f"There is no strategy {quoted(strategy)}. Choose from: {', '.join(known)}."
        )


@compiled
def bits_by_row(questions: Ints, shares: Floats) -> Floats:
    """`expected_bits` for compiled callers. The shares must sum to 1."""
    bits = np.zeros(len(questions))
    mass = np.zeros(int(questions.max()) + 1)
    # Most groups hold one candidate, whose logarithm need not be taken again for each question.
    alone = shares * np.log2(shares)
    for question in range(len(questions)):
        outcomes = questions[question]
        for candidate in range(len(shares)):
            mass[outcomes[candidate]] += shares[candidate]
        total = 0.0
        for candidate in range(len(shares)):
            share = mass[outcomes[candidate]]
            if share == shares[candidate]:
                total -= alone[candidate]
            elif share > 0:
                total -= share * math.log2(share)
            mass[outcomes[candidate]] = 0
        bits[question] = abs(round(total, _TIE_DECIMALS))
    return bits
