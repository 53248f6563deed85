"""A guesser made only from free-association norms, as a partner for a model not trained on them."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from codenames.datafiles.reading import name_of, stream_lines
from codenames.datafiles.tables import table_rows
from codenames.errors import InvalidInputError
from codenames.guessers import Guesser, GuessRequest, Weights
from codenames.signature import signature
from codenames.text import fold

_COLUMNS = dict.fromkeys(("cue", "response", "count", "total"), ())
# Log-odds for a unit of cosine. It sets the stated chances, and not the order of the cards.
_SHARPNESS = 20
_CACHED_WORDS = 1024


class NormsGuesser(Guesser):
    """Two words are alike when short random walks from them reach the same words.

    A word that the norms lack is like no other, so the guesser is blind to it.
    """

    def __init__(self, path: str | Path) -> None:
        self._name = Path(path).stem
        self._rows: dict[str, int] = {}
        cues, responses, shares = [], [], []
        for row in table_rows(stream_lines(path), _COLUMNS, _COLUMNS, name_of(path)):
            try:
                shares.append(float(row.cells["count"]) / float(row.cells["total"]))
            except (ValueError, ZeroDivisionError):
                place = f"{name_of(path)}, line {row.line}"
                raise InvalidInputError(f"{place}: count and total must be numbers.") from None
            cues.append(self._rows.setdefault(fold(row.cells["cue"]), len(self._rows)))
            responses.append(self._rows.setdefault(fold(row.cells["response"]), len(self._rows)))
        links = sparse.csr_array((np.sqrt(shares), (cues, responses)), (len(self._rows),) * 2)
        links += links.T
        # Nearly every walk reaches "man" and "water", so popular words count for less.
        self._rarity = links.sum(axis=0) ** -0.5
        links = links * self._rarity
        self._steps = sparse.csr_array(links / links.sum(axis=1)[:, None])
        self._walk = lru_cache(_CACHED_WORDS)(self._walk_from)

    @property
    def signature(self) -> str:
        return signature("norms", norms=self._name)

    def knows(self, word: str) -> bool:
        return fold(word) in self._rows

    def weigh(self, request: GuessRequest) -> Weights:
        clue, cards = self._walk(request.clue), request.view.open_cards
        scores = [_SHARPNESS * float(clue @ self._walk(card.meaning)) for card in cards]
        unknown = [card.word for card in cards if not self.knows(card.meaning)]
        return Weights(scores, unknown, not self.knows(request.clue))

    def _walk_from(self, word: str) -> NDArray[np.float32]:
        if not self.knows(word):
            return np.zeros(len(self._rows), dtype=np.float32)
        first = self._steps[[self._rows[fold(word)]]]
        reached = np.sqrt((first + first @ self._steps).toarray()[0] * self._rarity)
        return np.asarray(reached / np.linalg.norm(reached), dtype=np.float32)
