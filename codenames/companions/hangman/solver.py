"""Advice for a Hangman game, whole games played by a strategy, and their exact odds."""

import random
import string
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from codenames.companions.hangman.letters import LetterModel
from codenames.companions.hangman.phrases import Slot, joint_steps, likeliest_phrases
from codenames.companions.hangman.player import LetterPicker
from codenames.companions.hangman.rules import LIVES, MAX_LENGTH, Position
from codenames.companions.hangman.shelf import Shelf
from codenames.companions.information import Floats, Progress, Step, check_strategy, no_progress
from codenames.companions.wordlists import as_words, frequencies, own_words
from codenames.errors import InvalidInputError
from codenames.text import quoted

STRATEGIES = ("lookahead", "entropy", "likeliest", "robust", "random")
# Room for Latin with every accent. The letter model grows with the cube of this.
_MAX_ALPHABET = 100
# Outcomes are numbered in 16 bits.
_MAX_PER_LENGTH = 65_000


@dataclass(frozen=True)
class LetterSuggestion:
    """A letter, its chance of being in the word, and its expected bits if any listed word fits."""

    letter: str
    chance: float
    bits: float | None


@dataclass(frozen=True)
class HangmanAdvice:
    """The candidates, the best letters and `win`, the strategy's chance from here.

    With no candidates, the letters come from the letter model. For a phrase, `by_word` holds each
    word's candidates, `candidates` only the likeliest whole phrases, and `win` is not worked out.
    """

    suggestions: tuple[LetterSuggestion, ...]
    candidates: tuple[str, ...]
    steps: tuple[Step, ...]
    win: float | None
    by_word: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Analysis:
    """Each word's exact chance of being found."""

    chances: dict[str, float]

    @property
    def mean(self) -> float:
        """The chance of finding a word that is picked at random."""
        return sum(self.chances.values()) / len(self.chances)

    @property
    def worst(self) -> float:
        """The chance of finding the hardest word."""
        return min(self.chances.values())

    @property
    def never(self) -> list[str]:
        """The words that are never found."""
        return [word for word, chance in self.chances.items() if chance == 0]


