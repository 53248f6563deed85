"""Shrink a constraint system before it is counted: settle, group and order its cells."""

from typing import NamedTuple

import numpy as np

from codenames.companions.minesweeper.kernel import linked
from codenames.companions.minesweeper.kernel.paths import Ints

SAFE, MINE, UNKNOWN = 0, 1, -1
# Settling only saves work, as counting finds whatever is left, so a long chain may be cut short.
_SETTLING_PASSES = 20


class System(NamedTuple):
    """The cells `members[starts[c]:starts[c + 1]]` hold `needs[c]` mines, and all hold `mines`.

    `known` is SAFE, MINE or UNKNOWN for each cell.
    """

    starts: Ints
    members: Ints
    needs: Ints
    known: Ints
    mines: int


class Groups(NamedTuple):
    """Unknown cells that lie in the same constraints. Group 0 is the interior, which lies in none.

    Group `g` lies in the constraints `touched[starts[g]:starts[g + 1]]`.
    """

    of_cell: Ints
    sizes: Ints
    starts: Ints
    touched: Ints


@linked
def settle(system: System, needs: Ints, room: Ints) -> bool:
    """Mark as known the cells that one constraint alone decides. False if one cannot be met.

    Fills in the mines that each constraint still `needs`, and the `room` that it has for them.
    """
    starts, members, known = system.starts, system.members, system.known
    for passes in range(_SETTLING_PASSES + 1):
        changed = False
        for constraint in range(len(needs)):
            need, unknown = system.needs[constraint], 0
            for slot in range(starts[constraint], starts[constraint + 1]):
                need -= known[members[slot]] == MINE
                unknown += known[members[slot]] == UNKNOWN
            if need < 0 or need > unknown:
                return False
            needs[constraint], room[constraint] = need, unknown
            if unknown and (need == 0 or need == unknown) and passes < _SETTLING_PASSES:
                changed = True
                for slot in range(starts[constraint], starts[constraint + 1]):
                    if known[members[slot]] == UNKNOWN:
                        known[members[slot]] = MINE if need else SAFE
        if not changed:
            break
    return True


@linked
def group(system: System) -> Groups:
    """Start with one group, and let each constraint split off the cells that it holds."""
    starts, members, known = system.starts, system.members, system.known
    of_cell = np.zeros(len(known), np.int32)
    # For each part ever made: the part that it left, the constraint that took it, its last child.
    parent, cause = np.zeros(len(members) + 1, np.int32), np.zeros(len(members) + 1, np.int32)
    child = np.zeros(len(members) + 1, np.int32)
    cause[0], parts = -1, 1
    for constraint in range(len(starts) - 1):
        for slot in range(starts[constraint], starts[constraint + 1]):
            cell = members[slot]
            if known[cell] == UNKNOWN:
                part = of_cell[cell]
                if cause[child[part]] != constraint:
                    child[part], parent[parts], cause[parts] = parts, part, constraint
                    parts += 1
                of_cell[cell] = child[part]

    numbered = np.zeros(parts, np.int32)
    sizes, begins = np.zeros(parts, np.int32), np.zeros(parts + 1, np.int32)
    touched = np.zeros(len(members), np.int32)
    groups, filled = 1, 0
    for cell in range(len(known)):
        if known[cell] == UNKNOWN:
            part = of_cell[cell]
            if part and not numbered[part]:
                numbered[part] = groups
                ancestor = part
                while ancestor:
                    touched[filled] = cause[ancestor]
                    filled += 1
                    ancestor = parent[ancestor]
                groups += 1
                begins[groups] = filled
            of_cell[cell] = numbered[part]
            sizes[numbered[part]] += 1
    return Groups(of_cell, sizes[:groups], begins[: groups + 1], touched[:filled])


@linked
def order(groups: Groups, room: Ints) -> tuple[Ints, int]:
    """The frontier's groups, one connected front after another, and the order's width.

    The width is the most constraints that are part-filled at once. The cost of counting is
    exponential in it, so each step takes the group that starts fewest and finishes most.
    """
    sizes, starts, touched = groups.sizes, groups.starts, groups.touched
    # The groups of each constraint, as linked lists through the slots of `touched`, from 1.
    first, after = np.zeros(len(room), np.int32), np.zeros(len(touched) + 1, np.int32)
    owner = np.zeros(len(touched) + 1, np.int32)
    for chosen in range(len(sizes)):
        for slot in range(starts[chosen], starts[chosen + 1]):
            owner[slot + 1], after[slot + 1] = chosen, first[touched[slot]]
            first[touched[slot]] = slot + 1

    filled, seen = np.zeros(len(room), np.int32), np.zeros(len(sizes), np.int32)
    queue = np.zeros(len(sizes) - 1, np.int32)
    queued = unseen = pending = width = 0
    for step in range(len(queue)):
        if step == queued:
            unseen += 1
            while seen[unseen]:
                unseen += 1
            queue[queued], seen[unseen] = unseen, 1
            queued += 1
        best, least = step, np.inf
        for place in range(step, queued):
            cost = 0.0
            for slot in range(starts[queue[place]], starts[queue[place] + 1]):
                constraint = touched[slot]
                left = room[constraint] - filled[constraint]
                cost += (filled[constraint] == 0) - sizes[queue[place]] / left
            if cost < least:
                best, least = place, cost
        chosen = queue[best]
        for place in range(best, step, -1):
            queue[place] = queue[place - 1]
        queue[step] = chosen

        finished = 0
        for slot in range(starts[chosen], starts[chosen + 1]):
            constraint = touched[slot]
            if filled[constraint] == 0:
                pending += 1
                link = first[constraint]
                while link:
                    if not seen[owner[link]]:
                        queue[queued], seen[owner[link]] = owner[link], 1
                        queued += 1
                    link = after[link]
            filled[constraint] += sizes[chosen]
            finished += filled[constraint] == room[constraint]
        width = max(width, pending)
        pending -= finished
    return queue, width
