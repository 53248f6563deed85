"""Which words may be the answer, which may be guessed, and how common each is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from codenames.companions.information import Floats
from codenames.companions.wordle.rules import LENGTHS, USUAL_LENGTH
from codenames.companions.wordlists import as_words, frequencies, own_words
from codenames.datafiles import data_path
from codenames.errors import InvalidInputError

# Every guess against every answer takes about ten seconds at these sizes.
_MAX_ANSWERS, _MAX_ALLOWED = 25_000, 60_000
# A setter picks any familiar word: THEIR is no likelier than PLANT. So weight grows with
# frequency and levels off, reaching a half at one use in a million words.
_FAMILIAR = 1e-6


@dataclass(frozen=True)
class Lists:
    """Words of one length in alphabetical order. Every answer is allowed.

    Our own lists have a `prior`, each allowed word's weight as the answer. Their `quiet` words are
    indelicate, or may be refused by another game, and are guessed only as the likeliest answer.
    """

    answers: tuple[str, ...]
    allowed: tuple[str, ...]
    length: int
    prior: tuple[float, ...] | None = None
    quiet: frozenset[str] = frozenset()

    @classmethod
    def of(
        cls, answers: Iterable[str] | None, allowed: Iterable[str] | None, length: int | None
    ) -> "Lists":
        """Make the lists. Ours stand in for missing ones; allowed words alone are all answers."""
        guesses = own_words("wordle-allowed") if allowed is None else as_words(allowed)
        if answers is not None:
            hidden: Sequence[str] = as_words(answers)
        else:
            hidden = own_words("wordle-answers") if allowed is None else guesses
        length = _main_length(hidden) if length is None else length
        if length not in LENGTHS:
            raise InvalidInputError(
                f"Words of {length} letters cannot be played. Use {LENGTHS[0]} to {LENGTHS[-1]}."
            )
        listed = tuple(word for word in hidden if len(word) == length)
        if answers is None and allowed is None:
            return cls._with_prior(listed, length)
        every = tuple(sorted({word for word in guesses if len(word) == length}.union(listed)))
        if not listed:
            raise InvalidInputError(f"The list of answers has no word of {length} letters.")
        if len(listed) > _MAX_ANSWERS or len(every) > _MAX_ALLOWED:
            raise InvalidInputError(
                f"The lists have {len(listed):,} answers and {len(every):,} allowed words. The "
                f"limits are {_MAX_ANSWERS:,} and {_MAX_ALLOWED:,}."
            )
        return cls(listed, every, length)

    @classmethod
    def _with_prior(cls, answers: tuple[str, ...], length: int) -> "Lists":
        lines = data_path("companions", "wordle-prior.txt").read_text("utf-8").splitlines()
        rows = [line.split() for line in lines if line.index(" ") == length]
        weights = {word: float(weight) for word, weight, *_ in rows}
        quiet = frozenset(word for word, _, *marks in rows if marks)
        return cls(answers, tuple(weights), length, tuple(weights.values()), quiet)


def commonness(words: Sequence[str]) -> Floats:
    """Return how likely a setter is to pick each English word, from 0 to 1."""
    frequency = frequencies(words)
    return frequency / (frequency + _FAMILIAR)


def _main_length(words: Sequence[str]) -> int:
    """The length of most words, or the usual one for a dictionary of all lengths."""
    lengths = Counter(map(len, words))
    return next((n for n, count in lengths.items() if 2 * count > len(words)), USUAL_LENGTH)
