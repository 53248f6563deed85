"""Number the sets of positions by arithmetic: the combinatorial number system."""

from collections.abc import Iterable
from math import comb

Positions = tuple[int, ...]


def rank(positions: Iterable[int]) -> int:
    """The set's place among all sets of its size. 9 of 25 take the places 0 to 2,042,974."""
    return sum(comb(position, order) for order, position in enumerate(sorted(positions), 1))


def unrank(place: int, count: int) -> Positions:
    """The `count` positions, in rising order, that have this rank."""
    positions = []
    for order in range(count, 0, -1):
        position = order - 1
        while comb(position + 1, order) <= place:
            position += 1
        positions.append(position)
        place -= comb(position, order)
    return tuple(reversed(positions))


def to_code(positions: Positions, cards: int) -> int:
    """One number, from 0, for both the count and the rank. Smaller sets come first."""
    return sets_up_to(len(positions) - 1, cards) + rank(positions)


def from_code(code: int, cards: int) -> Positions:
    """The positions that `to_code` gave this number."""
    for count in range(1, cards + 1):
        if code < comb(cards, count):
            return unrank(code, count)
        code -= comb(cards, count)
    raise ValueError(f"The code is too large for {cards} cards.")


def sets_up_to(count: int, cards: int) -> int:
    """How many sets have from one to `count` of the cards."""
    return sum(comb(cards, size) for size in range(1, count + 1))
