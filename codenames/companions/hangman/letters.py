"""A letter model, for a word that is not in the list."""

from collections.abc import Iterable

import numpy as np

from codenames.companions.hangman.rules import BLANK, Position
from codenames.companions.information import Floats

# How many observations the shorter context counts for, against those of the longer one.
_SMOOTHING = 2.0


class LetterModel:
    """Each letter's chance given the two before it. The last symbol is the edge of the word."""

    def __init__(self, words: Iterable[str], alphabet: str) -> None:
        self.alphabet = alphabet
        symbols = {letter: index for index, letter in enumerate(alphabet + " ")}
        text = np.array([symbols[letter] for letter in f"  {'  '.join(words)} "])
        triples = np.zeros((len(symbols),) * 3)
        np.add.at(triples, (text[:-2], text[1:-1], text[2:]), 1)
        # The padding between two words is not something that a word does.
        triples[:, -1, -1] = 0
        self._next: Floats = np.full(len(symbols), 1 / len(symbols))
        for counts in (triples.sum(axis=(0, 1)), triples.sum(axis=0), triples):
            seen = counts.sum(axis=-1, keepdims=True)
            self._next = (counts + _SMOOTHING * self._next) / (seen + _SMOOTHING)

    def chance(self, position: Position, letter: str) -> float:
        """Return the chance that an untried letter fills at least one blank."""
        fitting = self._likelihood(position.pattern, position.tried)
        return 1 - self._likelihood(position.pattern, position.tried + letter) / fitting

    def _likelihood(self, pattern: str, barred: str) -> float:
        """The chance of a word that shows this pattern and has no barred letter in a blank."""
        edge = np.arange(len(self.alphabet) + 1) == len(self.alphabet)
        free = np.array([*(letter not in barred for letter in self.alphabet), False])
        last_two = np.outer(edge, edge).astype(float)
        for mark in pattern:
            # A letter that the list never uses says nothing about its neighbours.
            known = np.array([letter == mark for letter in self.alphabet + " "])
            fits = free if mark == BLANK else known if known.any() else ~edge
            last_two = np.einsum("ab,abc->bc", last_two, self._next) * fits
        return float((last_two * self._next[:, :, -1]).sum())
