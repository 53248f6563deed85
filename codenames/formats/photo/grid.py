"""Place the words found in a photo on a 5×5 grid, whatever its tilt and perspective."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, compress, product
from statistics import median

import numpy as np
from rapidfuzz.fuzz import ratio

from codenames.formats.photo.plane import PLACES, SIDE, Plane
from codenames.formats.photo.text import Print

# A card's two prints are this alike, in percent, and within this many heights of each other.
_ALIKE, _TWIN_REACH = 60, 5
# Prints that differ less than this in height are the same size.
_LARGER = 1.1
# A card lies within this share of a step from its place in the grid.
_SLACK = 0.4
# The lines of a paragraph lie within this many heights of each other, and those of a name closer.
_PARAGRAPH, _NAME = 2.0, 1.3
# The words on cards differ less than this in height from the usual one.
_SAME_TYPE = 1.45
# What a card is worth to a layout if its print is unlike the rest, or lies off the grid.
_ODD_WORTH = 0.25
# The layout is in doubt unless it is worth this many cards more than one shifted by a step.
_CLEAR_LEAD = 1.5

Cell = tuple[int, int]


@dataclass(frozen=True)
class Layout:
    """The cards that were found in a picture."""

    #: The prints on the card in each place, in reading order.
    cards: dict[int, list[Print]]
    #: The places whose prints may belong elsewhere, or to no card.
    doubtful: frozenset[int]
    plane: Plane
    #: How many cards it holds, with the odd ones counted for less.
    worth: float


def arrange(prints: Sequence[Print]) -> Layout | None:
    """Lay the prints out as a board, without the text beside it, or return None."""
    apart = [each for each in prints if not _in_paragraph(each, prints)]
    heights = sorted(each.height for each in apart)[-(SIDE**2) :]
    large = [each for each in apart if each.height * _SAME_TYPE > median(heights)]
    choices = dict.fromkeys(map(tuple, (apart, large, prints)))
    layouts = (_lay_out(_join_names(choice)) for choice in choices)
    return max(filter(None, layouts), key=lambda layout: layout.worth, default=None)


def _stacked(line: Print, prints: Sequence[Print], reach: float) -> list[Print]:
    """The prints of the same size just above and below one, within `reach` heights."""
    return [
        other
        for other in prints
        for gap in [(other.centre - line.centre) / line.direction]
        if (other.direction / line.direction).real > 0
        and 1 / _SAME_TYPE < other.height / line.height < _SAME_TYPE
        and line.height / 2 < abs(gap.imag) < reach * line.height
        and abs(gap.real) < max(line.width, other.width) / 2
    ]


def _in_paragraph(line: Print, prints: Sequence[Print]) -> bool:
    """Whether a print is one of three or more close lines, as in a game's log or its players."""
    near = _stacked(line, prints, _PARAGRAPH)
    return len(near) > 1 or any(len(_stacked(other, prints, _PARAGRAPH)) > 1 for other in near)


def _join_names(prints: Sequence[Print]) -> list[Print]:
    """Make one print of a name that is set on two lines."""
    joined = list(prints)
    for top in prints:
        for low in _stacked(top, prints, _NAME):
            gap = (low.centre - top.centre) / top.direction
            if gap.imag > 2 * abs(gap.real) and top in joined and low in joined:
                joined.remove(low)
                joined[joined.index(top)] = replace(
                    top,
                    text=f"{top.text} {low.text}",
                    score=min(top.score, low.score),
                    centre=(top.centre + low.centre) / 2,
                    cut=top.cut or low.cut,
                )
    return joined


def _lay_out(prints: Sequence[Print]) -> Layout | None:
    if len(prints) < SIDE:
        return None
    twins = _twins(prints)
    rightward = _rightward(prints, twins)
    # How far a card's middle lies above a print, as the print reads. Its twin may be unread.
    rises = [((b.centre - a.centre) / a.direction).imag / 2 for a, b in twins]
    rise = median(rises) if rises else 0
    paired = {each for pair in twins for each in pair}
    cards: list[Sequence[Print]] = [*twins, *([each] for each in prints if each not in paired)]
    middles = np.array(
        [np.mean([each.centre + 1j * rise * each.direction for each in card]) for card in cards]
    )
    reach = median(each.height for each in prints)
    found: dict[Cell, list[int]] = defaultdict(list)
    for index, cell in _lattice((middles / rightward).tolist(), 1.5 * reach).items():
        found[cell].append(index)
    if len(found) < SIDE:
        return None
    # A player's tag may share a cell with its card's word.
    main = {cell: max(held, key=lambda i: cards[i][0].height) for cell, held in found.items()}
    odd = _odd_cells({cell: (cards[i], middles[i]) for cell, i in main.items()})
    worths = {cell: _ODD_WORTH if cell in odd else 1 for cell in found}
    (worth, places), (rival, _) = _fullest_windows(worths)
    return Layout(
        {place: [each for i in found[cell] for each in cards[i]] for cell, place in places.items()},
        frozenset(p for cell, p in places.items() if cell in odd or worth - rival < _CLEAR_LEAD),
        Plane.through(PLACES[list(places.values())], [middles[main[cell]] for cell in places]),
        worth,
    )


def _odd_cells(cards: dict[Cell, tuple[Sequence[Print], complex]]) -> set[Cell]:
    """The cells whose print lies off the grid, or is unlike the others' in size or case."""
    cells = np.array([complex(*cell) for cell in cards])
    middles = np.array([middle for _, middle in cards.values()])
    plane = Plane.through(cells, middles)
    errors = plane.cells(middles) - cells
    astray = np.maximum(np.abs(errors.real), np.abs(errors.imag)) > _SLACK
    large = [prints[0] for prints, _ in cards.values()]
    sizes = np.array([each.height for each in large])
    capitals = np.array([each.capitals for each in large])
    unlike = np.abs(np.log(sizes / np.median(sizes))) > np.log(_SAME_TYPE)
    unlike |= capitals != (capitals.mean() >= 0.5)
    # Only a card has its word twice.
    alone = np.array([len(prints) == 1 for prints, _ in cards.values()])
    return set(compress(cards, astray | (unlike & alone)))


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


def _fullest_windows(worths: dict[Cell, float]) -> list[tuple[float, dict[Cell, int]]]:
    """The two 5×5 windows that are worth most, each with the place that it gives its cells."""
    columns, rows = (range(max(each), min(each) - SIDE, -1) for each in zip(*worths, strict=True))
    windows = (
        {
            (column, row): (row - top) * SIDE + column - left
            for column, row in worths
            if 0 <= column - left < SIDE and 0 <= row - top < SIDE
        }
        for left, top in product(columns, rows)
    )
    valued = [(sum(worths[cell] for cell in window), window) for window in windows]
    return sorted(valued, key=lambda each: -each[0])[:2]
