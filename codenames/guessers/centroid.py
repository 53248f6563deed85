"""Pick the cards whose vectors are nearest the clue's."""

from copy import copy
from pathlib import Path
from typing import Self

import numpy as np

from codenames.guessers import Guesser, GuessRequest, Weights
from codenames.lexicon.vectors import METRICS, Metric, load_vectors
from codenames.player import About
from codenames.signature import signature

# The log-odds that a card gains for being one `Vectors.spread` nearer the clue. Round figures
# near 1 suit people's first picks in recorded games best, with GloVe or the lexicon.
_SHARPNESS = 1.0


class CentroidGuesser(Guesser):
    about = About("The cards whose word vectors are nearest to the clue's.", {"metric": METRICS})

    def __init__(self, vectors: str | Path | None = None, metric: str = "cosine") -> None:
        self._metric = Metric.parse(metric)
        self._source, self._vectors = vectors, load_vectors(vectors)
        self.built_from = self._vectors.built_from

    @property
    def signature(self) -> str:
        return signature("centroid", vectors=self._vectors.version, metric=self._metric)

    def in_language(self, language: str) -> Self:
        player = copy(self)
        if language != self._vectors.lexicon.language:
            player._vectors = load_vectors(self._source, language)
        return player

    def weigh(self, request: GuessRequest) -> Weights:
        cards = request.view.open_cards
        found = {card.word: self._vectors.vector(card.meaning) for card in cards}
        known = {word: vector for word, vector in found.items() if vector is not None}
        unknown = found.keys() - known.keys()
        clue = self._vectors.vector(request.clue)
        if clue is None or not known:
            return Weights([0.0] * len(cards), unknown, clue is None)
        distances = self._metric.distances(clue[None], np.array(list(known.values())))[0]
        scores = -_SHARPNESS * distances / self._vectors.spread(self._metric)
        by_word = dict(zip(known, scores.tolist(), strict=True))
        # Most cards have nothing to do with a clue, so an unknown one is taken to be like most.
        typical = float(np.median(scores))
        return Weights([by_word.get(card.word, typical) for card in cards], unknown)
