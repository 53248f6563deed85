"""The least expected number of questions. A set of characters is the bits of one number."""

from collections.abc import Sequence

# Splits looked at before a cast counts as too large: a few seconds' worth.
_EFFORT = 20_000_000
# Each character may take a level of recursion.
_MAX_CHARACTERS = 200


class TooLargeError(Exception):
    """An exact search would take too long, so its caller must estimate."""


def splits(masks: Sequence[int], members: int) -> set[int]:
    """One side of each distinct way in which the questions divide the members."""
    return {min(members & mask, members & ~mask) for mask in masks} - {0}


def _floor(count: int) -> int:
    """The questions in all if every one could halve the candidates."""
    depth = (count - 1).bit_length()
    return count * (depth + 1) - (1 << depth)


class Search:
    """Branch and bound for one cast."""

    def __init__(self, masks: Sequence[int]) -> None:
        self._masks, self._effort = masks, 0
        self._exact: dict[int, int] = {}
        self._floors: dict[int, int] = {}

    def after(self, members: int, question: int) -> int:
        """The fewest questions, summed over the members, if this one comes first."""
        count, yes = members.bit_count(), members & self._masks[question]
        if count > _MAX_CHARACTERS:
            raise TooLargeError
        return count + self._least(yes, count**2) + self._least(members ^ yes, count**2)

    def _least(self, members: int, limit: int) -> int:
        """A result of `limit` or more means "at least that"."""
        count = members.bit_count()
        if count <= 3:
            return _floor(count)
        if members in self._exact:
            return self._exact[members]
        if self._floors.get(members, 0) >= limit:
            return self._floors[members]
        self._effort += len(self._masks) + count
        if self._effort > _EFFORT:
            raise TooLargeError
        best = limit
        bounds = (
            (count + _floor(yes.bit_count()) + _floor(count - yes.bit_count()), yes)
            for yes in splits(self._masks, members)
        )
        for bound, yes in sorted(bounds):
            if bound >= best:
                break
            rest = _floor(count - yes.bit_count())
            total = count + self._least(yes, best - count - rest)
            if total + rest < best:
                best = min(best, total + self._least(members ^ yes, best - total))
        (self._exact if best < limit else self._floors)[members] = best
        return best
