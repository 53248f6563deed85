"""The words nearest to the centroid of some others."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from codenames.card import Face
from codenames.errors import InvalidInputError
from codenames.lexicon.vectors import Metric, Vectors
from codenames.lexicon.words import Floats
from codenames.text import fold


@dataclass(frozen=True)
class Neighbour:
    word: str
    distance: float


class Centroid:
    def __init__(self, vectors: Vectors, metric: Metric, words: Sequence[str]) -> None:
        if not words:
            raise InvalidInputError("A centroid needs at least one word.")
        self._vectors, self._metric = vectors, metric
        self._inputs = {fold(Face.parse(word).meaning) for word in words}
        self._point = metric.points(self._rows(words)).mean(axis=0, keepdims=True)

    def nearest(self, top: int, *, clues_only: bool = False) -> list[Neighbour]:
        """The nearest of all tokens, junk included, or of the clue words. Inputs are left out."""
        vectors = self._vectors
        words, matrix = vectors.clues if clues_only else (vectors.words, vectors.matrix)
        distances = self._metric.distances(self._point, matrix)[0]
        rows = (row for row in np.argsort(distances) if fold(words[row]) not in self._inputs)
        return [Neighbour(words[row], float(distances[row])) for row in islice(rows, top)]

    def distances(self, words: Sequence[str]) -> list[Neighbour]:
        """How far each of these words is, the nearest first."""
        distances = self._metric.distances(self._point, self._rows(words))[0]
        found = map(Neighbour, dict.fromkeys(words), distances.tolist())
        return sorted(found, key=lambda neighbour: neighbour.distance)

    def _rows(self, words: Sequence[str]) -> Floats:
        return self._vectors.require({word: Face.parse(word).meaning for word in words})
