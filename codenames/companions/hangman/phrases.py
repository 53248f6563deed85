"""What each word of a phrase may be. The words are taken to be independent."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from codenames.companions.hangman.rules import Position
from codenames.companions.hangman.shelf import Shelf
from codenames.companions.information import Floats, Ints, Step, expected_bits

# There can be billions of whole phrases, so only this many are spelled out.
_PHRASES = 100


@dataclass(frozen=True)
class Slot:
    """One word of a phrase: the listed words that fit it, likeliest first, and their shares."""

    shelf: Shelf
    position: Position
    members: Ints
    shares: Floats
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, shelf: Shelf, position: Position, weights: Floats) -> "Slot":
        """Find the words that fit. `weights` says how likely each of the shelf's words is."""
        members, steps = shelf.replay(position, weights)
        members = members[np.argsort(-weights[members], kind="stable")]
        return cls(shelf, position, members, weights[members] / weights[members].sum(), steps)

    @property
    def words(self) -> tuple[str, ...]:
        """The words that fit."""
        return tuple(self.shelf.words[member] for member in self.members)

    @property
    def chances(self) -> Floats:
        """Each letter's chance of being in the word."""
        chances: Floats = self.shares @ (self.shelf.shown[self.members] > 0)
        return chances.clip(max=1)

    @property
    def bits(self) -> Floats:
        """The information that each letter is expected to give about the word."""
        return expected_bits(self.shelf.shown[self.members].T, self.shares)


def likeliest_phrases(slots: Sequence[Slot]) -> tuple[str, ...]:
    """Return the likeliest ways to fill every word."""
    best = [(0.0, "")]
    for slot in slots:
        words = list(zip(slot.shares[:_PHRASES], slot.words, strict=False))
        longer = (
            (log + math.log(p), f"{start} {word}") for log, start in best for p, word in words
        )
        best = nlargest(_PHRASES, longer, key=lambda phrase: phrase[0])
    return tuple(phrase.strip() for _, phrase in best)


def joint_steps(slots: Sequence[Slot], position: Position) -> tuple[Step, ...]:
    """Return what each letter told of all the words together, with their candidates summed."""
    return tuple(
        Step(
            letter,
            position.outcome(letter),
            _total([step.expected_bits for step in steps]),
            _total([step.gained_bits for step in steps]),
            sum(step.left for step in steps),
        )
        for letter, *steps in zip(position.tried, *(slot.steps for slot in slots), strict=True)
    )


def _total(bits: Sequence[float | None]) -> float | None:
    known = [amount for amount in bits if amount is not None]
    return sum(known) if known else None
