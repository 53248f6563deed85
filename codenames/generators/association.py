"""Give the clue that does best under our model of how people guess."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from codenames.association.evidence import Words
from codenames.association.leftovers import likeliest_leftover
from codenames.association.model import Model, Reading, load_model
from codenames.association.naturalness import familiarity
from codenames.association.reasons import explain
from codenames.association.search import STYLES, Options, Position, search
from codenames.association.stakes import stakes_of
from codenames.card import Role
from codenames.clue import Suggestion
from codenames.errors import InvalidInputError
from codenames.forecast import forecast_reading
from codenames.generators import ClueRequest, Generator
from codenames.legality import same_family
from codenames.lexicon import Lexicon
from codenames.player import About
from codenames.signature import signature
from codenames.text import quoted

# People seldom go beyond four. A fifth is tried only when it would finish the game.
_LARGEST_NUMBER = 4
# What a later suggestion loses, in cards, for each earlier one with its targets, and for each unit
# of cosine by which it is more than `_ALIKE` to an earlier one.
_SAME_TARGETS, _SAME_MEANING, _ALIKE = 0.15, 0.6, 0.55


class AssociationGenerator(Generator):
    """`lexicon` is a `Model`, or the folder of one, to use in place of the shipped one."""

    about = About(
        "Clues as a person would give them, from a model fitted to recorded play.",
        {"style": tuple(STYLES)},
    )
    built_from = Lexicon.built_from

    def __init__(self, style: str = "balanced", lexicon: Model | str | Path | None = None) -> None:
        if style not in STYLES:
            raise InvalidInputError(f"{quoted(style)} is not a style. Use {', '.join(STYLES)}.")
        self._style = style
        self.model = load_model(lexicon)

    @property
    def signature(self) -> str:
        return signature("association", style=self._style, model=self.model.version)

    def propose(self, request: ClueRequest) -> Iterator[Suggestion]:
        model, board = self.model, request.board
        lexicon, cards = model.lexicon, board.open_cards
        lexicon.require(cards)
        wanted = request.targets or board.remaining(request.team)
        numbers, style = _numbers(request, len(wanted)), STYLES[self._style]
        position = Position(
            Words.of_entries(lexicon, [lexicon.resolve(card.meaning) for card in cards]),
            np.array([card.word in wanted for card in cards]),
            np.array([card.role is request.team.opponent for card in cards]),
            np.array([card.role is Role.ASSASSIN for card in cards]),
            stakes_of(board, request.team, max(numbers), model.accuracy, style.dread),
            given=bool(request.targets),
        )
        if request.number == 0:
            yield from self._ruling_out(request, position)
            return
        # A stand-in is no card, so the rules allow it, but it would make an odd clue.
        stand_ins = tuple(card.stand_in for card in cards if card.stand_in)
        request = replace(request, avoid=request.avoid + stand_ins)
        given: list[str] = []

        def allowed(row: int) -> bool:
            word = lexicon.words[row]
            return request.allows(word) and not any(same_family(word, other) for other in given)

        for options in search(model, position, numbers, style, allowed):
            scores = options.scores.copy()
            vectors = lexicon.clue_vectors[options.rows]
            while scores[best := int(scores.argmax())] > -np.inf:
                scores[best] = -np.inf
                if allowed(options.rows[best]):
                    given.append(lexicon.words[options.rows[best]])
                    yield self._suggestion(request, options, best)
                    scores -= _SAME_TARGETS * (options.targets == options.targets[best]).all(axis=1)
                    scores -= _SAME_MEANING * np.maximum(vectors @ vectors[best] - _ALIKE, 0)

    def _suggestion(self, request: ClueRequest, options: Options, index: int) -> Suggestion:
        model, board = self.model, request.board
        row, strengths, cards = options.rows[index], options.strengths[index], board.open_cards
        places = sorted(np.flatnonzero(options.targets[index]), key=lambda i: -strengths[i])
        words = [cards[i].word for i in places]
        reason = explain(model.lexicon, row, [cards[i] for i in places], strengths[places].tolist())
        earlier = [turn for turn in request.history if turn.team is request.team]
        missed = likeliest_leftover(model, board.view(), earlier, words) if earlier else None
        if missed and board.card(missed[0]).role is request.team:
            reason += (
                f" The extra guess can take {missed[0].upper()}, left from {missed[1].upper()}."
            )
        number = request.number or len(words)
        reading = Reading(strengths, (False,) * len(cards), unknown_clue=False)
        outlook = forecast_reading(model, board, request.team, reading, number)
        return outlook.suggestion(model.lexicon.words[row], number, words, reason)

    def _ruling_out(self, request: ClueRequest, position: Position) -> Iterator[Suggestion]:
        """Clues for 0: they fit the most dangerous cards, and none of ours."""
        model, board = self.model, request.board
        cards = board.open_cards
        own = np.array([card.role is request.team for card in cards])
        rough = model.rough_strengths(position.cards)
        danger = (1 + position.rival + 3 * position.assassin) * ~own
        merits = danger @ np.maximum(rough - STYLES[self._style].stretch, 0)
        merits += 0.05 * familiarity(model, slice(None), 1) - 8 * rough[own].max(axis=0)
        for row in np.argsort(-merits):
            if request.allows(word := model.lexicon.words[row]):
                reading = model.read(word, [card.meaning for card in cards])
                nearest = cards[int(np.where(own, -np.inf, reading.strengths).argmax())].word
                reason = "Fits none of ours." if own.all() else f"Rules out {nearest.upper()}."
                outlook = forecast_reading(model, board, request.team, reading, 0)
                yield outlook.suggestion(word, 0, (), reason)


def _numbers(request: ClueRequest, cards: int) -> list[int]:
    if request.targets:
        return [cards]
    if isinstance(request.number, int) and request.number:
        return [request.number]
    return list(range(1, 1 + (cards if cards <= _LARGEST_NUMBER + 1 else _LARGEST_NUMBER)))
