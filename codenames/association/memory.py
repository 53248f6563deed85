"""What a team's earlier clues still say: the cards that they were for, and that are not found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from codenames.association.model import Model
from codenames.board import Board, View
from codenames.card import Face, Role
from codenames.clue import UNLIMITED, Suggestion, Turn
from codenames.lexicon.words import Floats
from codenames.text import find_card


@dataclass(frozen=True)
class _Unfinished:
    """A turn that found fewer cards than its number."""

    turn: Turn
    wanting: int
    #: The cards that may be the rest. One that has been covered since may have been meant.
    cards: list[Face]
    strengths: Floats


@dataclass(frozen=True)
class Memory:
    """It is made only from what a guesser sees."""

    view: View
    unfinished: Sequence[_Unfinished]
    #: For open cards: the chance that an earlier clue was for it, and that clue.
    leftovers: dict[str, tuple[float, str]]

    @classmethod
    def of(cls, model: Model, view: View, turns: Iterable[Turn]) -> Self:
        unfinished = list(_unfinished(model, view, turns))
        found: dict[str, tuple[float, str]] = {}
        for each in unfinished:
            odds = model.odds(each.strengths)
            chances = 1 - np.power(1 - odds / (odds.sum() + model.stop_odds), each.wanting)
            for card, chance in zip(each.cards, chances.tolist(), strict=True):
                if card.covered is None:
                    best = found.get(card.word, (0.0, ""))
                    found[card.word] = max(best, (chance, each.turn.clue.word))
        return cls(view, unfinished, found)

    @property
    def boosts(self) -> Floats:
        """What each open card's odds are multiplied by, for any new clue.

        About a third of the cards are the team's, so one that is surely so is thrice as likely.
        """
        chances = [self.leftovers.get(card.word, (0,))[0] for card in self.view.open_cards]
        return 1 + 2 * np.array(chances, dtype=np.float32)

    def likeliest(self, besides: Iterable[str] = (), least: float = 0.5) -> str | None:
        """The card to spend the extra guess on, if its chance is above `least`."""
        cards = self.leftovers.keys() - set(besides)
        card = max(cards, key=lambda word: (self.leftovers[word], word), default=None)
        return card if card and self.leftovers[card][0] > least else None

    def missed(self, board: Board, team: Role) -> set[str]:
        """The open cards that the clues were for, as the spymaster knows them from the key."""
        meant: set[str] = set()
        for each in self.unfinished:
            if isinstance(each.turn.clue, Suggestion) and each.turn.clue.targets:
                meant.update(each.turn.clue.targets)
            else:
                ranked = (each.cards[place].word for place in np.argsort(-each.strengths))
                meant.update([w for w in ranked if board.card(w).role is team][: each.wanting])
        return meant.intersection(board.remaining(team))


def _unfinished(model: Model, view: View, turns: Iterable[Turn]) -> Iterator[_Unfinished]:
    words = [card.word for card in view.cards]
    meanings = [card.meaning for card in view.cards]
    for turn in turns:
        guesses = [find_card(guess, words) for guess in turn.guesses]
        colours = [None if guess is None else view.cards[guess].covered for guess in guesses]
        team = turn.team or next(iter(colours), None)
        # A miss ends a turn, so only its last pick can be one.
        right = len(guesses) - any(colour is not team for colour in colours[-1:])
        number = right + 1 if turn.clue.number is UNLIMITED else turn.clue.number
        places = [
            place
            for place, card in enumerate(view.cards)
            if place not in guesses and not card.marked and card.covered in (None, team)
        ]
        if number > right and places:
            strengths = model.read(turn.clue.word, meanings).strengths[places]
            yield _Unfinished(turn, number - right, [view.cards[p] for p in places], strengths)
