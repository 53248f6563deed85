"""A clue among the cards, in two dimensions."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from codenames.board import Board
from codenames.language import load_language

# The map runs from -1 to 1, with the clue at the centre. These are the radii of a card that is
# sure to be picked first and of one with the least chance that is told apart.
_INNER, _OUTER, _LEAST_CHANCE = 0.16, 0.9, 0.001
# A label's height, the width of each letter, and that of its symbol and padding, in map units.
LABEL_HEIGHT, _LETTER, _PADDING = 0.11, 0.036, 0.11
# How far a label may move round its circle to find room, the smallest moves first.
_NUDGES = sorted(np.linspace(-math.pi, math.pi, 181), key=abs)
# How far it may then move outwards, if its circle is full.
_STEPS_OUT = (0, LABEL_HEIGHT / 2, LABEL_HEIGHT, 2 * LABEL_HEIGHT)


@dataclass(frozen=True)
class Point:
    """The centre of a word's label on the map."""

    word: str
    x: float
    y: float

    @property
    def width(self) -> float:
        """The label's width, in map units."""
        return _PADDING + _LETTER * len(self.word)

    def overlaps(self, other: "Point") -> bool:
        """Whether the two labels would cover part of each other."""
        across = abs(self.x - other.x) < (self.width + other.width) / 2
        return across and abs(self.y - other.y) < LABEL_HEIGHT


def radius(chance: float) -> float:
    """How far from the clue a card lies. Each tenfold drop in its chance is one equal step."""
    share = math.log(max(chance, _LEAST_CHANCE)) / math.log(_LEAST_CHANCE)
    return _INNER + (_OUTER - _INNER) * share


def clue_map(board: Board, clue: str, chances: Mapping[str, float]) -> list[Point]:
    """A point for each card, from its chance of being picked first.

    A projection of the vectors would distort the one thing that matters, so the distance to the
    clue is exact wherever there is room, and the direction approximate: like cards lie one way.
    """
    angles = _angles(board, list(chances))
    placed = [Point(clue, 0, 0)]
    for word in sorted(chances, key=lambda word: -chances[word]):
        placed.append(_place(word, radius(chances[word]), angles[word], placed))
    return placed[1:]


def _place(word: str, reach: float, bearing: float, placed: list[Point]) -> Point:
    """The nearest free spot, or else the least crowded."""
    crowding = {}
    for step, nudge in product(_STEPS_OUT, _NUDGES):
        spot = cmath.rect(reach + step, bearing + nudge)
        point = Point(word, spot.real, spot.imag)
        sticks_out = max(abs(point.x) + point.width / 2, abs(point.y) + LABEL_HEIGHT / 2) > 1
        crowding[point] = sum(map(point.overlaps, placed)) + sticks_out
        if not crowding[point]:
            return point
    return min(crowding, key=crowding.__getitem__)


def _angles(board: Board, words: list[str]) -> dict[str, float]:
    """Even steps round the circle, in the order of the cards' two principal directions."""
    lexicon = load_language(board.language).lexicon
    found = {word: lexicon.vector(board.card(word).meaning) for word in words}
    known = {word: vector for word, vector in found.items() if vector is not None}
    bearings = dict.fromkeys(words, 0.0)
    if len(known) > 2:
        vectors = np.array(list(known.values()))
        axes = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False).U
        bearings.update(zip(known, np.arctan2(axes[:, 1], axes[:, 0]), strict=True))
    order = sorted(words, key=bearings.__getitem__)
    return {word: math.tau * place / len(order) for place, word in enumerate(order)}
