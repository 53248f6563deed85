"""Count the layouts of a constraint system, and the share that has a mine in each cell."""

import math
from typing import NamedTuple

import numpy as np

from codenames.companions.minesweeper.kernel import linked
from codenames.companions.minesweeper.kernel.frontier import (
    CONFLICT,
    COUNTED,
    GROUP,
    TOO_COSTLY,
    WRONG_TOTAL,
    build,
    log_choose,
)
from codenames.companions.minesweeper.kernel.groups import MINE, UNKNOWN, System, group, settle
from codenames.companions.minesweeper.kernel.paths import (
    MINES,
    SOURCE,
    TARGET,
    Floats,
    Ints,
    Totals,
    backward,
    forward,
)

# Steps allowed to one count: about a second, and under 500 MB.
BUDGET = 16_000_000
# Only a proved mine may read 1, however near to it rounding takes another cell.
ALMOST_ONE = 1 - 2**-53


class Count(NamedTuple):
    """`probabilities` and `log_layouts` hold if the status is COUNTED.

    `fewest` and `most` bound the totals that the constraints allow, also for a WRONG_TOTAL.
    """

    status: int
    probabilities: Floats
    log_layouts: float
    fewest: int
    most: int


@linked
def count(system: System, budget: int) -> Count:
    """Count each front by its mine total, then weight by the ways to fill the interior.

    Cells that one constraint alone decides are written into `system.known`.
    """
    known = system.known
    probabilities = np.zeros(len(known), np.float64)
    needs, room = np.zeros(len(system.needs), np.int32), np.zeros(len(system.needs), np.int32)
    if not settle(system, needs, room):
        return Count(CONFLICT, probabilities, 0.0, 0, 0)
    groups = group(system)
    graph = build(groups, needs, room, budget)
    if graph.status != COUNTED:
        return Count(graph.status, probabilities, 0.0, 0, 0)
    fronts = forward(graph.edges, graph.weights, graph.states + 1, budget)
    if len(fronts.logs) == 0:
        return Count(TOO_COSTLY, probabilities, 0.0, 0, 0)
    links, weights, slots = _chain(fronts, graph.ends)
    last = len(graph.ends)
    chain = forward(links, weights, last + 1, budget)
    if len(chain.logs) == 0:
        return Count(TOO_COSTLY, probabilities, 0.0, 0, 0)

    fewest, interior = chain.fewest[last] + 0, groups.sizes[0]
    for cell in range(len(known)):
        fewest += known[cell] == MINE
    begin, end = chain.starts[last], chain.starts[last + 1]
    most = fewest + end - begin - 1 + interior
    chances, peak = np.zeros(end, np.float64), -math.inf
    for slot in range(begin, end):
        rest = system.mines - fewest - (slot - begin)
        chances[slot] = -math.inf
        if 0 <= rest <= interior:
            chances[slot] = chain.logs[slot] + log_choose(interior, rest)
        peak = max(peak, chances[slot])
    if peak == -math.inf:
        return Count(WRONG_TOTAL, probabilities, 0.0, fewest, most)

    # Mined and clear cells are summed apart, so that a certain cell comes out as exactly 0 or 1.
    mined, clear = np.zeros(len(groups.sizes), np.float64), np.zeros(len(groups.sizes), np.float64)
    total = 0.0
    for slot in range(begin, end):
        rest = system.mines - fewest - (slot - begin)
        chances[slot] = math.exp(chances[slot] - peak)
        total += chances[slot]
        mined[0] += chances[slot] * rest
        clear[0] += chances[slot] * (interior - rest)
    taken = backward(links, weights, chain, chances)
    chances = np.zeros(len(fronts.logs), np.float64)
    for link in range(len(links)):
        chances[slots[link]] = taken[link]
    taken = backward(graph.edges, graph.weights, fronts, chances)
    for edge in range(len(taken)):
        filled, mines = graph.edges[edge, GROUP], graph.edges[edge, MINES]
        mined[filled] += taken[edge] * mines
        clear[filled] += taken[edge] * (groups.sizes[filled] - mines)
    for filled in range(len(mined)):
        share = mined[filled] / (mined[filled] + clear[filled]) if clear[filled] else 1.0
        mined[filled] = min(share, ALMOST_ONE) if clear[filled] else share
    for cell in range(len(known)):
        probabilities[cell] = mined[groups.of_cell[cell]] if known[cell] == UNKNOWN else known[cell]
    return Count(COUNTED, probabilities, peak + math.log(total), fewest, most)


@linked
def _chain(fronts: Totals, ends: Ints) -> tuple[Ints, Floats, Ints]:
    """A graph that passes the fronts in turn, with an edge for each total that a front can hold.

    Gives its edges, their weights, and the slot in `fronts.logs` that each stands for.
    """
    size = 0
    for end in ends:
        size += fronts.starts[end + 1] - fronts.starts[end]
    links, weights = np.zeros((size, 3), np.int32), np.zeros(size, np.float64)
    slots, link = np.zeros(size, np.int32), 0
    for front in range(len(ends)):
        end = ends[front]
        for slot in range(fronts.starts[end], fronts.starts[end + 1]):
            links[link, SOURCE], links[link, TARGET] = front, front + 1
            links[link, MINES] = fronts.fewest[end] + slot - fronts.starts[end]
            weights[link], slots[link] = fronts.logs[slot], slot
            link += 1
    return links, weights, slots
