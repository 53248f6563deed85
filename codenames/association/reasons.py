"""Say in a line why a clue fits its cards."""

from collections.abc import Sequence

import numpy as np

from codenames.card import Card
from codenames.lexicon.links import MAX_SENSES, PHRASE, links_of
from codenames.lexicon.words import Lexicon

# Words for a link's strength, from the strongest.
_STRENGTHS = ((0.65, "strong"), (0.4, "fair"), (-np.inf, "loose"))


def explain(
    lexicon: Lexicon, clue: int, targets: Sequence[Card], strengths: Sequence[float]
) -> str:
    """For example: Strong link to BAT (as in vampire); fair link to TRUCK (in a phrase)."""
    groups: dict[str, list[str]] = {}
    for card, strength in zip(targets, strengths, strict=True):
        grade = next(name for least, name in _STRENGTHS if strength >= least)
        sense = _sense(lexicon, clue, card)
        groups.setdefault(grade, []).append(card.word.upper() + (f" ({sense})" if sense else ""))
    text = "; ".join(f"{grade} link to {_listed(cards)}" for grade, cards in groups.items())
    return f"{text[0].upper()}{text[1:]}."


def _listed(cards: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(cards[:-1]), cards[-1])))


def _sense(lexicon: Lexicon, clue: int, card: Card) -> str | None:
    """Which of the card's senses the clue is for, if it has several."""
    links = links_of(lexicon, np.array(lexicon.resolve(card.meaning)))
    if np.any((links.rows == clue) & (links.kinds == PHRASE)):
        return "in a phrase"
    noted = np.flatnonzero(links.kinds < MAX_SENSES)
    if len(set(links.kinds[noted])) < 2:
        return None
    nearest = noted[np.argmax(lexicon.vectors(links.rows[noted]) @ lexicon.clue_vectors[clue])]
    # A sense's first word is its label.
    labels = links.rows[(links.kinds == links.kinds[nearest]) & (links.rows != clue)]
    return f"as in {lexicon.words[labels[0]]}" if len(labels) else None
