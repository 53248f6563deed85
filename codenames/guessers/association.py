"""Read a clue as the people in recorded games did."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Self

import numpy as np

from codenames.association.memory import Memory
from codenames.association.model import Model, Reading, load_model
from codenames.clue import UNLIMITED
from codenames.guessers import Guesser, GuessRequest, RankedCard, Weights
from codenames.lexicon import Lexicon
from codenames.player import About
from codenames.signature import signature


class AssociationGuesser(Guesser):
    """`lexicon` is a `Model`, or the folder of one, to use in place of the shipped one."""

    about = About("Reads a clue as the people in recorded games did.")
    built_from = Lexicon.built_from

    def __init__(self, lexicon: Model | str | Path | None = None) -> None:
        self.model = load_model(lexicon)

    @property
    def signature(self) -> str:
        return signature("association", model=self.model.version)

    def in_language(self, language: str) -> Self:
        player = copy(self)
        player.model = self.model.in_language(language)
        return player

    def weigh(self, request: GuessRequest) -> Weights:
        reading = self._read(request)
        cards = zip(request.view.open_cards, reading.unknown_cards, strict=True)
        unknown = [card.word for card, is_unknown in cards if is_unknown]
        scores = self.model.curve(reading.strengths) + np.log(self._memory(request).boosts)
        return Weights(scores.tolist(), unknown, reading.unknown_clue)

    def pick(self, request: GuessRequest, ranking: Sequence[RankedCard]) -> list[str]:
        """Stop at a card that barely fits, then spend what is left on cards missed earlier."""
        number = request.number
        uncapped = number is UNLIMITED or number == 0
        fitting = int((self._read(request).strengths > self.model.fit.stop_strength).sum())
        count = fitting if number is UNLIMITED else min(fitting, 1 if number is None else number)
        picks = [card.word for card in ranking[: max(count, number != 0)]]
        ruled_out = [card.word for card in ranking[:fitting]] if number == 0 else []
        memory = self._memory(request)
        while number is not None and (uncapped or len(picks) <= int(number)):
            if (missed := memory.likeliest(picks + ruled_out)) is None:
                break
            picks.append(missed)
        return picks or super().pick(request, ranking)

    def _read(self, request: GuessRequest) -> Reading:
        view = request.view
        return self.model.read(request.clue, [card.meaning for card in view.open_cards], view)

    def _memory(self, request: GuessRequest) -> Memory:
        return Memory.of(self.model, request.view, request.own_turns)
