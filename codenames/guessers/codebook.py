"""Read a clue as a code for positions."""

from collections.abc import Sequence
from pathlib import Path

from codenames.codebook.books import CODEBOOKS, codebook_signature, decode, open_codebooks
from codenames.errors import InvalidInputError
from codenames.guessers import Guesser, GuessRequest, RankedCard, Weights
from codenames.player import About

# Log-odds of a card that the code does not name: as good as never, yet a finite log-loss.
_UNNAMED = -20.0


class CodebookGuesser(Guesser):
    """With no `codebook` it tells from the clue which one was used."""

    about = About("Reads a clue as a code for the cards' positions.", {"codebook": CODEBOOKS})
    built_from = frozenset({"codebook"})

    def __init__(self, codebook: str | None = None, key_cards: str | Path | None = None) -> None:
        self._name = codebook
        self._books = open_codebooks(codebook, key_cards)

    @property
    def signature(self) -> str:
        return codebook_signature(self._name, self._books)

    def weigh(self, request: GuessRequest) -> Weights:
        named = self._named(request)
        scores = [0.0 if card.word in named else _UNNAMED for card in request.view.open_cards]
        return Weights(scores, unknown_clue=not named)

    def pick(self, request: GuessRequest, ranking: Sequence[RankedCard]) -> list[str]:
        return self._named(request) or [ranking[0].word]

    def _named(self, request: GuessRequest) -> list[str]:
        try:
            _, cards = decode(self._books, request.view, request.clue, request.number)
        except InvalidInputError:
            return []
        return [card.word for card in request.view.open_cards if card.word in cards]
