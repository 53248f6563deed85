"""Turn the frontier into a graph whose paths are the ways to place mines in it.

Groups are filled one at a time. Two partial layouts are one state if every part-filled constraint
still needs as many mines in both, so the graph stays small while the layouts multiply.
"""

import math
from typing import NamedTuple

import numpy as np

from codenames.companions.minesweeper.kernel import linked
from codenames.companions.minesweeper.kernel.groups import Groups, order
from codenames.companions.minesweeper.kernel.paths import MINES, SOURCE, TARGET, Floats, Ints

COUNTED, CONFLICT, WRONG_TOTAL, TOO_COSTLY = range(4)
GROUP = 3  # An edge's fourth column: the group that it fills.
# An odd multiplier with well-mixed bits (2**64 over the golden ratio), for hashing states.
_MIXER = 0x9E3779B97F4A7C15 - 2**64
# An edge takes about as much time and memory as this many of the steps in `paths.forward`.
_EDGE_STEPS = 4


class Graph(NamedTuple):
    """`ends` holds the last state of each front. Fronts share no constraint and no state."""

    status: int
    edges: Ints
    weights: Floats
    states: int
    ends: Ints


@linked
def log_choose(cells: int, mines: int) -> float:
    if mines == 0 or mines == cells:
        return 0.0
    return math.lgamma(cells + 1) - math.lgamma(mines + 1) - math.lgamma(cells - mines + 1)


@linked
def build(groups: Groups, needs: Ints, room: Ints, budget: int) -> Graph:
    """The graph, unless it takes more than `budget` steps. `room` is used up."""
    sizes, starts, touched = groups.sizes, groups.starts, groups.touched
    sequence, width = order(groups, room)
    # A state is a row of the mines placed so far in each part-filled constraint's column.
    column, busy = np.zeros(len(needs), np.int32), np.zeros(width + 1, np.int32)
    rows, table = np.zeros((64, width + 1), np.int32), np.zeros(256, np.int32)
    edges = np.zeros((256, 4), np.int32)
    ends = np.zeros(len(sizes), np.int32)
    status, fronts, made, pending = COUNTED, 0, 0, 0
    first = states = top = 0  # The last layer is the states from `first`, in `rows` from `top`.
    for chosen in sequence:
        if pending == 0:
            first, states, top = states, states + 1, 0
            for place in range(width + 1):
                rows[0, place] = 0
        size, layer, choices = sizes[chosen], states - first, sizes[chosen] + 1
        for slot in range(starts[chosen], starts[chosen + 1]):
            constraint = touched[slot]
            room[constraint] -= size
            choices = min(choices, needs[constraint] + 1, room[constraint] + 1)
            if column[constraint] == 0:
                place = 1
                while busy[place]:
                    place += 1
                column[constraint], busy[place] = place, 1
                pending += 1
        most = layer * choices
        if (made + most) * max(_EDGE_STEPS, width // _EDGE_STEPS) > budget:
            status = TOO_COSTLY
            break
        # The new layer goes before the last if it fits there, and otherwise after it.
        fresh = 0 if most <= top else top + layer
        if fresh + most > len(rows):
            rows = _grown(rows, fresh + most)
        if made + most > len(edges):
            edges = _grown(edges, made + most)
        while 2 * most > len(table):
            table = np.zeros(2 * len(table), np.int32)

        added = 0
        for source in range(layer):
            fewest, limit = 0, size
            for slot in range(starts[chosen], starts[chosen + 1]):
                need = needs[touched[slot]] - rows[top + source, column[touched[slot]]]
                fewest, limit = max(fewest, need - room[touched[slot]]), min(limit, need)
            for mines in range(fewest, limit + 1):
                row = fresh + added
                for place in range(width + 1):
                    rows[row, place] = rows[top + source, place]
                for slot in range(starts[chosen], starts[chosen + 1]):
                    place = column[touched[slot]]
                    rows[row, place] = rows[row, place] + mines if room[touched[slot]] else 0
                target = _intern(rows, row, table, fresh - states, states)
                added += target == states + added
                edges[made, SOURCE], edges[made, TARGET] = first + source, target
                edges[made, MINES], edges[made, GROUP] = mines, chosen
                made += 1
        if added == 0:
            status = CONFLICT
            break
        first, states, top = states, states + added, fresh
        for slot in range(starts[chosen], starts[chosen + 1]):
            if room[touched[slot]] == 0:
                busy[column[touched[slot]]] = 0
                pending -= 1
        if pending == 0:
            ends[fronts] = first
            fronts += 1

    weights = np.zeros(made, np.float64)
    for edge in range(made):
        weights[edge] = log_choose(sizes[edges[edge, GROUP]], edges[edge, MINES])
    return Graph(status, edges[:made], weights, states, ends[:fronts])


@linked
def _intern(rows: Ints, row: int, table: Ints, shift: int, first: int) -> int:
    """The state of this layer that equals `row`, or else the row's own. State s is row s + shift.

    Entries of the hash table below `first` are from earlier layers and count as empty.
    """
    key = 0
    for place in range(rows.shape[1]):
        key = (key + rows[row, place]) * _MIXER
        key ^= key >> 29
    bucket = (key >> 20) & (len(table) - 1)
    while table[bucket] >= first:
        other, same = table[bucket] + shift, True
        for place in range(rows.shape[1]):
            same &= rows[other, place] == rows[row, place]
        if same:
            return int(table[bucket])
        bucket = (bucket + 1) & (len(table) - 1)
    table[bucket] = row - shift
    return row - shift


@linked
def _grown(rows: Ints, least: int) -> Ints:
    grown = np.zeros((max(least, 2 * len(rows)), rows.shape[1]), np.int32)
    for row in range(len(rows)):
        for place in range(rows.shape[1]):
            grown[row, place] = rows[row, place]
    return grown
