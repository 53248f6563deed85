"""What every guesser shares. A new one implements `weigh`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from codenames.board import View
from codenames.card import Role, check_word
from codenames.clue import UNLIMITED, Clue, Number, Turn, TurnLike, parse_history, parse_number
from codenames.errors import IllegalMoveError
from codenames.player import Player


@dataclass(frozen=True, kw_only=True)
class GuessRequest:
    """One checked call to `rank` or `guess`. It never holds a key."""

    view: View
    clue: str
    number: Number | None = None
    history: tuple[Turn, ...] = ()
    team: Role | None = None

    @property
    def own_turns(self) -> tuple[Turn, ...]:
        """The earlier turns whose clues were for this guesser."""
        return tuple(turn for turn in self.history if turn.team in (None, self.team))


@dataclass(frozen=True)
class Weights:
    """The log-odds of being picked first, for each of `view.open_cards` in order."""

    scores: Sequence[float]
    unknown_cards: Collection[str] = ()
    unknown_clue: bool = False


@dataclass(frozen=True)
class RankedCard:
    """One card of a ranking. The flags say that the guesser does not know the card or the clue."""

    word: str
    #: The chance that it is picked first.
    probability: float
    unknown_card: bool = False
    unknown_clue: bool = False


class Guesser(Player, ABC):
    """A reader of clues. It keeps no state between calls."""

    #: The language of a plain list of words, as `load_guesser` was told it. A view has its own.
    _lists_language: str | None = None

    @abstractmethod
    def weigh(self, request: GuessRequest) -> Weights:
        """Score how strongly the clue points at each open card."""

    def pick(self, request: GuessRequest, ranking: Sequence[RankedCard]) -> list[str]:
        """Choose the cards to pick, in order. Override it to stop early or take the extra guess."""
        return _as_many_as_the_number(request, ranking)

    def rank(
        self,
        view: View | Iterable[str],
        clue: str | Clue,
        number: Number | str | None = None,
        history: Iterable[TurnLike] | None = (),
        *,
        team: str | None = None,
    ) -> list[RankedCard]:
        """Rank every card that can be picked, likeliest first.

        `team` says whose turns in `history` are this guesser's. Without it, a history of one
        team is taken as its own, and one of two teams as ending with the other's turn.

        >>> from codenames import load_guesser
        >>> load_guesser().rank(["piano", "shark", "ham"], "ocean")[0].word
        'shark'
        """
        request = _request(View.of(view, self._lists_language), clue, number, history, team)
        return self.in_language(request.view.language)._rank(request)

    def guess(
        self,
        view: View | Iterable[str],
        clue: str | Clue,
        number: Number | str | None = None,
        history: Iterable[TurnLike] | None = (),
        *,
        team: str | None = None,
        exact: bool = False,
    ) -> list[str]:
        """Return the cards to pick, in order, while each turns out right. There is at least one.

        With `exact` it takes the likeliest cards up to the number: it never stops early and never
        takes the extra guess.
        """
        request = _request(View.of(view, self._lists_language), clue, number, history, team)
        player = self.in_language(request.view.language)
        ranking = player._rank(request)
        return _as_many_as_the_number(request, ranking) if exact else player.pick(request, ranking)

    def _rank(self, request: GuessRequest) -> list[RankedCard]:
        weights = self.weigh(request)
        scores = [float(score) for score in weights.scores]
        best = max(scores)
        odds = [1.0 if score == best else math.exp(score - best) for score in scores]
        total = sum(odds)
        ranked = [
            RankedCard(
                card.word, own / total, card.word in weights.unknown_cards, weights.unknown_clue
            )
            for card, own in zip(request.view.open_cards, odds, strict=True)
        ]
        return [ranked[i] for i in sorted(range(len(ranked)), key=lambda i: -scores[i])]


def is_lost_on(guesser: Guesser, view: View, clue: str) -> bool:
    """Say whether the guesser makes nothing of a clue, not even as a near spelling."""
    ranking = guesser.rank(view, clue)
    return ranking[0].unknown_clue and ranking[0].probability == ranking[-1].probability


def _as_many_as_the_number(request: GuessRequest, ranking: Sequence[RankedCard]) -> list[str]:
    if request.number == 0:
        # "Feathers 0" says that none of ours has feathers.
        return [ranking[-1].word]
    if request.number is UNLIMITED:
        likely = [card.word for card in ranking if card.probability > 1 / len(ranking)]
        return likely or [ranking[0].word]
    return [card.word for card in ranking[: request.number or 1]]


def _request(
    table: View,
    clue: str | Clue,
    number: Number | str | None,
    history: Iterable[TurnLike] | None,
    team: str | None,
) -> GuessRequest:
    if not table.open_cards:
        raise IllegalMoveError("Every card is covered, so there is nothing to guess.")
    if isinstance(clue, Clue):
        number = clue.number if number is None else number
        clue = clue.word
    side = Role.team(team) if team else None
    turns = parse_history(history, side)
    named = [turn.team for turn in turns if turn.team]
    if side is None and named:
        side = named[-1] if len(set(named)) == 1 else named[-1].opponent
    return GuessRequest(
        view=table,
        clue=check_word(clue, "clue").strip(),
        number=None if number is None else parse_number(number),
        history=turns,
        team=side,
    )
