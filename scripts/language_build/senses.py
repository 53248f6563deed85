"""A vector for each sense of a glossed word, rid of the senses that only the English word has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np

from codenames.lexicon.links import MAX_SENSES, links_of
from codenames.lexicon.words import Floats, Lexicon, unit
from codenames.text import listed_words

from .glosses import Entry, Sense, written_lines

# By place in its list.
SENSE_WEIGHTS = (1.0, 0.6, 0.45, 0.35)
_GLOSS_WEIGHTS = (1.0, 0.6, 0.45)
_HINTS_WEIGHT = 0.22
# An English sense is not meant if it fits less than this share as well as the best one does,
# and is no nearer to that one than this.
_MEANT_SHARE, _ONE_SENSE = 0.5, 0.38
# A homonym's meanings are unrelated, so a second is meant only if it fits nearly as well. The
# word's vector may hold little of the one that is meant, so this much of that one is added.
_HOMONYM_SHARE, _HOMONYM_GAIN = 0.7, 0.4
# A group's middle is blunter than the sense that it stands for, so more than its share is taken.
_OVERSHOOT = 1.2
# A second gloss this near the first is another name for the thing, and has notes that hold for it.
_SYNONYM = 0.5


@dataclass(frozen=True)
class PlacedSense:
    #: The word's row in the pack, and the sense's place in its line.
    row: int
    rank: int
    vector: Floats
    #: The English entries that say it, the best first, and those that it brings to mind.
    english: tuple[int, ...]
    hints: tuple[int, ...]
    #: Whether one of those entries has a sense that this one lacks.
    is_narrower: bool
    #: Whether its best gloss has an unrelated meaning too.
    is_homonym: bool


def place_senses(english: Lexicon, entries: Sequence[Entry]) -> list[PlacedSense]:
    """Every sense that has a known gloss or hint, word by word."""
    placed = (
        _place(english, sense, row, rank)
        for row, entry in enumerate(entries)
        for rank, sense in enumerate(entry.senses[: len(SENSE_WEIGHTS)])
    )
    return [sense for sense in placed if sense]


def word_vectors(senses: Sequence[PlacedSense], count: int) -> Floats:
    vectors = np.zeros((count, len(senses[0].vector)), dtype=np.float32)
    for sense in senses:
        vectors[sense.row] += SENSE_WEIGHTS[sense.rank] * sense.vector
    return unit(vectors)


def _place(english: Lexicon, sense: Sense, row: int, rank: int) -> PlacedSense | None:
    hints = [rows for rows in map(english.resolve, sense.hints) if rows]
    glosses = [rows for rows in map(english.resolve, sense.glosses) if rows][: len(_GLOSS_WEIGHTS)]
    if not glosses + hints:
        return None
    vectors = np.array([unit(english.vectors(rows).sum(axis=0)) for rows in glosses + hints])
    weights = [
        *_GLOSS_WEIGHTS[: len(glosses)],
        *[_HINTS_WEIGHT / len(hints or [0]) ** 0.5] * len(hints),
    ]
    narrowed = [
        _narrowed(english, rows, own, np.delete(vectors, place, axis=0).sum(axis=0))
        for place, (rows, own) in enumerate(zip(glosses + hints, vectors, strict=True))
    ]
    meant = [own if new is None else new for own, new in zip(vectors, narrowed, strict=True)]
    vector = unit(np.array(weights) @ np.array(meant))
    is_narrower = any(new is not None for new in narrowed[: len(glosses)])
    names = (
        rows[0]
        for rows, own in zip(glosses, vectors, strict=False)
        if len(rows) == 1 and own @ vectors[0] > _SYNONYM
    )
    whole_hints = tuple(rows[0] for rows in hints if len(rows) == 1)
    is_homonym = bool(glosses) and glosses[0][0] in _homonyms(english)
    return PlacedSense(row, rank, vector, tuple(names), whole_hints, is_narrower, is_homonym)


def _narrowed(english: Lexicon, rows: list[int], vector: Floats, context: Floats) -> Floats | None:
    """An English word's vector in only the senses that suit the context, or None if all do."""
    if len(rows) > 1 or not context.any():
        return None
    if meanings := _homonyms(english).get(rows[0]):
        return _one_meaning(vector, meanings, context)
    groups = _sense_groups(english, rows[0])
    if len(groups) < 2:
        return None
    fits = groups @ context
    is_meant = (fits >= _MEANT_SHARE * fits.max()) | (groups @ groups[fits.argmax()] > _ONE_SENSE)
    if is_meant.all():
        return None
    meant, others = unit(groups[is_meant].sum(axis=0)), groups[~is_meant]
    # Only what sets those senses apart is taken out, so what they share with this one stays.
    return _without(vector, unit(others - np.outer(others @ meant, meant)), _OVERSHOOT)


def _one_meaning(vector: Floats, meanings: list[Floats], context: Floats) -> Floats | None:
    middles = unit(np.array([words.sum(axis=0) for words in meanings]))
    fits = middles @ context
    is_meant = fits >= min(fits.max(), _HOMONYM_SHARE * fits.max())
    if is_meant.all():
        return None
    meant = unit(middles[is_meant].sum(axis=0))
    others = np.vstack([middles[~is_meant], *compress(meanings, ~is_meant)])
    return _without(vector + _HOMONYM_GAIN * meant, others, 1)


def _without(vector: Floats, others: Floats, share: float) -> Floats:
    for other in others:
        vector = vector - share * max(float(vector @ other), 0) * other
    return unit(vector)


@cache
def _homonyms(english: Lexicon) -> dict[int | None, list[Floats]]:
    """By a homonym's row, the vectors of each meaning's words."""

    def vectors(meaning: str) -> Floats:
        return english.vectors([x for word in listed_words(meaning) for x in english.resolve(word)])

    lines = (x.split(":") for x in written_lines(Path(__file__).with_name("homonyms.txt")))
    return {english.row(word): [*map(vectors, rest.split("|"))] for word, rest in lines}


def _sense_groups(english: Lexicon, row: int) -> Floats:
    """For each sense that the entry's links are listed under, the middle of those words."""
    links = links_of(english, np.array([row]))
    kinds = np.unique(links.kinds[links.kinds < MAX_SENSES])
    members = (links.kinds == kinds[:, None]) * np.sqrt(links.weights)
    return unit(members @ english.vectors(links.rows))
