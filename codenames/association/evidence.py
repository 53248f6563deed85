"""The evidence that a clue points at a card, for many clues and cards at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from codenames.lexicon.links import FULL_WEIGHT, MAX_SENSES, PHRASE, Links, links_of
from codenames.lexicon.notes import Grade, Notes, Relation, entries, is_category
from codenames.lexicon.words import Floats, Lexicon, Rows, unit

#: What the vectors and the untyped links say of a pair.
PAIR_FEATURES = (
    "cosine",
    "nearest of the card's links",
    "nearest of the clue's links",
    "listed under a sense",
    "phrase",
)
#: What its typed note says.
NOTE_FEATURES = (
    "sure",
    "in another sense",
    "loose",
    "sibling",
    "in the clue's line",
    "in the card's line",
    "the other way round",
    "in WordNet",
    "category",
    "said as a phrase",
)
LINK_FEATURES = (*PAIR_FEATURES, *NOTE_FEATURES)
FEATURES = (*LINK_FEATURES, "left out of the clue's line", "card has notes", "card's frequency")
#: How a clue fits all its targets, for `naturalness`. The link features are means over them.
FIT_FEATURES = (
    "weakest target",
    "weakest target's log-odds",
    "mean target",
    "mean target's log-odds",
    "strongest other card's log-odds",
    "every target has a note",
    *LINK_FEATURES,
)
ROUGH_FEATURES = ("cosine", "linked", "noted")

# "Nearest" is a soft maximum of cosines with this temperature.
_SOFTNESS = np.float32(0.1)
# Above this cosine, a pair that the notes leave out is as likely to be their oversight.
_CLOSE = 0.27


@dataclass(frozen=True)
class Words:
    """Words ready for comparing. A phrase that is not listed has the links of all its words."""

    lexicon: Lexicon
    vectors: Floats
    links: Links
    zipf: Floats
    #: Each word's row, or -1 for a phrase that is not listed.
    rows: Rows
    notes: Notes

    @classmethod
    def of_rows(cls, lexicon: Lexicon, rows: Rows) -> Self:
        """Words as clues, which need no notes: those are kept with the cards."""
        vectors, links = lexicon.vectors(rows), links_of(lexicon, rows)
        return cls(
            lexicon, vectors, links, lexicon.zipf[rows], rows, Notes.of_rows(lexicon, rows[:0])
        )

    @classmethod
    def of_entries(cls, lexicon: Lexicon, entries: Sequence[Sequence[int]]) -> Self:
        """Words from what `Lexicon.resolve` gave for each. None may be empty."""
        parts = cls.of_rows(lexicon, np.concatenate(entries).astype(np.intp))
        sizes = np.array([len(entry) for entry in entries])
        firsts, links = np.cumsum(sizes) - sizes, parts.links
        owners = np.repeat(np.arange(len(entries)), sizes)[links.owners]
        rows = np.where(sizes == 1, parts.rows[firsts], -1)
        return cls(
            lexicon,
            unit(np.add.reduceat(parts.vectors, firsts)),
            Links(links.starts[firsts], owners, links.rows, links.weights, links.kinds),
            np.minimum.reduceat(parts.zipf, firsts),
            rows,
            Notes.of_rows(lexicon, rows),
        )

    @classmethod
    def of(cls, lexicon: Lexicon, words: Sequence[str]) -> Self:
        """The lexicon must know them all."""
        return cls.of_entries(lexicon, [lexicon.resolve(word) for word in words])

    @cached_property
    def entries(self) -> NDArray[Any]:
        return entries(self.lexicon, self.rows)

    @cached_property
    def note_features(self) -> Floats:
        """`NOTE_FEATURES` for each of `notes`."""
        table = self.notes.table
        grades = (Grade.SURE, Grade.OTHER_SENSE, Grade.LOOSE, Grade.SIBLING)
        sources = ("by_clue", "by_card", "reversed", "wordnet")
        columns = (
            *(table["grade"] == grade for grade in grades),
            *(table[source] / np.float32(FULL_WEIGHT) for source in sources),
            is_category(table),
            table["relation"] == Relation.PHRASE,
        )
        return np.stack(columns, axis=-1, dtype=np.float32)

    @property
    def has_notes(self) -> Floats:
        noted = np.logical_or.reduceat(self.links.kinds < MAX_SENSES, self.links.starts)
        return np.asarray(noted, dtype=np.float32)


@dataclass(frozen=True)
class LinkEvidence:
    """Both arrays are by clue and card."""

    #: `FEATURES`.
    features: Floats
    #: The pair's typed note, which may be blank.
    notes: NDArray[Any]
    #: `Lexicon.least_cosines`.
    least_cosines: tuple[float, ...]

    def __getitem__(self, feature: str) -> Floats:
        return self.features[..., FEATURES.index(feature)]

    @property
    def is_no_link(self) -> NDArray[np.bool_]:
        """The notes call the card a sibling, or had nothing to say of a pair that is not close."""
        grades, left_out = self.notes["grade"], self["left out of the clue's line"] > 0
        empty = (grades == Grade.NONE) & left_out & (self["cosine"] < _CLOSE)
        too_far = self["cosine"] < np.array(self.least_cosines)[grades]
        return np.asarray((grades == Grade.SIBLING) | empty | too_far)


def evidence(clues: Words, cards: Words, cosines: Floats | None = None) -> LinkEvidence:
    """`cosines`, by card and clue word, saves work if the caller has them."""
    places = cards.notes.places(clues.entries["concept"])
    notes = cards.notes.table[places]
    considered = (clues.entries["salience"] > 0)[:, None] & cards.entries["in_deck"]
    forward, backward = _direct(cards.links, clues.rows), _direct(clues.links, cards.rows)
    columns = (
        clues.vectors @ cards.vectors.T,
        _nearest_link(cards, clues.vectors).T,
        _nearest_link(clues, cards.vectors, cosines),
        *np.sqrt(np.maximum(forward.transpose(0, 2, 1), backward)),
        *np.moveaxis(cards.note_features[places], -1, 0),
        considered & (notes["by_clue"] == 0),
        cards.has_notes,
        cards.zipf - 4,
    )
    features = np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)
    return LinkEvidence(features, notes, cards.lexicon.least_cosines)


def rough_evidence(cards: Words, concepts: NDArray[Any], note_weights: Floats) -> list[Floats]:
    """`ROUGH_FEATURES` by card and clue, for every clue word: cheap, to pick a shortlist."""
    lexicon, links, notes = cards.lexicon, cards.links, cards.notes
    cosines = cards.vectors @ lexicon.clue_vectors.T
    linked = np.zeros_like(cosines)
    usable = links.rows < lexicon.clue_count
    linked[links.owners[usable], links.rows[usable]] = np.sqrt(links.weights[usable])
    return [cosines, linked, (cards.note_features @ note_weights)[notes.places(concepts).T]]


def _nearest_link(words: Words, vectors: Floats, cosines: Floats | None = None) -> Floats:
    """How near each vector comes to any link of each word. One near sense is enough."""
    links = words.links
    rows, places = np.unique(links.rows, return_inverse=True)
    known = 0 if cosines is None else int(np.searchsorted(rows, cosines.shape[1]))
    near = words.lexicon.vectors(rows[known:]) @ vectors.T
    if cosines is not None:
        near = np.vstack([cosines.T[rows[:known]], near])
    weighted = np.exp(near / _SOFTNESS)[places]
    weighted *= links.weights[:, None]
    totals = np.add.reduceat(weighted, links.starts)
    mean = totals / np.add.reduceat(links.weights, links.starts)[:, None]
    return np.asarray(_SOFTNESS * np.log(mean), dtype=np.float32)


def _direct(links: Links, rows: Rows) -> Floats:
    """The weight of each word's link to each row: under a sense, and as a phrase."""
    weights = np.zeros((2, len(links.starts), len(rows)), dtype=np.float32)
    wanted = np.flatnonzero((links.kinds <= PHRASE) & np.isin(links.rows, rows, kind="table"))
    found, columns = np.nonzero(links.rows[wanted, None] == rows)
    found = wanted[found]
    layers = (links.kinds[found] == PHRASE).astype(np.intp)
    weights[layers, links.owners[found], columns] = links.weights[found]
    return weights
