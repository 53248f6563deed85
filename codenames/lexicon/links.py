"""The words that each entry is directly linked to, sense by sense."""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from codenames.lexicon.words import Floats, Lexicon, Rows

# A link's kind is the number of its sense, below MAX_SENSES, or one of the others.
MAX_SENSES: Final = 8
#: The two words make a phrase or a name.
PHRASE: Final = 8
#: WordNet relates them, or uses one to define the other.
DICTIONARY: Final = 9
#: The other word lists this one under one of its senses.
LISTED_BY: Final = 10
#: A typed note pairs the two.
NOTED: Final = 11

LINK = np.dtype([("row", "<u4"), ("weight", "u1"), ("kind", "u1")])
FULL_WEIGHT = 255


@dataclass(frozen=True)
class Links:
    """The links of several entries, one entry's after another's. Each one's first is to itself."""

    #: Where each entry's links start.
    starts: Rows
    #: For each link: the index of the entry that has it, then the row that it leads to.
    owners: Rows
    rows: Rows
    weights: Floats
    kinds: NDArray[np.uint8]


def links_of(lexicon: Lexicon, rows: Rows) -> Links:
    bounds = lexicon.array("link_starts")
    counts = (bounds[rows + 1] - bounds[rows]).astype(np.intp)
    starts = np.cumsum(counts) - counts
    owners = np.repeat(np.arange(len(rows)), counts)
    links = lexicon.array("links")[np.arange(len(owners)) + (bounds[rows] - starts)[owners]]
    weights = links["weight"] / np.float32(FULL_WEIGHT)
    return Links(starts, owners, links["row"].astype(np.intp), weights, links["kind"])
