"""How a person is likely to read any clue on a board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from codenames.association.memory import Memory
from codenames.association.model import Model, Reading, load_model
from codenames.association.race import Race
from codenames.board import Board
from codenames.card import Role, check_word
from codenames.clue import UNLIMITED, Number, Suggestion, TurnLike, parse_history, parse_number
from codenames.errors import IllegalMoveError
from codenames.lexicon.words import Floats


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


def forecast(
    board: Board,
    team: str,
    clue: str,
    number: Number | None = None,
    history: Iterable[TurnLike] | None = (),
    *,
    model: Model | None = None,
) -> Forecast:
    """What to expect of a team that guesses up to the number (by default 1).

    The team remembers its own turns in `history`. `model` is the association model to ask, if
    not the shipped one.
    """
    if not board.open_cards:
        raise IllegalMoveError("Every card is covered, so there is nothing to guess.")
    model, side = load_model(model).in_language(board.language), Role.team(team)
    cards = [card.meaning for card in board.open_cards]
    reading = model.read(check_word(clue, "clue"), cards, board)
    earlier = [turn for turn in parse_history(history, side) if turn.team is side]
    boosts = Memory.of(model, board.view(), earlier).boosts
    return forecast_reading(model, board, side, reading, 1 if number is None else number, boosts)


def forecast_reading(
    model: Model,
    board: Board,
    team: Role,
    reading: Reading,
    number: Number,
    boosts: Floats | float = 1,
) -> Forecast:
    """The forecast for a clue whose links to the open cards are already known."""
    cards, number = board.open_cards, parse_number(number)
    own = np.array([card.role is team for card in cards])
    odds = model.odds(reading.strengths.astype(np.float64))
    if number == 0:
        # The clue rules cards out, so the one pick that must be made falls among the rest.
        odds = 1 / odds
    if not reading.unknown_clue and any(reading.unknown_cards):
        # An unknown card may fit the clue, so a wrong one is as risky as the average card.
        odds[np.array(reading.unknown_cards) & ~own] = odds.mean()
    odds = odds * boosts
    depth = max(1, int(own.sum()) if number is UNLIMITED else min(number, int(own.sum())))
    race = Race(odds[None, own], odds[None, ~own].sum(axis=1), model.stop_odds)
    picked = np.zeros(len(cards))
    picked[own] = race.picked(depth)[0]
    # Finding the team's last card ends the turn, and `depth` stops there.
    picked[~own] = (
        race.wrong_pick(race.reach(depth)).sum() * odds[~own] / max(race.others[0], 1e-12)
    )
    picked = np.clip(picked, 0, 1)
    order = np.argsort(-odds, kind="stable")
    return Forecast(
        {cards[i].word: float(odds[i] / odds.sum()) for i in order},
        {cards[i].word: float(picked[i]) for i in order},
        float(picked[own].sum()),
        float(picked[[card.role is Role.ASSASSIN for card in cards]].sum()),
        next((cards[i].word for i in order if not own[i]), None),
        reading.unknown_clue,
        tuple(
            card.word for card, unknown in zip(cards, reading.unknown_cards, strict=True) if unknown
        ),
    )
