"""One strategy on the words of one length: its choices, its games and its exact chances."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from codenames.companions.hangman.search import (
    fewest_losses,
    greedy_finds,
    tally,
    tie_chances,
    tied_letters,
)
from codenames.companions.hangman.shelf import Shelf
from codenames.companions.information import Floats, Ints, partition


@dataclass(frozen=True)
class LetterPicker:
    """Plays one strategy. `members` are the words that fit, and `left` is the lives left."""

    shelf: Shelf
    strategy: str
    lives: int
    seed: int

    def choose(self, members: Ints, tried: str, left: int) -> str:
        """Return the next letter to try."""
        alphabet, word = self.shelf.alphabet, self.shelf.words[int(members[0])]
        if self.strategy == "random":
            letters = [letter for letter in alphabet if letter not in tried]
        else:
            # A letter that every candidate has in the same places costs nothing and tells nothing.
            telling = self.shelf.telling(members)
            sure = [x for x in word if x not in tried and not telling[alphabet.index(x)]]
            if sure and (self.strategy != "entropy" or len(members) == 1):
                return sure[0]
            letters = [alphabet[letter] for letter in self._tied(members, left)]
        if len(letters) == 1:
            return letters[0]
        # Drawn from the position alone, so that advice and whole games agree.
        return random.Random(f"{self.seed} {word} {sorted(tried)}").choice(letters)

    def games(self) -> Iterator[tuple[str, str]]:
        """Play against each word, and give it with the letters tried."""
        shelf = self.shelf
        waiting: list[tuple[Ints, str, int]] = [(shelf.everyone, "", self.lives)]
        while waiting:
            members, tried, left = waiting.pop()
            word = shelf.words[members[0]]
            hidden = "".join(letter for letter in dict.fromkeys(word) if letter not in tried)
            if left == 0 or not hidden:
                yield from ((shelf.words[member], tried) for member in members)
            elif len(members) == 1 and self.strategy != "random":
                yield word, tried + hidden
            else:
                letter = self.choose(members, tried, left)
                groups = partition(shelf.shown[members, shelf.alphabet.index(letter)], members)
                waiting += [(g, tried + letter, left - (seen == 0)) for seen, g in groups.items()]

    def chances(self, members: Ints, tried: str, left: int) -> Floats:
        """Return each member's exact chance of being found, over every way of breaking ties."""
        if self.strategy == "random":
            return self._random_chances(members, tried, left)
        if self.strategy == "lookahead":
            return self._lookahead_chances(members, left)
        shown = self.shelf.shown[members]
        if self.strategy == "robust":
            return greedy_finds(shown, self._robust_weights[members], left).astype(float)
        return tie_chances(shown, left, self.strategy == "entropy")

    @property
    def _width(self) -> int:
        return self.shelf.width_for(self.lives)

    @cached_property
    def _robust_weights(self) -> Floats:
        return self.shelf.robust_weights(self.lives, self.seed)

    def _tied(self, members: Ints, left: int) -> list[int]:
        """The letters that tie for best, among those that tell two or more candidates apart."""
        shelf = self.shelf
        if self.strategy == "robust":
            return [int(tally(shelf.shown, members, self._robust_weights).argmax())]
        if self.strategy == "lookahead":
            return [fewest_losses(shelf.shown, members, left, self._width)[1]]
        return [int(x) for x in tied_letters(shelf.shown, members, self.strategy == "entropy")]

    def _lookahead_chances(self, members: Ints, left: int) -> Floats:
        if self._width == 1:
            ones = np.ones(len(members))
            return greedy_finds(self.shelf.shown[members], ones, left).astype(float)
        found = np.full(len(members), float(left > 0))
        if 0 < left < len(members):
            losses, letter = fewest_losses(self.shelf.shown, members, left, self._width)
            if losses:
                parts = partition(self.shelf.shown[members, letter], np.arange(len(members)))
                for seen, part in parts.items():
                    found[part] = self._lookahead_chances(members[part], left - (seen == 0))
        return found

    def _random_chances(self, members: Ints, tried: str, left: int) -> Floats:
        """A word's d hidden letters must all be among the next d + left − 1 that are drawn."""
        untried = np.array([letter not in tried for letter in self.shelf.alphabet])
        count = int(untried.sum())
        odds = [
            min(1.0, math.comb(d + left - 1, d) / math.comb(count, d)) for d in range(count + 1)
        ]
        hidden = np.count_nonzero(self.shelf.shown[members][:, untried], axis=1)
        return np.asarray(np.take(odds, hidden), float)
