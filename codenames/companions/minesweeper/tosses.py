"""Find a risk that no later information can lessen.

Taking it first costs nothing, and what it opens may spare another guess.
"""

from collections import defaultdict
from itertools import combinations

from codenames.companions.minesweeper.kernel.grid import MARKED, OUTSIDE, Grid, constraints, unmet
from codenames.companions.minesweeper.kernel.paths import Floats


def unavoidable(grid: Grid, probabilities: Floats) -> int | None:
    """A cell of a 50/50 that must be guessed sooner or later. Every proved mine must be marked."""
    system = constraints(grid, unmet(grid))
    starts, members = system.starts.tolist(), system.members.tolist()
    one_mine = [
        members[start:end]
        for start, end, need in zip(starts, starts[1:], system.needs.tolist(), strict=False)
        if need == 1
    ]
    # Two cells with at most one mine are either both safe or a toss-up, if nothing tells them
    # apart. So is a chain of pairs with one mine each, whose mines lie on one of its two sides.
    rivals = [({one}, {other}) for cells in one_mine for one, other in combinations(cells, 2)]
    for one, other in rivals + _chains([cells for cells in one_mine if len(cells) == 2]):
        if len(one) == len(other) and _look_alike(grid, one, other):
            return int(min(one | other, key=lambda cell: (probabilities[cell], cell)))
    return None


def _chains(pairs: list[list[int]]) -> list[tuple[set[int], set[int]]]:
    """The two sides of each chain of linked pairs."""
    partners = defaultdict(set)
    for one, other in pairs:
        partners[one].add(other)
        partners[other].add(one)
    chains = []
    while partners:
        sides: tuple[set[int], set[int]] = (set(), set())
        reached, side = {min(partners)}, 0
        while reached:
            sides[side].update(reached)
            reached = {partner for cell in reached for partner in partners.pop(cell)}
            reached, side = reached & partners.keys(), 1 - side
        chains.append(sides)
    return chains


def _look_alike(grid: Grid, one: set[int], other: set[int]) -> bool:
    """Whether every other cell that is open, or may yet be, touches as many of each set."""
    balance: dict[int, int] = defaultdict(int)
    for cells, sign in ((one, 1), (other, -1)):
        for cell in cells:
            for watcher in grid.around[cell].tolist():
                balance[watcher] += sign
    return all(
        watcher == OUTSIDE or grid.shown[watcher] == MARKED or watcher in one or watcher in other
        for watcher, difference in balance.items()
        if difference
    )
