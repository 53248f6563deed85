"""Find a risk that no later information can lessen.

Take two cells that hold at most one mine, and that no other cell can ever tell apart. Either both
are safe, or they are a 50/50 that must be guessed in the end. So opening one now costs nothing,
and what it shows may spare another guess.
"""

from itertools import combinations, pairwise

from codenames.companions.minesweeper.kernel.grid import MARKED, OUTSIDE, Grid, constraints, unmet


def unavoidable(grid: Grid) -> int | None:
    """Return one cell of such a pair, if there is one. Every proved mine must be marked."""
    system = constraints(grid, unmet(grid))
    members: list[int] = system.members.tolist()
    for (start, end), need in zip(pairwise(system.starts.tolist()), system.needs, strict=True):
        if need == 1:
            for one, other in combinations(members[start:end], 2):
                watchers = set(grid.around[one].tolist()) ^ set(grid.around[other].tolist())
                if all(grid.shown[cell] == MARKED for cell in watchers - {one, other, OUTSIDE}):
                    return one
    return None
