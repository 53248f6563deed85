"""How a person is likely to read any clue on a board."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from codenames.board import Board
from codenames.card import Role
from codenames.clue import Number, Suggestion
from codenames.registry import load_guesser


@dataclass(frozen=True)
class Forecast:
    #: Each open card's chance of being picked first, likeliest first.
    first: dict[str, float]
    #: Each open card's chance of being picked at all in this turn, in the same order.
    picked: dict[str, float]
    expected_cards: float
    assassin_chance: float
    #: The card, not the team's, that is likeliest to be picked.
    riskiest: str | None
    #: The model does not know the clue, so the figures are those of blind guessing.
    unknown_clue: bool = False
    unknown_cards: tuple[str, ...] = ()

    def suggestion(
        self, word: str, number: Number, targets: Sequence[str], reason: str, *notes: str
    ) -> Suggestion:
        """The clue as a suggestion that carries these figures."""
        return Suggestion(
            word,
            number,
            tuple(targets),
            reason,
            tuple(self.picked[target] for target in targets),
            self.expected_cards,
            self.riskiest,
            self.picked[self.riskiest] if self.riskiest else None,
            self.assassin_chance,
            notes,
        )


def forecast(board: Board, team: str, clue: str, number: Number | None = None) -> Forecast:
    """What the association model expects of a team that guesses up to the number."""
    ranking = load_guesser().rank(board.view(), clue, number)
    first = {card.word: card.probability for card in ranking}
    own = board.remaining(team)
    others = [word for word in first if word not in own]
    return Forecast(
        first,
        first,
        float(np.sum([first[word] for word in own])),
        sum(first[word] for word in board.remaining(Role.ASSASSIN)),
        others[0] if others else None,
        ranking[0].unknown_clue,
        tuple(card.word for card in ranking if card.unknown_card),
    )
