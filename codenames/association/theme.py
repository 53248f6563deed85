"""A board's theme tips its cards' senses: among programming words, SHELL is software."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from codenames.association.evidence import Words
from codenames.lexicon.notes import Grade
from codenames.lexicon.words import Floats, Lexicon, unit

# A board has a theme when its cards' mean cosine is above the usual by this, over their count.
# Boards dealt from a standard deck stay below that.
_CHANCE = 1.2
# Fewer cards that go together are a clue's targets, not a theme.
_FEWEST = 5
# A word belongs to the theme above the first cosine, and is foreign to it below the second.
_ON_THEME, _OFF_THEME = 0.28, 0.2
# What is left of a card's own vector, beside the whole of its sense's.
_EVERYDAY_SHARE = 0.7


def theme_of(lexicon: Lexicon, cards: Sequence[str]) -> Floats | None:
    """The direction that the cards share, if they share one."""
    vectors = [vector for vector in map(lexicon.vector, cards) if vector is not None]
    if (count := len(vectors)) < _FEWEST:
        return None
    total = np.sum(vectors, axis=0)
    mean_cosine = (total @ total - count) / (count * (count - 1))
    return unit(total) if mean_cosine > lexicon.usual_cosine + _CHANCE / count else None


def tipped(cards: Words, theme: Floats) -> Words:
    """The cards, with each less common sense that belongs to the theme as the everyday one."""
    vectors, table = cards.vectors.copy(), cards.notes.table.copy()
    grades, owners = table["grade"][:-1], cards.notes.owners
    words = cards.lexicon.vectors(table["concept"][:-1])
    fits = words @ theme
    on_theme = (fits > _ON_THEME) & (grades >= Grade.OTHER_SENSE)
    for card in set(owners[on_theme & (grades == Grade.OTHER_SENSE)].tolist()):
        sense = on_theme & (owners == card)
        vectors[card] = unit(_EVERYDAY_SHARE * vectors[card] + unit(words[sense].sum(axis=0)))
        grades[(owners == card) & (fits < _OFF_THEME) & (grades == Grade.SURE)] = Grade.OTHER_SENSE
        grades[sense] = Grade.SURE
    return replace(cards, vectors=vectors, notes=replace(cards.notes, table=table))
