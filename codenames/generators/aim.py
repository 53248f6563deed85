"""What a request asks of a generator that goes by meaning: cards to point at, and cards to shun."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from codenames.association.model import load_model
from codenames.association.reasons import links_to
from codenames.card import Card, Role
from codenames.clue import Suggestion
from codenames.errors import InvalidInputError
from codenames.forecast import forecast
from codenames.generators import ClueRequest

#: A safe clue loses to the assassin no more often than this. One blind pick of 25 does in 4%.
SAFE_ASSASSIN_CHANCE = 0.05
# Late in a game no clue may be that safe, so the search for one has to end.
_MOST_HELD_BACK = 20


@dataclass(frozen=True)
class Aim:
    """The open cards, parted into those that a clue should fit and those that it should not."""

    request: ClueRequest
    wanted: tuple[Card, ...]
    shunned: tuple[Card, ...]
    #: How many of the wanted cards the clue must be for, or None for as many as is safe.
    size: int | None

    @classmethod
    def of(cls, request: ClueRequest) -> "Aim":
        """Part the cards as a request asks."""
        ours = tuple(card for card in request.cards if card.role is request.team)
        others = tuple(card for card in request.cards if card.role is not request.team)
        if request.number == 0:
            # "Feathers 0" warns the team off cards, so the two sides change places.
            if not others:
                raise InvalidInputError("A clue for 0 warns of other cards, and none is left.")
            harmful = tuple(card for card in others if card.role is not Role.NEUTRAL)
            return cls(request, harmful or others, ours, None)
        if request.targets:
            targets = tuple(card for card in ours if card.word in request.targets)
            return cls(request, targets, others, len(targets))
        size = request.number if isinstance(request.number, int) else None
        return cls(request, ours, others, size)

    def suggestion(self, word: str, cards: Iterable[Card], reason: str, *notes: str) -> Suggestion:
        """Make a clue for these cards, with its risks for a team of people."""
        request = self.request
        cards = list(cards)
        targets = [card.word for card in cards]
        number = len(targets) if request.number is None else request.number
        if number == 0:
            targets, reason = [], f"A warning against {', '.join(targets)}. {reason}"
        figures = forecast(request.board, request.team, word, number, request.history)
        links = links_to(load_model(), word, cards if targets else [], request.board)
        return replace(figures.suggestion(word, number, targets, reason, *notes), links=links)

    def draws_the_assassin(self, suggestion: Suggestion) -> bool:
        """Say whether the clue is not safe, and even riskier than a blind pick."""
        cards = self.request.board.open_cards
        blind = sum(card.role is Role.ASSASSIN for card in cards) / len(cards)
        return _assassin_chance(suggestion) > max(blind, SAFE_ASSASSIN_CHANCE)


def safe_first(suggestions: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """Yield the safe clues in their order, and then those passed over, the least risky first."""
    rest, risky = iter(suggestions), []
    for suggestion in rest:
        if _assassin_chance(suggestion) <= SAFE_ASSASSIN_CHANCE:
            yield suggestion
        else:
            risky.append(suggestion)
            if len(risky) == _MOST_HELD_BACK:
                break
    yield from sorted(risky, key=_assassin_chance)
    yield from rest


def _assassin_chance(suggestion: Suggestion) -> float:
    return suggestion.assassin_chance or 0.0
