"""A vector for each sense of a glossed word, rid of the senses that only the English word has."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from codenames.lexicon.links import MAX_SENSES, links_of
from codenames.lexicon.words import Floats, Lexicon, unit

from .glosses import Entry, Sense

# By place in its list.
SENSE_WEIGHTS = (1.0, 0.75, 0.55, 0.4)
_GLOSS_WEIGHTS = (1.0, 0.5, 0.35)
_HINTS_WEIGHT = 0.45
# An English sense is not meant if it fits less than this share as well as the best one does.
_MEANT_SHARE = 0.5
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
    meant, unmeant = [], []
    for place, rows in enumerate(glosses):
        context = np.delete(vectors, place, axis=0)
        if len(rows) == 1 and len(context):
            groups = _sense_groups(english, rows[0])
            fits = groups @ unit(context.sum(axis=0))
            is_meant = fits >= _MEANT_SHARE * fits.max(initial=0)
            meant += list(groups[is_meant])
            unmeant += list(groups[~is_meant])
    vector = unit(np.array(weights) @ vectors)
    for group in unmeant if meant else ():
        # Only what sets that sense apart is taken out, so what the two share stays.
        kept = unit(np.sum(meant, axis=0))
        apart = unit(group - (group @ kept) * kept)
        vector = unit(vector - max(vector @ apart, 0) * apart)
    names = (
        rows[0]
        for rows, own in zip(glosses, vectors, strict=False)
        if len(rows) == 1 and own @ vectors[0] > _SYNONYM
    )
    whole_hints = tuple(rows[0] for rows in hints if len(rows) == 1)
    return PlacedSense(row, rank, vector, tuple(names), whole_hints, bool(unmeant))


def _sense_groups(english: Lexicon, row: int) -> Floats:
    """For each sense that the entry's links are listed under, the middle of those words."""
    links = links_of(english, np.array([row]))
    kinds = np.unique(links.kinds[links.kinds < MAX_SENSES])
    members = (links.kinds == kinds[:, None]) * np.sqrt(links.weights)
    return unit(members @ english.vectors(links.rows))
