"""Find grids of squares in a picture: each is where a key card may lie."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from codenames.formats.photo.plane import SIDE, Plane, Points

# A square's outline is sought against the light within this many pixels, for cards of any size.
_SURROUNDS = (15, 41, 121, 301)
# Squares that blur has joined come apart at the higher of these shares of that light.
_LEVELS = (0.8, 1.0, 1.15)
_SMALLEST_AREA = 30
# A square fills this much of the box around it, even askew, and is at most this much foreshortened.
_FILL, _LONGEST = 0.68, 3
# The squares of one card differ by less than this factor in width from their neighbours.
_ALIKE = 1.4
# A square lies within this share of a step from its place, and covers this much of a step.
_SLACK, _WIDTHS = 0.2, (0.55, 1.05)
# Glare, the stand and the black squares may hide the rest.
_FEWEST_SQUARES = 12
# Each try takes a millisecond or so, and a busy picture has thousands of blobs.
_MOST_TRIES, _MOST_BLOBS = 400, 1500
# The light on a card's edge, and a blob by chance, may continue its grid on any one side.
_MOST_STRAYS = 2


class Lattice(NamedTuple):
    """Where 5×5 squares may lie."""

    plane: Plane
    #: Whether squares were seen along all four sides, so that it cannot be a step out.
    bounded: bool


def find_grids(picture: NDArray[Any]) -> Iterator[Lattice]:
    """Each way to lay 5×5 places on a grid of like squares, upright as the picture is."""
    centres, widths = _blobs(picture)
    gaps = centres - centres[:, None]
    alike = np.abs(np.log(widths / widths[:, None])) < np.log(_ALIKE)
    steps = np.abs(gaps) / widths[:, None]
    beside = alike & (steps > 0.6) & (steps < 2.2)
    spent = beside.sum(axis=1) < 2
    for seed in np.argsort(-beside.sum(axis=1).clip(max=6) * 1000 - widths)[:_MOST_TRIES]:
        if spent[seed]:
            continue
        found = _grow(centres, widths, centres[seed], gaps[seed, beside[seed]])
        if len(found) >= _FEWEST_SQUARES:
            members = list(found.values())
            spent[members] = True
            yield from _windows(np.array(list(found)), centres[members])


def _blobs(picture: NDArray[Any]) -> tuple[Points, NDArray[Any]]:
    """The centre and width of each patch that could be a square, lighter or darker than its rim."""
    import cv2

    red, green, blue = cv2.split(cv2.GaussianBlur(picture, (0, 0), 1))
    # Every ink stands out from a dark card in its strongest channel, and from paper in its least.
    channels = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    blobs = []
    for channel, surround in product(channels, _SURROUNDS):
        light = cv2.blur(channel, (surround, surround))
        for level in _LEVELS:
            mask = (channel > cv2.convertScaleAbs(light, alpha=level, beta=2)).view("uint8")
            outlines, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
            for outline in outlines:
                if (area := cv2.contourArea(outline)) < max(_SMALLEST_AREA, surround**2 / 100):
                    continue
                (x, y), sides, _ = cv2.minAreaRect(outline)
                if area > _FILL * sides[0] * sides[1] and max(sides) < _LONGEST * min(sides):
                    blobs.append((complex(x, y), area**0.5))
    return _merged(np.array([at for at, _ in blobs], complex), np.array([w for _, w in blobs]))


def _merged(centres: Points, widths: NDArray[Any]) -> tuple[Points, NDArray[Any]]:
    """One blob for each that was found more than once, the widest first."""
    free = np.ones(len(centres), bool)
    merged: list[tuple[complex, float]] = []
    for index in np.argsort(-widths):
        if free[index] and len(merged) < _MOST_BLOBS:
            near = np.abs(centres - centres[index]) < _SLACK * widths[index]
            same = free & near & (widths * _ALIKE > widths[index])
            free &= ~same
            if same.sum() > 1:
                merged.append((centres[same].mean(), widths[same].mean()))
    return np.array([at for at, _ in merged], complex), np.array([width for _, width in merged])


def _grow(centres: Points, widths: NDArray[Any], seed: complex, gaps: Points) -> dict[complex, int]:
    """The blob in each cell of the grid that spreads from a seed and the gaps to its neighbours."""
    first = gaps[np.abs(gaps).argmin()]
    crossing = gaps[np.abs(np.sin(np.angle(gaps / first))) > 0.7]
    if not len(crossing):
        return {}
    plane = Plane.through([0, 1, 1j], [seed, seed + first, seed + min(crossing, key=abs)])
    found: dict[complex, int] = {}
    # It goes one step past a card's far side, to learn whether the grid ends there.
    for reach in (1, 2, 2, 3, 4, SIDE):
        exact = plane.cells(centres)
        cells, errors = np.round(exact), np.abs(exact - np.round(exact))
        across, down = (plane.cells(centres + way * widths) - exact for way in (1, 1j))
        shares = np.sqrt(np.abs((across.conj() * down).imag))
        near = np.maximum(np.abs(cells.real), np.abs(cells.imag)) <= reach
        sized = (shares > _WIDTHS[0]) & (shares < _WIDTHS[1])
        fits = np.flatnonzero(near & sized & (errors < _SLACK))
        found = {complex(cells[index]): int(index) for index in fits[np.argsort(-errors[fits])]}
        if len(found) <= 2 + reach:
            return {}
        plane = Plane.through(list(found), centres[list(found.values())])
    return found


def _windows(cells: Points, centres: Points) -> Iterator[Lattice]:
    """The 5×5 windows that hold all the cells but a few. A larger grid has none."""
    middle, plane = cells.mean(), Plane.through(cells, centres)
    across, down = plane.pixels([middle + 1, middle + 1j]) - plane.pixels(middle)
    if (down / across).imag < 0:
        cells, down = cells.conj(), -down
    # The quarter turn after which rows run most nearly rightwards, and columns downwards.
    rightward = across / abs(across) - 1j * down / abs(down)
    cells = cells * 1j ** round(np.angle(rightward) / (np.pi / 2))
    for left, top in product(range(-SIDE, 1), repeat=2):
        moved = cells - complex(left, top)
        beyond = np.array([moved.real < 0, moved.real >= SIDE, moved.imag < 0, moved.imag >= SIDE])
        inside = ~beyond.any(axis=0)
        if beyond.sum(axis=1).max() <= _MOST_STRAYS and inside.sum() >= _FEWEST_SQUARES:
            held = moved[inside]
            sides = [axis == end for axis in (held.real, held.imag) for end in (0, SIDE - 1)]
            yield Lattice(Plane.through(held, centres[inside]), min(map(sum, sides)) > 1)
