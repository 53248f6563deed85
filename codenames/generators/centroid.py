"""For each subset of our cards, the word nearest its centroid that keeps clear of the others."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from codenames.association.reasons import explain
from codenames.card import Role
from codenames.clue import Suggestion
from codenames.errors import InvalidInputError
from codenames.generators import ClueRequest, Generator
from codenames.generators.aim import Aim, safe_first
from codenames.language import load_language
from codenames.lexicon import Lexicon, load_lexicon
from codenames.lexicon.vectors import METRICS, Metric, Vectors, load_vectors
from codenames.player import About
from codenames.signature import signature

#: How much farther from the clue than its farthest target a card must be, in `Vectors.spread`.
#: The more a wrong pick costs, the wider the margin.
MARGINS = {Role.NEUTRAL: 0.5, Role.RED: 0.75, Role.BLUE: 0.75, Role.ASSASSIN: 1.25}
#: Margins alone pass a word that fits no card. So it must be among this many nearest each target.
NEIGHBOURS = 100
# Subsets double with each card. A larger team than any in the box is cut to its closest-knit.
_MOST_CARDS = 12


@dataclass(frozen=True)
class _Standard:
    margins: Mapping[Role, float]
    neighbours: int | None
    note: str = ""


# Each is tried only if those before it give no clue at all.
_STANDARDS = (
    _Standard(MARGINS, NEIGHBOURS),
    _Standard(MARGINS, None, "No word close to each card keeps the margins, so this one is loose."),
    _Standard(
        {Role.ASSASSIN: MARGINS[Role.ASSASSIN]},
        None,
        "No word keeps every margin. This one keeps only the assassin's.",
    ),
    _Standard({}, None, "No word keeps the margins, not even the assassin's. This one is risky."),
)


@dataclass(frozen=True)
class _Find:
    #: A row of the clue words, and places in `Aim.wanted`.
    word: int
    cards: tuple[int, ...]
    distance: float


class CentroidGenerator(Generator):
    """`vectors` is a file, a fetched name or "lexicon". `metric` is cosine or euclidean."""

    about = About("The word nearest to the middle of the cards' word vectors.", {"metric": METRICS})

    def __init__(self, vectors: str | Path | None = None, metric: str = "cosine") -> None:
        self._metric = Metric.parse(metric)
        self._source, self._vectors = vectors, load_vectors(vectors)
        # Whatever the vectors, the lexicon's risk figures put the safe clues first.
        self.built_from = self._vectors.built_from | Lexicon.built_from

    @property
    def signature(self) -> str:
        return signature(
            "centroid",
            vectors=self._vectors.version,
            metric=self._metric,
            lexicon=load_lexicon().version,
        )

    def in_language(self, language: str) -> Self:
        player = copy(self)
        if language != self._vectors.lexicon.language:
            player._vectors = load_vectors(self._source, language)
        return player

    def can_read(self, word: str) -> bool:
        return self._vectors.vector(word) is not None

    def reads_in_parts(self, phrase: str) -> bool:
        return self._vectors.lexicon.in_parts(phrase)

    def propose(self, request: ClueRequest) -> Iterator[Suggestion]:
        aim, vectors = Aim.of(request), self._vectors
        return safe_first(centroid_clues(aim, vectors, self._metric, vectors.notes))


def centroid_clues(
    aim: Aim, vectors: Vectors, metric: Metric, notes: tuple[str, ...]
) -> Iterator[Suggestion]:
    """Yield the words nearest the wanted cards' centroids, the safest standard's first."""
    search = _CentroidSearch(vectors, metric, aim)
    for standard in _STANDARDS:
        found = False
        for find in search.finds(standard):
            cards = [aim.wanted[place] for place in find.cards]
            word, reason = search.words[find.word], search.reason(find)
            suggestion = aim.suggestion(word, cards, reason, *notes, *filter(None, [standard.note]))
            if aim.request.accepts(suggestion):
                found = True
                yield replace(
                    suggestion, reason=f"{explain(suggestion.links)} {suggestion.reason}".strip()
                )
        if found:
            return


class _CentroidSearch:
    """One board's search.

    One matrix product gives every card's distance from every word, which settles the margins. One
    more for each size of subset gives every centroid's distance from the words that are left.
    """

    def __init__(self, vectors: Vectors, metric: Metric, aim: Aim) -> None:
        self.words, self._matrix = vectors.clues
        if not self.words:
            name = load_language(aim.request.board.language).name
            raise InvalidInputError(f"These vectors hold no {name} word that could be a clue.")
        self._offered: list[str] = []
        self._allows = cache(aim.request.allows)
        self._aim, self._metric, self._spread = aim, metric, vectors.spread(metric)
        cards = {card.word: card.meaning for card in (*aim.wanted, *aim.shunned)}
        points = metric.points(vectors.require(cards))
        distances = metric.distances(points, self._matrix, vectors.clue_squares)
        self._points = points[: len(aim.wanted)]
        self._to_wanted, self._to_shunned = np.split(distances, [len(aim.wanted)])

    def finds(self, standard: _Standard) -> Iterator[_Find]:
        """Each subset's nearest allowed word, the largest subsets first; then each one's next."""
        fits, pool = self._fits(standard), self._pool()
        # A loose clue is for one card, unless more were asked for.
        largest = len(pool) if standard.neighbours else 1
        sizes = [self._aim.size] if self._aim.size else range(largest, 0, -1)
        while True:
            before = len(self._offered)
            for size in sizes:
                for find in sorted(self._nearest(pool, size, fits), key=self._weakest_link):
                    if self._is_new(self.words[find.word]):
                        self._offered.append(self.words[find.word])
                        yield find
            if len(self._offered) == before:
                return

    def reason(self, find: _Find) -> str:
        cards = [self._aim.wanted[place].word for place in find.cards]
        centre = f"the centroid of {', '.join(cards)}" if len(cards) > 1 else cards[0]
        reason = f"At {self._metric} distance {find.distance:.2f} from {centre}."
        if not self._aim.shunned:
            return reason
        others = self._to_shunned[:, find.word]
        nearest = self._aim.shunned[others.argmin()]
        return (
            f"{reason} The farthest card meant is at {self._weakest_link(find):.2f}, and the "
            f"nearest to avoid, {nearest.word}, at {others.min():.2f}."
        )

    def _fits(self, standard: _Standard) -> NDArray[np.bool_]:
        """For each wanted card and each word, whether the word may be a clue for that card."""
        margins = np.array(
            [standard.margins.get(card.role, -np.inf) for card in self._aim.shunned], np.float32
        )
        limit = (self._to_shunned - self._spread * margins[:, None]).min(axis=0, initial=np.inf)
        fits: NDArray[np.bool_] = self._to_wanted <= limit
        if standard.neighbours and standard.neighbours < len(self.words):
            edge = np.partition(self._to_wanted, standard.neighbours)[:, [standard.neighbours]]
            fits &= self._to_wanted < edge
        return fits

    def _pool(self) -> list[int]:
        """The wanted cards whose subsets are searched."""
        apart = np.sort(self._metric.distances(self._points, self._points))[:, :3].sum(axis=1)
        return sorted(np.argsort(apart)[: max(_MOST_CARDS, self._aim.size or 0)].tolist())

    def _nearest(self, pool: list[int], size: int, fits: NDArray[np.bool_]) -> Iterator[_Find]:
        """For each subset of this size that has one, the nearest new, allowed word that fits."""
        rows = np.flatnonzero(fits[pool].sum(axis=0) >= size)
        if not rows.size:
            return
        subsets = np.array(list(combinations(pool, size)))
        distances = self._metric.distances(self._points[subsets].mean(axis=1), self._matrix[rows])
        distances[~fits[:, rows][subsets].all(axis=1)] = np.inf
        for subset, left in zip(subsets.tolist(), distances, strict=True):
            while left[column := left.argmin()] < np.inf:
                word = self.words[rows[column]]
                if self._is_new(word) and self._allows(word):
                    yield _Find(int(rows[column]), tuple(subset), float(left[column]))
                    break
                left[column] = np.inf

    def _weakest_link(self, find: _Find) -> float:
        return float(self._to_wanted[list(find.cards), find.word].max())

    def _is_new(self, word: str) -> bool:
        return not any(self._aim.request.same_family(word, other) for other in self._offered)
