"""Read a clue as the people in recorded games did."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from codenames.association.leftovers import likeliest_leftover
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
        # `weigh` and then `pick` ask for the same reading.
        self._reading = lru_cache(maxsize=1)(self.model.read)

    @property
    def signature(self) -> str:
        return signature("association", model=self.model.version)

    def weigh(self, request: GuessRequest) -> Weights:
        reading = self._read(request)
        cards = zip(request.view.open_cards, reading.unknown_cards, strict=True)
        unknown = [card.word for card, is_unknown in cards if is_unknown]
        return Weights(self.model.curve(reading.strengths).tolist(), unknown, reading.unknown_clue)

    def pick(self, request: GuessRequest, ranking: Sequence[RankedCard]) -> list[str]:
        """Stop at a card that barely fits, then spend what is left on cards missed earlier."""
        number = request.number
        uncapped = number is UNLIMITED or number == 0
        fitting = int((self._read(request).strengths > self.model.fit.stop_strength).sum())
        count = fitting if number is UNLIMITED else min(fitting, 1 if number is None else number)
        picks = [card.word for card in ranking[: max(count, number != 0)]]
        ruled_out = [card.word for card in ranking[:fitting]] if number == 0 else []
        while number is not None and (uncapped or len(picks) <= int(number)):
            missed = likeliest_leftover(
                self.model, request.view, request.own_turns, picks + ruled_out
            )
            if missed is None:
                break
            picks.append(missed[0])
        return picks or super().pick(request, ranking)

    def _read(self, request: GuessRequest) -> Reading:
        return self._reading(request.clue, tuple(card.meaning for card in request.view.open_cards))
