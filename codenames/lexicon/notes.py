"""Typed notes: how a card and a clue relate, in words that can be said at the table.

They are model-written, with WordNet's for the words that those leave out. The forms of one word
(ANIMAL, ANIMALS) are one concept, and share their notes.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from codenames.lexicon.words import Lexicon, Rows


class Relation(IntEnum):
    """Each reads "the card … the clue". The values are stored."""

    NONE = 0
    KIND = 1
    #: As KIND, for a card that is a name.
    INSTANCE = 2
    EXAMPLE = 3
    IS = 4
    DESCRIBES = 5
    DOES = 6
    DONE_BY = 7
    HAS = 8
    PART = 9
    AT = 10
    HOME = 11
    FOR = 12
    USES = 13
    IN = 14
    FEATURES = 15
    SAME = 16
    OPPOSITE = 17
    PHRASE = 18
    WITH = 19
    SIBLING = 20


class Grade(IntEnum):
    """How readily a teammate accepts the link, from the least."""

    NONE = 0
    #: A guesser may pick the card, but would not accept it as a target.
    SIBLING = 1
    LOOSE = 2
    #: Solid, but not in the card's everyday sense.
    OTHER_SENSE = 3
    SURE = 4


#: A card's note on one concept. The weights, of `FULL_WEIGHT`, say how early the pair is listed in
#: the clue's line, in the card's line, in a line that has the two the other way round, and by
#: WordNet. `saying` is a line of sayings.txt, or 0.
NOTE = np.dtype(
    [
        ("concept", "<u4"),
        ("saying", "<u4"),
        ("relation", "u1"),
        ("grade", "u1"),
        ("by_clue", "u1"),
        ("by_card", "u1"),
        ("reversed", "u1"),
        ("wordnet", "u1"),
    ]
)
#: For each word: its concept's row, where that row's notes lie, how readily the word comes to mind
#: as a clue (1 to 3, or 0 if it heads no line), and whether the clues' lines considered it.
ENTRY = np.dtype(
    [("concept", "<u4"), ("start", "<u4"), ("count", "<u2"), ("salience", "u1"), ("in_deck", "?")]
)


@dataclass(frozen=True)
class Notes:
    """The notes of several cards. The last one is blank, and belongs to none of them."""

    table: NDArray[Any]
    #: For each note but the blank: the index of its card.
    owners: Rows
    card_count: int

    @classmethod
    def of_rows(cls, lexicon: Lexicon, rows: Rows) -> Self:
        """A row of -1 has no notes."""
        found = entries(lexicon, rows)
        counts = found["count"].astype(np.intp)
        owners = np.repeat(np.arange(len(rows)), counts)
        places = np.arange(len(owners)) + (found["start"] - (np.cumsum(counts) - counts))[owners]
        table = np.zeros(len(owners) + 1, dtype=NOTE)
        table[:-1] = all_notes(lexicon)[places]
        return cls(table, owners, len(rows))

    def places(self, concepts: NDArray[Any]) -> Rows:
        """By concept and card: the place of their note in `table`."""
        distinct, back = np.unique(concepts, return_inverse=True)
        listed = self.table["concept"][:-1]
        at = np.searchsorted(distinct, listed).clip(max=len(distinct) - 1)
        wanted = np.flatnonzero(distinct[at] == listed)
        places = np.full((len(distinct), self.card_count), -1)
        places[at[wanted], self.owners[wanted]] = wanted
        return places[back]

    def categories(self, card: int) -> set[int]:
        """The concepts that a card is surely a kind of."""
        own = self.table[:-1][self.owners == card]
        return set(own["concept"][is_category(own) & (own["grade"] == Grade.SURE)].tolist())


def all_notes(lexicon: Lexicon) -> NDArray[Any]:
    """Every `NOTE`, card by card. A lexicon of version 1 has none."""
    return lexicon.array("notes") if lexicon.has("notes") else np.zeros(0, dtype=NOTE)


def is_category(notes: NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each note says that the clue is the card's category."""
    relations = notes["relation"]
    return np.asarray((relations == Relation.KIND) | (relations == Relation.INSTANCE))


def entries(lexicon: Lexicon, rows: Rows) -> NDArray[Any]:
    """Each row's `ENTRY`. It is blank for -1, and in a lexicon of version 1."""
    found = np.zeros(len(rows), dtype=ENTRY)
    found["concept"] = len(lexicon.words)
    if lexicon.has("entries"):
        found[rows >= 0] = lexicon.array("entries")[rows[rows >= 0]]
    return found
