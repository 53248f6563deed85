"""The feedback of many guesses against many answers, as arrays."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from codenames.companions.compiled import compiled
from codenames.companions.information import Flags, Ints

# A feedback's code has one base-3 digit for each letter, in this order.
COLOURS = "BYG"


def spell(words: Sequence[str], length: int) -> NDArray[np.uint32]:
    """Return a row of code points for each word."""
    return np.array(words, dtype=f"U{length}").view(np.uint32).reshape(len(words), length)


def code_of(feedback: str) -> int:
    """Return feedback as a number in base 3, with the first letter as its lowest digit."""
    return sum(COLOURS.index(colour) * 3**place for place, colour in enumerate(feedback))


@compiled
def feedback_table(guesses: Ints, answers: Ints) -> NDArray[np.uint16]:
    """The code of each guess (a row) against each answer (a column)."""
    count, length = answers.shape
    # With the answers innermost and no branches, the loops below run on whole vectors.
    letters = answers.T.copy()
    table = np.zeros((len(guesses), count), np.uint16)
    spare = np.zeros(count, np.int32)
    for row in range(len(guesses)):
        guess, codes = guesses[row], table[row]
        for place in range(length):
            letter, digit = guess[place], 3**place
            spare[:] = 0
            for other in range(length):
                column = letters[other]
                if guess[other] != letter:
                    for answer in range(count):
                        spare[answer] += column[answer] == letter
                elif other < place:
                    # An earlier copy that is not green takes a spare letter first.
                    for answer in range(count):
                        spare[answer] -= column[answer] != letter
            column = letters[place]
            for answer in range(count):
                # numba 0.62, the last for Intel Macs, has no `max` of a number and a bool.
                yellow = int(spare[answer] > 0)
                codes[answer] += digit * max(2 * (column[answer] == letter), yellow)
    return table


@compiled
def hard_mode_allows(words: Ints, pool: Ints, guess: Ints, code: int) -> Flags:
    """Which of `words[pool]` keep the greens and use the revealed letters of one scored guess."""
    length = len(guess)
    allowed = np.ones(len(pool), np.bool_)
    for place in range(length):
        colour, letter = code // 3**place % 3, guess[place]
        if colour == 0:
            continue
        revealed = 0
        for other in range(length):
            revealed += guess[other] == letter and code // 3**other % 3 > 0
        for index in range(len(pool)):
            if allowed[index]:
                word, copies = pool[index], 0
                for other in range(length):
                    copies += words[word, other] == letter
                allowed[index] = copies >= revealed and (
                    colour == 1 or words[word, place] == letter
                )
    return allowed
