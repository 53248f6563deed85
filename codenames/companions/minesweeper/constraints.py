"""The constraint system with no board, and what is wrong with one that cannot be met."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

import numpy as np

from codenames.companions.minesweeper.kernel.counting import BUDGET, Count, count
from codenames.companions.minesweeper.kernel.frontier import CONFLICT, TOO_COSTLY, WRONG_TOTAL
from codenames.companions.minesweeper.kernel.groups import UNKNOWN, System
from codenames.companions.minesweeper.position import MAX_CELLS, check_mines
from codenames.errors import InvalidInputError
from codenames.text import quoted

_Name = TypeVar("_Name", bound=Hashable)

# The search for a small conflict stops after this many counts, which share ten counts' budget.
_TRIALS = 300
_MOST_LISTED = 8


def solve_constraints(
    constraints: Iterable[tuple[Iterable[_Name], int]], cells: Iterable[_Name], mines: int
) -> dict[_Name, float]:
    """Return each cell's chance of a mine. A constraint is some cells and their count of mines.

    `cells` names them all, in a constraint or not, and they hold `mines` in all.
    """
    places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    if len(places) > MAX_CELLS:
        raise InvalidInputError(f"{len(places):,} cells are past the limit of {MAX_CELLS:,}.")
    members, needs = [], []
    for number, (some, need) in enumerate(constraints, 1):
        try:
            members.append([places[cell] for cell in dict.fromkeys(some)])
        except KeyError as error:
            raise InvalidInputError(
                f"Constraint {number} names {quoted(error.args[0])}. Add it to the cells."
            ) from None
        needs.append(check_mines(need))

    def system(chosen: Sequence[int]) -> System:
        return System(
            np.cumsum([0, *(len(members[at]) for at in chosen)], dtype=np.int32),
            np.fromiter(chain.from_iterable(members[at] for at in chosen), np.int32),
            np.array([needs[at] for at in chosen], np.int32),
            np.full(len(places), UNKNOWN, np.int32),
            check_mines(mines),
        )

    counted = count(system(range(len(needs))), BUDGET)
    if counted.status == CONFLICT:
        named = listed([f"constraint {at + 1}" for at in conflict(range(len(needs)), system)])
        raise InvalidInputError(f"No layout of mines fits {named}. Check the cells and counts.")
    if counted.status == WRONG_TOTAL:
        raise InvalidInputError(wrong_total(counted, mines, "constraints"))
    if counted.status == TOO_COSTLY:
        raise InvalidInputError("The constraints overlap too much to be counted. Give fewer.")
    return dict(zip(places, counted.probabilities.tolist(), strict=True))


def conflict(constraints: Iterable[int], system: Callable[[Sequence[int]], System]) -> list[int]:
    """Of constraints that cannot all be met, find a few that cannot be met even alone."""
    kept, trials = list(constraints), 0
    size = len(kept)
    while size > 1:
        size, start = (size + 1) // 2, 0
        while start < len(kept) and trials < _TRIALS:
            rest, trials = kept[:start] + kept[start + size :], trials + 1
            if count(system(rest), 10 * BUDGET // _TRIALS).status == CONFLICT:
                kept = rest
            else:
                start += size
    return kept


def wrong_total(counted: Count, mines: int, what: str) -> str:
    """Say why the total of mines cannot be right."""
    if mines < counted.fewest:
        cause = f"need at least {counted.fewest:,}"
    elif mines > counted.most:
        cause = f"leave room for at most {counted.most:,}"
    else:
        cause = f"allow {counted.fewest:,}, {counted.most:,} and only some totals between"
    return f"The mine total is {mines:,}, but the {what} {cause}. Check the total and the {what}."


def listed(names: Sequence[str]) -> str:
    """Join names into a phrase, and count those that are too many to show."""
    if len(names) > _MOST_LISTED:
        names = [*names[:_MOST_LISTED], f"{len(names) - _MOST_LISTED:,} more"]
    return " and ".join(filter(None, ["; ".join(names[:-1]), names[-1]]))
