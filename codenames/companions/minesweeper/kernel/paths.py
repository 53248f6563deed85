"""Weigh the paths through an acyclic graph, by how many mines they place.

An edge is a row (source, target, mines) with a log weight. Edges into a state come before edges
out of it, and a state with no edge into it starts paths. The way forward works in logarithms and
the way back in probabilities, so neither overflows however many layouts there are.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codenames.companions.minesweeper.kernel import linked

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

SOURCE, TARGET, MINES = range(3)


class Totals(NamedTuple):
    """`logs[starts[s] + i]` is the log weight of the paths to `s` with `fewest[s] + i` mines."""

    fewest: Ints
    starts: Ints
    logs: Floats


@linked
def forward(edges: Ints, weights: Floats, states: int, budget: int) -> Totals:
    """The totals of every state. `logs` is empty if they take more than `budget` steps."""
    fewest = np.zeros(states, np.int32)
    spans = np.zeros(states, np.int32)
    steps = states
    for edge in range(len(edges)):
        source, target = edges[edge, SOURCE], edges[edge, TARGET]
        spans[source] = max(spans[source], 1)
        low = fewest[source] + edges[edge, MINES]
        high = low + spans[source]
        if spans[target]:
            low, high = min(low, fewest[target]), max(high, fewest[target] + spans[target])
        steps += max(spans[source], high - low - spans[target])
        fewest[target], spans[target] = low, high - low
    starts = np.zeros(states + 1, np.int32)
    if steps > budget:
        return Totals(fewest, starts, np.zeros(0, np.float64))
    for state in range(states):
        starts[state + 1] = starts[state] + max(spans[state], 1)

    logs = np.zeros(starts[states], np.float64)
    for edge in range(len(edges)):
        target = edges[edge, TARGET]
        for slot in range(starts[target], starts[target] + spans[target]):
            logs[slot] = -math.inf
        spans[target] = 0
    for edge in range(len(edges)):
        source, target = edges[edge, SOURCE], edges[edge, TARGET]
        shift = starts[target] - fewest[target] - starts[source] + fewest[source]
        shift += edges[edge, MINES]
        for slot in range(starts[source], starts[source + 1]):
            new, old = logs[slot] + weights[edge], logs[slot + shift]
            larger, smaller = max(new, old), min(new, old)
            if smaller > -math.inf:
                larger += math.log(1 + math.exp(smaller - larger))
            logs[slot + shift] = larger
    return Totals(fewest, starts, logs)


@linked
def backward(edges: Ints, weights: Floats, totals: Totals, chances: Floats) -> Floats:
    """The chance that a path takes each edge.

    `chances` is laid out like `totals.logs` and says where paths end. It is overwritten.
    """
    fewest, starts, logs = totals
    taken = np.zeros(len(edges), np.float64)
    for edge in range(len(edges) - 1, -1, -1):
        source, target = edges[edge, SOURCE], edges[edge, TARGET]
        shift = starts[target] - fewest[target] - starts[source] + fewest[source]
        shift += edges[edge, MINES]
        for slot in range(starts[source], starts[source + 1]):
            chance = chances[slot + shift]
            if chance > 0:
                gap = logs[slot] + weights[edge] - logs[slot + shift]
                if gap:
                    chance *= math.exp(gap)
                chances[slot] += chance
                taken[edge] += chance
    return taken
