"""Place the words found in a photo on a 5×5 grid, whatever its tilt and perspective."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from statistics import median

import numpy as np
from rapidfuzz.fuzz import ratio

from codenames.formats.photo.text import Print

SIDE = 5
# A card's two prints are this alike, in percent, and within this many heights of each other.
_ALIKE, _TWIN_REACH = 60, 5
# Prints that differ less than this in height are the same size.
_LARGER = 1.1
# A card lies within this share of a step from its place in the grid.
_SLACK = 0.4

Cell = tuple[int, int]


def arrange(prints: Sequence[Print]) -> dict[int, list[Print]]:
    """The prints on the card in each place, in reading order. Stray text is left out."""
    if len(prints) < SIDE:
        return {}
    twins = _twins(prints)
    rightward = _rightward(prints, twins)
    # How far a card's middle lies above a print, as the print reads. Its twin may be unread.
    rises = [((b.centre - a.centre) / a.direction).imag / 2 for a, b in twins]
    rise = median(rises) if rises else 0
    paired = {each for pair in twins for each in pair}
    cards: list[Sequence[Print]] = [*twins, *([each] for each in prints if each not in paired)]
    middles = [
        complex(np.mean([each.centre + 1j * rise * each.direction for each in card])) / rightward
        for card in cards
    ]
    reach = median(each.height for each in prints)
    found: dict[Cell, list[Print]] = defaultdict(list)
    for index, cell in _lattice(middles, 1.5 * reach).items():
        found[cell] += cards[index]
    return _fullest_window(found)


def _twins(prints: Sequence[Print]) -> list[tuple[Print, Print]]:
    """The two prints of each card, the larger first."""
    pairs = []
    used: set[Print] = set()
    for a, b in sorted(combinations(prints, 2), key=lambda p: abs(p[0].centre - p[1].centre)):
        near = abs(a.centre - b.centre) < _TWIN_REACH * max(a.height, b.height)
        opposed = (a.direction / b.direction).real < 0
        if near and opposed and not used & {a, b} and ratio(a.text, b.text) >= _ALIKE:
            used |= {a, b}
            pairs.append((a, b) if a.height >= b.height else (b, a))
    return pairs


def _rightward(prints: Sequence[Print], twins: Sequence[tuple[Print, Print]]) -> complex:
    """The way that rows read: that of the large prints, or else as near the photo's as may be."""
    axis = complex(np.sqrt(sum(each.direction**2 for each in prints)))
    if twins and median(a.height / b.height for a, b in twins) < _LARGER:
        return axis / abs(axis)
    voters = [large for large, _ in twins] if len(twins) >= SIDE else prints
    vote = sum((each.direction / axis).real * each.height for each in voters)
    return axis / abs(axis) * (1 if vote >= 0 else -1)


def _lattice(points: Sequence[complex], reach: float) -> dict[int, Cell]:
    """The column and row of each point that lies on the grid.

    It grows from the middle, each point placed from its nearest placed neighbour, so that the
    steps may shrink with perspective and the cards may lie unevenly.
    """
    middle = complex(median(p.real for p in points), median(p.imag for p in points))
    cells = {min(range(len(points)), key=lambda i: abs(points[i] - middle)): (0, 0)}
    steps = {way: _steps(points, way, reach) for way in (1, 1j)}
    if not all(steps.values()):
        return {}
    inverses = [np.linalg.pinv(_local_axes(point, steps)) for point in points]
    links = []
    for i, j in product(range(len(points)), repeat=2):
        gap = points[j] - points[i]
        exact = (inverses[i] + inverses[j]) @ (gap.real, gap.imag) / 2
        whole = np.rint(exact)
        error, length = np.abs(exact - whole).max(), np.abs(whole).max()
        if error < _SLACK and length <= 2:
            links.append((error + max(length, 1), i, j, int(whole[0]), int(whole[1])))
    links.sort()
    while link := next((k for k in links if k[1] in cells and k[2] not in cells), None):
        _, source, target, across, down = link
        cells[target] = (cells[source][0] + across, cells[source][1] + down)
    return cells


def _steps(points: Sequence[complex], way: complex, reach: float) -> dict[complex, complex]:
    """The step to each point's next neighbour this way, by where the step's middle lies."""
    steps = {}
    for point in points:
        gaps = [(other - point) / way for other in points]
        ahead = [gap for gap in gaps if gap.real > max(reach, 1.5 * abs(gap.imag))]
        if ahead:
            step = min(ahead, key=abs) * way
            steps[point + step / 2] = step
    usual = median(map(abs, steps.values())) if steps else 0
    # A longer step has jumped over a card that was not read.
    return {at: step for at, step in steps.items() if abs(step) < 1.5 * usual}


def _local_axes(point: complex, steps: dict[complex, dict[complex, complex]]) -> list[list[float]]:
    """The usual steps across and down near a point, as the columns of a matrix."""
    nearest = [
        [each[at] for at in sorted(each, key=lambda at: abs(at - point))[:SIDE]]
        for each in steps.values()
    ]
    return [
        [median(step.real for step in near) for near in nearest],
        [median(step.imag for step in near) for near in nearest],
    ]


def _fullest_window(found: dict[Cell, list[Print]]) -> dict[int, list[Print]]:
    windows = (
        {
            (row - top) * SIDE + column - left: prints
            for (column, row), prints in found.items()
            if 0 <= column - left < SIDE and 0 <= row - top < SIDE
        }
        for left, top in product({c for c, _ in found}, {r for _, r in found})
    )
    return max(windows, key=lambda window: sum(map(len, window.values())), default={})
