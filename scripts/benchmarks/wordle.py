"""The optimal Wordle tree against a plain NumPy greedy-entropy run, feedback table included.

It uses the original lists if `CODENAMES_REFERENCE_DATA` is set, and our own otherwise.
"""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks import Figure, seconds
from codenames.companions.information import Ints
from codenames.companions.wordle import Wordle
from codenames.companions.wordlists import read_words

OPENER = "salet"
_PATTERNS = 3 ** len(OPENER)


def run() -> list[Figure]:
    lists = Wordle()
    if folder := os.environ.get("CODENAMES_REFERENCE_DATA"):
        names = ("answers-2315.txt", "allowed-12972.txt")
        lists = Wordle(*(read_words(Path(folder, "wordle", name)).words for name in names))
    totals = {}

    def search() -> None:
        games = Wordle(lists.answers, lists.allowed).play_all("optimal", OPENER)
        totals["optimal"] = sum(map(len, games.values()))

    # The loops are compiled once after an install, which is no part of the search.
    Wordle(lists.answers[:50], [OPENER]).play_all("optimal")
    plain = seconds(lambda: totals.update(greedy=_greedy(lists.answers, lists.allowed)))
    optimal = seconds(search)
    detail = (
        f"{totals['optimal']:,} guesses in {optimal:.1f} s, against {totals['greedy']:,} in "
        f"{plain:.1f} s"
    )
    return [Figure("Wordle optimal tree / NumPy greedy", optimal / plain, detail, at_most=15)]


def _table(answers: Sequence[str], allowed: Sequence[str]) -> Ints:
    hidden, guesses = (
        np.array([list(word.encode()) for word in words], np.uint8) for words in (answers, allowed)
    )
    places = range(len(OPENER))
    green = [guesses[:, [place]] == hidden[:, place] for place in places]
    table = np.zeros((len(guesses), len(hidden)), np.uint8)
    for place in places:
        letter, spare = guesses[:, [place]], np.zeros(table.shape, np.int8)
        for other in places:
            spare += (letter == hidden[:, other]) & ~green[other]
            if other < place:
                spare -= (letter == guesses[:, [other]]) & ~green[other]
        table = table * 3 + np.maximum(green[place] * np.uint8(2), spare > 0)
    return table


def _greedy(answers: Sequence[str], allowed: Sequence[str]) -> int:
    """The guesses in all when each is the one with the most bits."""
    table, rows = _table(answers, allowed), np.searchsorted(allowed, answers)
    offsets = _PATTERNS * np.arange(len(allowed))[:, None]

    def choose(left: Ints) -> int:
        counts = np.bincount((table[:, left] + offsets).ravel(), minlength=offsets.size * _PATTERNS)
        sizes = np.arange(len(left) + 1)
        spread = (sizes * np.log2(sizes.clip(1)))[counts].reshape(-1, _PATTERNS).sum(axis=1)
        # A possible answer wins a tie.
        spread[rows[left]] -= 1e-6
        return int(spread.argmin())

    def total(left: Ints, guess: int) -> int:
        codes = table[guess, left]
        groups = [left[codes == code] for code in np.unique(codes) if code != _PATTERNS - 1]
        return len(left) + sum(
            2 * len(g) - 1 if len(g) < 3 else total(g, choose(g)) for g in groups
        )

    return total(np.arange(len(answers)), allowed.index(OPENER))
