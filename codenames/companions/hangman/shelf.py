"""The words of one length as arrays, and the robust mixture of trees over them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from codenames.companions.hangman.rules import LIVES, Position
from codenames.companions.hangman.search import fewest_losses, greedy_finds, tally
from codenames.companions.information import Flags, Floats, Ints, Step, expected_bits, observe

# Multiplicative weights: each tree favours the words that the earlier ones lost. The worst word's
# chance levels off at about these values.
_TREES = 1000
_LEARNING_RATE = 0.4
# The lookahead tries this many of the likeliest letters at each turn. Six would take ten times as
# long, and find 13 more words in 63,875.
_WIDTH = 4
# An ordinary dictionary has fewer words of one length. Past this, those settings take a minute.
_LARGE, _LARGE_WIDTH, _LARGE_TREES = 12_000, 2, 50
# The search grows steeply with the lives. It looks at under this many words in an English
# dictionary, which takes seconds; random letters with twelve lives would take many minutes.
_MOST_WORK = 10_000_000


class Shelf:
    """The words of one length. A word is a row and a letter is a column, as in `search`."""

    def __init__(self, words: Sequence[str], length: int, alphabet: str) -> None:
        self.words, self.alphabet = words, alphabet
        large = len(words) > _LARGE
        self.width, self._trees = (_LARGE_WIDTH, _LARGE_TREES) if large else (_WIDTH, _TREES)
        self.everyone = np.arange(len(words))
        self._spelled = np.array(words, f"U{length}").view("U1").reshape(len(words), length)
        self._ones = np.ones(len(words))
        self.shown = np.zeros((len(words), len(alphabet)), np.uint16)
        for column, letter in enumerate(alphabet):
            outcomes = np.unique(np.append(0, self.places(letter)), return_inverse=True)[1]
            self.shown[:, column] = outcomes[1:]
        self.mixture, self.width_for = cache(self._mixture), cache(self._width_for)

    def places(self, letter: str) -> Ints:
        """Return where the letter shows in each word, one bit a place."""
        places: Ints = (self._spelled == letter) @ (1 << np.arange(self._spelled.shape[1]))
        return places

    def replay(
        self, position: Position, weights: Floats | None = None
    ) -> tuple[Ints, tuple[Step, ...]]:
        """Return the words that fit one word's pattern, and what each letter told."""
        members, steps = np.flatnonzero(self.places("'") == position.places("'")), []
        for letter in position.tried:
            outcomes, seen = self.places(letter)[members], position.places(letter)
            shares = None if weights is None else weights[members]
            steps.append(observe(letter, position.outcome(letter), outcomes, seen, shares))
            members = members[outcomes == seen]
        return members, tuple(steps)

    def bits(self, members: Ints) -> Floats:
        """Return the information that each letter is expected to give about these words."""
        return expected_bits(self.shown[members].T)

    def telling(self, members: Ints) -> Floats:
        """Count the candidates that hold each letter, or 0 where it tells none of them apart."""
        return tally(self.shown, members, self._ones)

    def robust_weights(self, lives: int, seed: int) -> Floats:
        """Return the weights that define one of the robust trees, drawn by the seed."""
        tree = np.random.default_rng(seed).integers(self._trees)
        return _weights(self.mixture(lives)[:tree].sum(axis=0))

    def _width_for(self, lives: int) -> int:
        """The lookahead's width for a whole game. At 1 it takes the likeliest letter."""
        if lives <= LIVES or len(self.words) <= lives:
            return self.width
        if len(self.words) > _LARGE:
            return 1
        losses, _ = fewest_losses(self.shown, self.everyone, lives, self.width, _MOST_WORK)
        return self.width if losses >= 0 else 1

    def _mixture(self, lives: int) -> Flags:
        """For each of the robust trees, the words that it finds."""
        found = np.zeros((self._trees, len(self.words)), bool)
        wins = np.zeros(len(self.words), int)
        for tree in range(self._trees):
            found[tree] = greedy_finds(self.shown, _weights(wins), lives)
            wins += found[tree]
        return found


def _weights(wins: Ints) -> Floats:
    # At least e^-400, which a float still holds.
    weights: Floats = np.exp(-_LEARNING_RATE * (wins - wins.min()))
    return weights
