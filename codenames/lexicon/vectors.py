"""Word vectors for the centroid method: a user's file, a fetched GloVe, or the lexicon's own."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np

from codenames.datafiles.fetch import downloads
from codenames.errors import InvalidInputError, UnavailableError, UnknownWordError
from codenames.language import ENGLISH, load_language, require_english
from codenames.lexicon.arrays import map_array
from codenames.lexicon.vectors_file import converted
from codenames.lexicon.words import Floats, unit
from codenames.text import quoted

LEXICON = "lexicon"
LEXICON_NOTE = (
    "This used the lexicon's vectors, not GloVe. To get GloVe, run: "
    "codenames fetch glove-wiki-gigaword-300"
)
# This many words give the spread of distances to two figures.
_SAMPLE = 400


class Metric(StrEnum):
    COSINE = "cosine"
    EUCLIDEAN = "euclidean"

    @classmethod
    def parse(cls, name: object) -> "Metric":
        try:
            return cls(str(name).strip().lower())
        except ValueError:
            message = f"{quoted(name)} is not a metric. Use cosine or euclidean."
            raise InvalidInputError(message) from None

    def points(self, vectors: Floats) -> Floats:
        """The vectors as they are averaged: for cosine, each word has the same weight."""
        return unit(vectors) if self is Metric.COSINE else vectors

    def distances(self, points: Floats, others: Floats, squares: Floats | None = None) -> Floats:
        """A row for each point, a column for each other. `squares` saves measuring the others."""
        squares = _squares(others) if squares is None else squares
        result: Floats
        if self is Metric.COSINE:
            result = 1 - unit(points) @ others.T / np.sqrt(np.maximum(squares, 1e-18))
        else:
            squared = _squares(points)[:, None] + squares - 2 * points @ others.T
            result = np.sqrt(np.maximum(squared, 0))
        return result


METRICS = tuple(metric.value for metric in Metric)


class Vectors(ABC):
    """Read-only, and safe to share between threads."""

    #: The name and a digest, for signatures.
    version: str
    #: What a player that uses them is built from.
    built_from: frozenset[str]
    words: Sequence[str]
    #: What the user should be told about these vectors.
    notes: tuple[str, ...] = ()

    def __init__(self, language: str) -> None:
        #: Its words are the clues, and its families say what a card inflects.
        self.lexicon = load_language(language).lexicon
        self.spread = cache(self._spread)

    @property
    @abstractmethod
    def matrix(self) -> Floats:
        """A row for each of `words`."""

    @property
    @abstractmethod
    def clues(self) -> tuple[Sequence[str], Floats]:
        """The lexicon's clue words that have a vector here, and those vectors."""

    @abstractmethod
    def vector(self, word: str) -> Floats | None:
        """The vector of a word or a phrase in any case, or None if it is unknown."""

    @cached_property
    def clue_squares(self) -> Floats:
        return _squares(self.clues[1])

    def require(self, meanings: dict[str, str]) -> Floats:
        """A row for each card's meaning. An unknown card is refused: it may be the assassin."""
        found = {card: self.vector(meaning) for card, meaning in meanings.items()}
        if unknown := [card for card, vector in found.items() if vector is None]:
            raise UnknownWordError({card: self.near(meanings[card]) for card in unknown})
        return np.array(list(found.values()), dtype=np.float32)

    def near(self, word: str) -> list[str]:
        return [near for near in self.lexicon.near(word) if self.vector(near) is not None]

    def _spread(self, metric: Metric) -> float:
        """The standard deviation of distances between words: a unit that suits any vectors."""
        rows = self.clues[1] if len(self.clues[1]) >= _SAMPLE else self.matrix
        sample = rows[:: max(1, len(rows) // _SAMPLE)]
        apart = metric.distances(sample, sample)[np.triu_indices(len(sample), 1)]
        return float(apart.std()) if apart.size and apart.std() else 1.0


class _LexiconVectors(Vectors):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.notes = (LEXICON_NOTE,) if language == ENGLISH else ()
        self.version = f"{LEXICON}-{self.lexicon.version}"
        self.built_from = self.lexicon.built_from
        self.words = self.lexicon.words

    @property
    def matrix(self) -> Floats:
        return self.lexicon.vectors(range(len(self.words)))

    @property
    def clues(self) -> tuple[Sequence[str], Floats]:
        return self.lexicon.clue_words, self.lexicon.clue_vectors

    def vector(self, word: str) -> Floats | None:
        return self.lexicon.vector(word)


class _FileVectors(Vectors):
    def __init__(self, name: str, folder: Path, language: str) -> None:
        super().__init__(language)
        about = json.loads((folder / "about.json").read_text("utf-8"))
        self.version = f"{name}-{about['digest']}"
        # The digest alone: one set of vectors may be saved under two names.
        self.built_from = frozenset({about["digest"]})
        self.words = (folder / "words.txt").read_text("utf-8").split("\n")
        self._rows = dict(zip(self.words, range(len(self.words)), strict=True))
        self._matrix: Floats = map_array(folder / "vectors.npy")

    @property
    def matrix(self) -> Floats:
        return self._matrix

    @cached_property
    def clues(self) -> tuple[Sequence[str], Floats]:
        rows = {word: self._row([word]) for word in self.lexicon.clue_words}
        known = {word: row for word, row in rows.items() if row is not None}
        return list(known), self._matrix[list(known.values())]

    def vector(self, word: str) -> Floats | None:
        for reading in self._readings(word):
            rows = [self._row([part, *self.lexicon.families.base_forms(part)]) for part in reading]
            if rows and None not in rows:
                mean: Floats = self._matrix[np.array(rows)].mean(axis=0)
                return mean
        return None

    def _row(self, forms: Iterable[str]) -> int | None:
        cases = (
            case for form in forms for case in (form.lower(), form.title(), form, form.upper())
        )
        return next((self._rows[case] for case in cases if case in self._rows), None)

    def _readings(self, word: str) -> Iterator[list[str]]:
        """A phrase's own entry if it has one, else its words. Run together, it is often junk."""
        yield ["_".join(word.split())]
        yield self.lexicon.families.tokens(word)
        yield [self.lexicon.families.key(word)]
        if (row := self.lexicon.row(word)) is not None:
            yield self.lexicon.words[row].split()


def load_vectors(source: str | Path | None = None, language: str = ENGLISH) -> Vectors:
    """Vectors from a file, a fetched name or "lexicon". It never downloads.

    By default they are the largest GloVe that has been fetched, or else the lexicon's. GloVe is
    English, and a file is taken to be in the language that is asked for.
    """
    gloves = {item.name: item for item in downloads() if item.name.startswith("glove")}
    if source is None:
        here = [item for item in gloves.values() if item.is_fetched and language == ENGLISH]
        source = max(here, key=lambda item: item.bytes).name if here else LEXICON
    if source == LEXICON:
        return _lexicon_vectors(language)
    if isinstance(source, str) and source in gloves:
        require_english(language, source, "a file of vectors in that language")
        if not gloves[source].is_fetched:
            raise UnavailableError(f"{source} is not here yet. Run: codenames fetch {source}")
        return _file_vectors(source, converted(gloves[source].path), language)
    path = Path(str(source))
    if not path.is_file():
        raise InvalidInputError(
            f"There is no file of vectors at {quoted(source, 200)}. Give a file, or one of: "
            f"{', '.join([*gloves, LEXICON])}."
        )
    return _file_vectors(path.name, converted(path), language)


_lexicon_vectors = cache(_LexiconVectors)
# A few at a time, since each holds an index of its whole vocabulary.
_file_vectors = lru_cache(maxsize=4)(_FileVectors)


def _squares(vectors: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->i", vectors, vectors)
    return squares
