"""The evidence that a clue points at a card, for many clues and cards at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from codenames.lexicon.links import MAX_SENSES, PHRASE, Links, links_of
from codenames.lexicon.words import Floats, Lexicon, Rows, unit

FEATURES = (
    "cosine",
    "nearest of the card's links",
    "nearest of the clue's links",
    "listed under a sense",
    "phrase",
    "card has notes",
    "card's frequency",
)
ROUGH_FEATURES = ("cosine", "nearest sense", "linked", "card has notes")
#: How a clue fits all its targets, for `naturalness`.
FIT_FEATURES = (
    "weakest target",
    "weakest target's log-odds",
    "mean target",
    "mean target's log-odds",
    "strongest other card's log-odds",
    "cosine",
    "nearest of the cards' links",
    "nearest of the clue's links",
    "listed under a sense",
    "phrase",
)

# "Nearest" is a soft maximum of cosines with this temperature.
_SOFTNESS = 0.1


@dataclass(frozen=True)
class Words:
    """Words ready for comparing. A phrase that is not listed has the links of all its words."""

    vectors: Floats
    links: Links
    zipf: Floats
    #: Each word's row, or -1 for a phrase that is not listed.
    rows: Rows

    @classmethod
    def of_rows(cls, lexicon: Lexicon, rows: Rows) -> Self:
        return cls(lexicon.vectors(rows), links_of(lexicon, rows), lexicon.zipf[rows], rows)

    @classmethod
    def of_entries(cls, lexicon: Lexicon, entries: Sequence[Sequence[int]]) -> Self:
        """Words from what `Lexicon.resolve` gave for each. None may be empty."""
        parts = cls.of_rows(lexicon, np.concatenate(entries).astype(np.intp))
        sizes = np.array([len(entry) for entry in entries])
        firsts, links = np.cumsum(sizes) - sizes, parts.links
        owners = np.repeat(np.arange(len(entries)), sizes)[links.owners]
        return cls(
            unit(np.add.reduceat(parts.vectors, firsts)),
            Links(links.starts[firsts], owners, links.rows, links.weights, links.kinds),
            np.minimum.reduceat(parts.zipf, firsts),
            np.where(sizes == 1, parts.rows[firsts], -1),
        )

    @property
    def has_notes(self) -> Floats:
        noted = np.logical_or.reduceat(self.links.kinds < MAX_SENSES, self.links.starts)
        return np.asarray(noted, dtype=np.float32)


def evidence(lexicon: Lexicon, clues: Words, cards: Words) -> Floats:
    """`FEATURES`, by clue and card."""
    forward, backward = _direct(cards.links, clues.rows), _direct(clues.links, cards.rows)
    features = (
        clues.vectors @ cards.vectors.T,
        _nearest_link(lexicon, cards.links, clues.vectors).T,
        _nearest_link(lexicon, clues.links, cards.vectors),
        *np.sqrt(np.maximum(forward.transpose(0, 2, 1), backward)),
        cards.has_notes,
        cards.zipf - 4,
    )
    return np.stack(np.broadcast_arrays(*features), axis=-1)


def is_listed(features: Floats) -> NDArray[np.bool_]:
    """Whether either word lists the other, under a sense or as a phrase."""
    return np.asarray(
        features[..., FEATURES.index("listed under a sense")]
        + features[..., FEATURES.index("phrase")]
        > 0
    )


def rough_evidence(lexicon: Lexicon, cards: Words) -> list[Floats]:
    """`ROUGH_FEATURES` by card and clue, for every clue word: cheap, to pick a shortlist."""
    links, count = cards.links, len(cards.vectors)
    noted = links.kinds < MAX_SENSES
    senses, members = np.unique(
        links.owners[noted] * MAX_SENSES + links.kinds[noted], return_inverse=True
    )
    shares = np.zeros((len(senses), len(members)), dtype=np.float32)
    shares[members, np.arange(len(members))] = links.weights[noted]
    centres = unit(shares @ lexicon.vectors(links.rows[noted]))
    cosines = np.vstack([cards.vectors, centres]) @ lexicon.clue_vectors.T
    nearest = cosines[:count].copy()
    for card, sense in zip(senses // MAX_SENSES, cosines[count:], strict=True):
        np.maximum(nearest[card], sense, out=nearest[card])
    linked = np.zeros_like(nearest)
    usable = links.rows < lexicon.clue_count
    linked[links.owners[usable], links.rows[usable]] = np.sqrt(links.weights[usable])
    return [cosines[:count], nearest, linked, cards.has_notes[:, None]]


def _nearest_link(lexicon: Lexicon, links: Links, vectors: Floats) -> Floats:
    """How near each vector comes to any link of each word. One near sense is enough."""
    rows, places = np.unique(links.rows, return_inverse=True)
    closeness = np.exp(lexicon.vectors(rows) @ (vectors.T / np.float32(_SOFTNESS)))
    weighted = closeness[places]
    weighted *= links.weights[:, None]
    totals = np.add.reduceat(weighted, links.starts)
    mean = totals / np.add.reduceat(links.weights, links.starts)[:, None]
    return np.asarray(_SOFTNESS * np.log(mean), dtype=np.float32)


def _direct(links: Links, rows: Rows) -> Floats:
    """The weight of each word's link to each row: under a sense, and as a phrase."""
    weights = np.zeros((2, len(links.starts), len(rows)), dtype=np.float32)
    wanted = np.flatnonzero((links.kinds <= PHRASE) & np.isin(links.rows, rows))
    found, columns = np.nonzero(links.rows[wanted, None] == rows)
    found = wanted[found]
    layers = (links.kinds[found] == PHRASE).astype(np.intp)
    weights[layers, links.owners[found], columns] = links.weights[found]
    return weights