class Hangman:
    """A solver for one list. A seed breaks ties and picks the robust tree: keep it for a game."""

    def __init__(self, words: Iterable[str] | None = None, *, lives: int = LIVES) -> None:
        self.words = own_words("hangman") if words is None else tuple(as_words(words))
        self.lives = lives
        letters = set("".join(self.words))
        if not letters.isdisjoint(string.ascii_lowercase):
            letters.update(string.ascii_lowercase)
        self.alphabet = "".join(sorted(letters))
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in self.words:
            self._by_length[len(word)].append(word)
        self._check_limits()
        self._is_own = words is None
        self._phrase_shelf = cache(self._shelf_for_phrases)
        self._shelf = cache(lambda n: Shelf(self._by_length.get(n, []), n, self.alphabet))

    def suggest(
        self, position: Position, strategy: str = "lookahead", top: int = 5, seed: int = 0
    ) -> HangmanAdvice:
        """Return the strategy's letter, then other good ones, and what each letter has told."""
        _check(strategy, seed)
        if len(position.words) > 1:
            return self._suggest_for_phrase(position, strategy, top, seed)
        shelf = self._shelf(len(position.pattern))
        members, steps = shelf.replay(position)
        candidates = tuple(shelf.words[member] for member in members)
        untried = [letter for letter in self.alphabet if letter not in position.tried]
        if position.is_over(self.lives) or not untried:
            return HangmanAdvice((), candidates, steps, float(position.won))
        if top < 1:
            return HangmanAdvice((), candidates, steps, None)
        if not candidates:
            options = [
                LetterSuggestion(x, self._letters.chance(position, x), None) for x in untried
            ]
            options.sort(key=lambda option: -option.chance)
            if strategy == "random":
                random.Random(f"{seed} {position}").shuffle(options)
            return HangmanAdvice(tuple(options[:top]), (), steps, None)
        player, left = (
            LetterPicker(shelf, strategy, self.lives, seed),
            self.lives - len(position.missed),
        )
        first = player.choose(members, position.tried, left)
        shares, bits = (shelf.shown[members] > 0).mean(axis=0), shelf.bits(members)
        merit = dict(zip(self.alphabet, bits if strategy == "entropy" else shares, strict=True))
        options = [
            LetterSuggestion(letter, float(share), float(gain))
            for letter, share, gain in zip(self.alphabet, shares, bits, strict=True)
            if letter == first or (share and letter in untried)
        ]
        options.sort(key=lambda option: (option.letter != first, -merit[option.letter]))
        win = float(player.chances(members, position.tried, left).mean())
        return HangmanAdvice(tuple(options[:top]), candidates, steps, win)

    def play(self, word: str, strategy: str = "lookahead", seed: int = 0) -> Position:
        """Play the strategy against any word or phrase, and return the last position."""
        position = Position.of(word)
        while best := self.suggest(position, strategy, 1, seed).suggestions:
            position = position.guess(best[0].letter, word, self.lives)
        return position

    def play_all(
        self, strategy: str = "lookahead", seed: int = 0, progress: Progress = no_progress
    ) -> dict[str, str]:
        """Play against every word, and return the letters tried until each game ends."""
        games: dict[str, str] = {}
        for shelf in self._shelves(strategy, seed, None, progress):
            games.update(LetterPicker(shelf, strategy, self.lives, seed).games())
        return dict(sorted(games.items()))

    def analyse(
        self,
        strategy: str = "lookahead",
        length: int | None = None,
        progress: Progress = no_progress,
    ) -> Analysis:
        """Work out the exact odds over every tie and draw, for all words or one length's."""
        chances: dict[str, float] = {}
        for shelf in self._shelves(strategy, 0, length, progress):
            if strategy == "robust":
                odds = shelf.mixture(self.lives).mean(axis=0)
            else:
                odds = LetterPicker(shelf, strategy, self.lives, 0).chances(
                    shelf.everyone, "", self.lives
                )
            chances.update(zip(shelf.words, odds.tolist(), strict=True))
        return Analysis(chances)

    @cached_property
    def _letters(self) -> LetterModel:
        return LetterModel(self.words, self.alphabet)

    def _shelf_for_phrases(self, length: int) -> tuple[Shelf, Floats]:
        """Our words gain OF and DON'T, and count by their frequency. A user's count alike."""
        if not self._is_own:
            return self._shelf(length), np.ones(len(self._shelf(length).words))
        extra = [word for word in own_words("hangman-phrases") if len(word) == length]
        shelf = Shelf([*self._by_length.get(length, []), *extra], length, self.alphabet)
        return shelf, frequencies(shelf.words)

    def _suggest_for_phrase(
        self, position: Position, strategy: str, top: int, seed: int
    ) -> HangmanAdvice:
        """No tree is searched: the letters go by their bits, by chance, or else by likelihood."""
        slots = []
        for word in position.words:
            shelf, weights = self._phrase_shelf(len(word))
            slots.append(Slot.of(shelf, Position(word, position.tried), weights))
        misses = np.prod([1 - self._chances(slot) for slot in slots], axis=0)
        bits = np.sum([slot.bits for slot in slots], axis=0)
        listed, over = any(len(slot.members) for slot in slots), position.is_over(self.lives)
        options = [
            LetterSuggestion(letter, float(1 - miss), float(gain) if listed else None)
            for letter, miss, gain in zip(self.alphabet, misses, bits, strict=True)
            if not over and letter not in position.tried
        ]
        if strategy == "random":
            random.Random(f"{seed} {position}").shuffle(options)
        elif strategy == "entropy":
            options.sort(key=lambda option: (option.bits or 0, option.chance), reverse=True)
        else:
            options.sort(key=lambda option: (option.chance, option.bits or 0), reverse=True)
        return HangmanAdvice(
            tuple(options[: max(top, 0)]),
            likeliest_phrases(slots),
            joint_steps(slots, position),
            float(position.won) if over else None,
            tuple(slot.words for slot in slots),
        )

    def _chances(self, slot: Slot) -> Floats:
        if len(slot.members) or slot.position.won or set(self.alphabet) <= set(slot.position.tried):
            return slot.chances
        return np.array([self._letters.chance(slot.position, x) for x in self.alphabet])

    def _check_limits(self) -> None:
        if not 1 <= self.lives <= _MAX_ALPHABET:
            raise InvalidInputError(f"A game has 1 to {_MAX_ALPHABET} lives, not {self.lives}.")
        if not self.words:
            raise InvalidInputError("The list has no words.")
        if len(self.alphabet) > _MAX_ALPHABET:
            raise InvalidInputError(
                f"The list uses {len(self.alphabet)} letters. The limit is {_MAX_ALPHABET}."
            )
        for length, words in self._by_length.items():
            if length > MAX_LENGTH:
                raise InvalidInputError(
                    f"{quoted(words[0])} is longer than {MAX_LENGTH} letters. Remove it."
                )
            if len(words) > _MAX_PER_LENGTH:
                raise InvalidInputError(
                    f"The list has {len(words):,} words of {length} letters. The limit is "
                    f"{_MAX_PER_LENGTH:,}."
                )

    def _shelves(
        self, strategy: str, seed: int, length: int | None, progress: Progress
    ) -> Iterator[Shelf]:
        _check(strategy, seed)
        if length is not None and length not in self._by_length:
            raise InvalidInputError(f"The list has no word of {length} letters.")
        lengths = sorted(self._by_length) if length is None else [length]
        for done, size in enumerate(lengths, 1):
            yield self._shelf(size)
            progress(done, len(lengths))


def _check(strategy: str, seed: int) -> None:
    check_strategy(strategy, STRATEGIES)
    if seed < 0:
        raise InvalidInputError(f"The seed is {seed}. Use a whole number from 0.")
