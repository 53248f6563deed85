"""Cards that an earlier clue was for, and that the team has not found."""

from collections.abc import Iterable

import numpy as np

from codenames.association.model import Model
from codenames.board import View
from codenames.clue import UNLIMITED, Turn
from codenames.text import fold


def leftovers(model: Model, view: View, turns: Iterable[Turn]) -> dict[str, tuple[float, str]]:
    """For each open card: the chance that one of these turns' clues was for it, and that clue.

    It uses only what a guesser sees. A card that has been covered since may be the one that was
    meant, so it takes its share of the chance.
    """
    found: dict[str, tuple[float, str]] = {}
    open_words = {card.word for card in view.open_cards}
    for turn in turns:
        picked = set(map(fold, turn.guesses))
        team = turn.team or next((c.covered for c in view.cards if fold(c.word) in picked), None)
        right = sum(fold(card.word) in picked and card.covered is team for card in view.cards)
        number = right + 1 if turn.clue.number is UNLIMITED else turn.clue.number
        cards = [
            card
            for card in view.cards
            if fold(card.word) not in picked and not card.marked and card.covered in (None, team)
        ]
        if number <= right or not turn.guesses or not cards:
            continue
        odds = model.odds(model.read(turn.clue.word, [card.meaning for card in cards]).strengths)
        chances = 1 - np.power(1 - odds / (odds.sum() + model.stop_odds), number - right)
        for card, chance in zip(cards, chances.tolist(), strict=True):
            if card.word in open_words:
                found[card.word] = max(found.get(card.word, (0.0, "")), (chance, turn.clue.word))
    return found


def likeliest_leftover(
    model: Model, view: View, turns: Iterable[Turn], besides: Iterable[str]
) -> tuple[str, str] | None:
    """The card to spend the extra guess on and its clue, if one is more likely right than not."""
    found = leftovers(model, view, turns)
    card = max(found.keys() - set(besides), key=lambda word: (found[word], word), default=None)
    return (card, found[card][1]) if card and found[card][0] > 0.5 else None
