"""Choose each word's direct links. The norms are never among them: they do not ship."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from tqdm import trange

from codenames.lexicon.families import base_forms
from codenames.lexicon.links import (
    DICTIONARY,
    FULL_WEIGHT,
    LINK,
    LISTED_BY,
    MAX_SENSES,
    NOTED,
    PHRASE,
)
from codenames.text import spelling

from .relations import Relations, note_weight
from .sources import Sources

_Link = tuple[int, float, int]

# How many links of each kind a word keeps, and their weight beside those of its own note.
_PHRASES, _PHRASE_WEIGHT = 10, 0.5
_DICTIONARY, _DICTIONARY_WEIGHT = 10, 0.3
_LISTED_BY, _LISTED_WEIGHT = 10, 0.4
_NOTED, _NOTED_WEIGHT = 16, 0.6
# A link this weak changes nothing.
_WEAKEST = 0.03


def choose_links(
    sources: Sources, words: Sequence[str], relations: Relations
) -> tuple[NDArray[np.int32], NDArray[Any]]:
    """Where each word's links start, and all the links."""
    rows = {spelling(word): row for row, word in enumerate(words)}
    notes = {spelling(card): note for card, note in sources.notes.items()}
    others = (
        (relations.phrases.maximum(relations.phrases.T) * _PHRASE_WEIGHT, _PHRASES, PHRASE),
        (relations.typed.maximum(relations.typed.T * 0.7) * _NOTED_WEIGHT, _NOTED, NOTED),
        (relations.notes.T.tocsr() * _LISTED_WEIGHT, _LISTED_BY, LISTED_BY),
        (
            relations.related.maximum(relations.defined * 0.6) * _DICTIONARY_WEIGHT,
            _DICTIONARY,
            DICTIONARY,
        ),
    )

    def candidates(row: int) -> Iterator[_Link]:
        note = notes.get(spelling(words[row]))
        for index, sense in enumerate(note.senses[:MAX_SENSES] if note else ()):
            known = [rows[word] for word in sense if word in rows]
            yield from ((other, note_weight(index, i), index) for i, other in enumerate(known))
        for matrix, count, kind in others:
            yield from _strongest(matrix, row, count, kind)

    starts, links = [0], []
    for row in trange(len(words), desc="Links"):
        # A plural that has no note of its own borrows from its singular.
        word = words[row]
        bases = [rows[base] for base in base_forms(word) if base in rows and word not in notes]
        own = {row: (row, 1.0, DICTIONARY)}
        for source in (*bases[:1], row):
            for link in candidates(source):
                if link[1] >= _WEAKEST:
                    own.setdefault(link[0], link)
        links += [
            (other, round(weight * FULL_WEIGHT), kind) for other, weight, kind in own.values()
        ]
        starts.append(len(links))
    return np.array(starts, dtype=np.int32), np.array(links, dtype=LINK)


def _strongest(matrix: sparse.csr_array, row: int, count: int, kind: int) -> list[_Link]:
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    columns, weights = matrix.indices[span], matrix.data[span]
    order = np.lexsort((columns, -weights))[:count]
    return [(int(columns[i]), float(weights[i]), kind) for i in order]
