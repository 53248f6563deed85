"""The two-player race: players ask in turn, and the first to reach one candidate wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from codenames.companions.guess_who.search import TooLargeError, splits
from codenames.companions.information import Ints
from codenames.errors import InvalidInputError

# The exact race tries every question on every set of candidates that can be left. These limits
# keep that to a few seconds.
_MAX_TRIES = 1_500_000
_MAX_CANDIDATES = 100


@dataclass(frozen=True)
class Odds:
    """The chance that the player to move wins, and how many candidates to ask about."""

    win: Fraction
    split: int


def odds(mine: int, theirs: int) -> Odds:
    """Return the exact odds when any subset may be asked about. The mover has `mine` left.

    This is Mihai Nica's closed form, which the tests check against the game's recurrence.
    """
    if min(mine, theirs) < 1 or mine == theirs == 1:
        raise InvalidInputError(
            f"{mine} against {theirs} cannot happen. Each player has a candidate or more, and "
            "the race ends when the first has just one."
        )
    if 1 in (mine, theirs):
        return Odds(Fraction(mine == 1), 0)
    own, rival = _power_below(mine), _power_below(theirs)
    if own > rival:
        # Halving would arrive a turn too late, so the mover gambles on catching up at once.
        win = Fraction(2 * rival, mine) - Fraction(2 * (2 * rival**2 + 1), 3 * mine * theirs)
        return Odds(win, rival)
    win = 1 - Fraction(own, theirs) + Fraction(2 * (own**2 + 2), 3 * mine * theirs)
    return Odds(win, mine // 2)


def race_chances(
    masks: Sequence[int], members: int, theirs: int, questions: Sequence[int]
) -> tuple[list[float], bool]:
    """Return the chance of winning after each question, and whether the chances are exact.

    The mover has only the cast's questions, now and later, and the opponent may ask about any
    subset. Where that is too much to search, the mover's later questions are taken as free too.
    """
    count = members.bit_count()
    parts = [(members & masks[question], members & ~masks[question]) for question in questions]
    try:
        race = _Pairs(masks, theirs)
        pairs = [int(race.waiting(yes)[theirs] + race.waiting(no)[theirs]) for yes, no in parts]
    except TooLargeError:
        sizes = [(yes.bit_count(), no.bit_count()) for yes, no in parts]
        free = [sum(n * (1 - odds(theirs, n).win) for n in pair) / count for pair in sizes]
        return [float(chance) for chance in free], False
    return [won / (count * theirs) for won in pairs], True


def _power_below(count: int) -> int:
    return 1 << (count - 1).bit_length() - 1


class _Pairs:
    """Counts, of all pairs of secret characters, those that we win: whole numbers, so exact."""

    def __init__(self, masks: Sequence[int], theirs: int) -> None:
        if theirs > _MAX_CANDIDATES:
            raise TooLargeError
        self.masks, self.sizes = masks, np.arange(theirs + 1)
        # Entry [m, b] is what remains of m candidates after b are asked about.
        self.rest = self.sizes[:, None] - self.sizes
        self.no_split = (self.rest < 1) | (self.sizes < 1)
        self.known: dict[int, Ints] = {}
        self.tries = 0

    def waiting(self, members: int) -> Ints:
        """With the opponent to move, for each number of candidates that they may have."""
        if members.bit_count() == 1:
            return self.sizes
        if members not in self.known:
            self.tries += len(self.masks)
            if self.tries > _MAX_TRIES or members.bit_count() > _MAX_CANDIDATES:
                raise TooLargeError
            parts = splits(self.masks, members)
            moving = np.max([self.waiting(yes) + self.waiting(members ^ yes) for yes in parts], 0)
            moving[:2] = 0
            worst = members.bit_count() * len(self.sizes)
            after = np.where(self.no_split, worst, moving + moving[self.rest])
            self.known[members] = after.min(axis=1)
        return self.known[members]
