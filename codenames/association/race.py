"""What a guesser does who draws cards in proportion to their odds, without replacement.

That is a race: each card has an exponential clock that runs at its odds, and cards are picked as
their clocks ring. The chances are then integrals over the time of the first wrong pick.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]

# The trapezoid rule in log time, for a clock of rate 1. It is accurate to about 1e-5.
_TIMES = np.exp(np.arange(-11.2, 3.0, 0.7))
_TIME_WEIGHTS = _TIMES * np.exp(-_TIMES) / np.sum(_TIMES * np.exp(-_TIMES))
# A rate for a clock that is absent, so that nothing is divided by zero.
_NEVER = 1e-12


@dataclass(frozen=True)
class Race:
    """Many clues at once. A guesser may stop after the first pick, but not before it."""

    #: By clue and card: the odds of the team's cards.
    own: Chances
    #: By clue: the odds of all the other cards together.
    others: Chances
    stop: float = 0.0

    def reach(self, depth: int) -> Chances:
        """By clue and k, from 0 to `depth`: the chance that the first k picks are all right."""
        reach = _at_least(self.own, np.maximum(self.others + self.stop, _NEVER), depth)
        reach[:, 1:] *= self._must_pick[:, None]
        return reach

    def wrong_pick(self, reach: Chances) -> Chances:
        """By clue and k: the chance of k right picks and then a wrong one, rather than a stop."""
        ended = np.maximum(reach[:, :-1] - reach[:, 1:], 0)
        ended[:, 1:] *= (self.others / np.maximum(self.others + self.stop, _NEVER))[:, None]
        return ended

    def picked(self, number: int) -> Chances:
        """By clue and card: the chance that this card of the team's is picked in the turn."""
        clues, cards = self.own.shape
        rivals = (self.own[:, None, :] * (1 - np.eye(cards))).reshape(clues * cards, cards)
        rates = self.own + (self.others + self.stop)[:, None]
        in_time = 1 - _at_least(rivals, rates.ravel(), number)[:, -1].reshape(clues, cards)
        return np.asarray(self.own / rates * in_time * self._must_pick[:, None])

    @property
    def _must_pick(self) -> Chances:
        """How much likelier each first pick is for there being no stop before it."""
        return np.asarray(1 + self.stop / (self.own.sum(axis=1) + self.others))


def _at_least(odds: Chances, rates: Chances, depth: int) -> Chances:
    """The chance that at least k of the clocks ring before one more, of this rate, does."""
    tails = np.zeros((depth + 1, len(odds), len(_TIMES)))
    tails[0] = 1
    for column in (odds / rates[:, None]).T:
        rung = -np.expm1(-column[:, None] * _TIMES)
        tails[1:] += rung * (tails[:-1] - tails[1:])
    return np.asarray((tails @ _TIME_WEIGHTS).T)
