"""Guessers against people's guesses, and the forecast against what people did."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import permutations
from math import log

import numpy as np
import pandas as pd

from codenames.card import Role
from codenames.forecast import forecast
from codenames.guessers import Guesser
from codenames.registry import load_guesser
from codenames.signature import signature
from evaluation.offline.bootstrap import by_source, mean
from evaluation.offline.failures import Attempts
from evaluation.signing import signed
from evaluation.turns import HUMAN, HumanTurn, digest

AGREEMENT, LOG_LOSS = "agreement", "log-loss"
_BINS = 10
# A guesser that rules out the card that a person picked pays for it, but not without limit.
_LEAST_CHANCE = 1e-6


def evaluate_guessers(
    guessers: Mapping[str, Guesser], turns: Sequence[HumanTurn], *, seed: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each guesser's agreement and log-loss by source, and the calibration of its first pick."""
    figures: list[dict[str, object]] = []
    bins: list[dict[str, object]] = []
    data = digest(turns)
    languages = {turn.language for turn in turns}
    for name, guesser in guessers.items():
        picks, cards = _read_clues(name, guesser, turns)
        mark = {"signature": f"{signed(guesser, languages)}|data:{data}|seed:{seed}"}
        for column in (AGREEMENT, LOG_LOSS):
            found = by_source(picks, column, share=column == AGREEMENT, seed=seed)
            figures += [{"guesser": name} | figure | mark for figure in found]
        bins += [{"guesser": name} | row | mark for row in _calibration(cards, seed)]
    return pd.DataFrame(figures), pd.DataFrame(bins)


def agreement_references(turns: Sequence[HumanTurn], *, seed: int = 0) -> pd.DataFrame:
    """The agreement that another person reaches, and GPT-4, where the turns record them."""
    pairs: dict[str, list[tuple[HumanTurn, Sequence[str], Sequence[str], float]]] = {
        "another person": [(t, *pair) for t in turns for pair in _two_people(t)],
        "GPT-4": [
            (t, guess, t.gpt4_guess, 1) for t in turns if t.gpt4_guess for guess in t.guesses
        ],
    }
    mark = {"signature": signature("recorded", data=digest(turns), seed=seed)}
    figures = []
    for name, listed in pairs.items():
        rows = pd.DataFrame(
            [
                (t.source, t.board, _agreement(own, other), weight)
                for t, own, other, weight in listed
            ],
            columns=["source", "board", AGREEMENT, "weight"],
        )
        # A mean over fewer sources would not compare with the guessers' own.
        for _, group in rows.groupby("source", sort=False):
            found = by_source(group, AGREEMENT, share=True, seed=seed)
            figures += [{"guesser": name} | figure | mark for figure in found]
    return pd.DataFrame(figures)


def calibrate_forecast(turns: Sequence[HumanTurn], *, seed: int = 0) -> pd.DataFrame:
    """For each tenth of the chance forecast for a person's target, how often it was found."""
    rows = []
    for turn in turns:
        if turn.giver != HUMAN or not (turn.targets and turn.guesses and turn.number):
            continue
        board = turn.to_board()
        ours = board.remaining(Role.BLUE)
        picked = forecast(board, Role.BLUE, turn.clue, turn.number).picked
        reached = [_reached(turn, guess, ours) for guess in turn.guesses]
        for target in turn.targets:
            share = sum(cards.get(target, 0) for cards in reached) / len(reached)
            rows.append((f"{turn.source} {turn.board}", picked[target], share, len(reached)))
    model = signed(load_guesser(), (turn.language for turn in turns))
    mark = {"signature": f"{model}|data:{digest(turns)}|seed:{seed}"}
    return pd.DataFrame([{"guesser": "forecast"} | row | mark for row in _calibration(rows, seed)])


def _read_clues(
    name: str, guesser: Guesser, turns: Sequence[HumanTurn]
) -> tuple[pd.DataFrame, list[tuple[str, float, float, int]]]:
    picks, cards, attempts = [], [], Attempts(f"The guesser {name}")
    for turn in turns:
        if not turn.guesses:
            continue
        ranking = attempts.make(partial(guesser.rank, turn.view(), turn.clue, turn.number))
        chances = {card.word: card.probability for card in ranking or ()}
        chances = chances or dict.fromkeys(turn.words, 1 / len(turn.words))
        for guess in turn.guesses:
            loss = -log(max(chances[guess[0]], _LEAST_CHANCE)) if turn.ordered else np.nan
            # A file may list the targets first, so a blind guess gets its expected share.
            agreed = _agreement(guess, list(chances)) if ranking else len(guess) / len(chances)
            picks.append((turn.source, turn.board, agreed, loss))
        if turn.ordered:
            firsts, people = Counter(guess[0] for guess in turn.guesses), len(turn.guesses)
            board = f"{turn.source} {turn.board}"
            cards += [(board, p, firsts[word] / people, people) for word, p in chances.items()]
    attempts.finish("count as blind guesses")
    return pd.DataFrame(picks, columns=["source", "board", AGREEMENT, LOG_LOSS]), cards


def _agreement(guess: Sequence[str], ranking: Sequence[str]) -> float:
    return len(set(guess).intersection(ranking[: len(guess)])) / len(guess)


def _two_people(turn: HumanTurn) -> Iterator[tuple[Sequence[str], Sequence[str], float]]:
    """Each person with each other one, weighted so that a person counts once."""
    for own, other in permutations(turn.guesses, 2):
        yield own, other, 1 / (len(turn.guesses) - 1)


def _reached(turn: HumanTurn, guess: Sequence[str], ours: Sequence[str]) -> dict[str, float]:
    """The cards that this guess finds in a real turn, which ends at a miss or at the number."""
    picks = guess[: turn.number]
    if not turn.ordered:
        # Any order is as likely, so a card comes before all m misses one time in m + 1.
        misses = sum(word not in ours for word in picks)
        return dict.fromkeys(picks, 1 / (misses + 1))
    end = next((place for place, word in enumerate(picks) if word not in ours), len(picks))
    return dict.fromkeys(picks[:end], 1.0)


def _calibration(
    cases: Sequence[tuple[str, float, float, int]], seed: int
) -> Iterator[dict[str, object]]:
    """For each tenth of the stated chances, how often the thing happened."""
    rows = pd.DataFrame(cases, columns=["board", "said", "observed", "weight"])
    for place, group in rows.groupby(np.minimum(rows["said"] * _BINS, _BINS - 1).astype(int)):
        low = int(str(place)) / _BINS
        yield {
            "chance": f"{low:.1f}–{low + 1 / _BINS:.1f}",
            "said": float(np.average(group["said"], weights=group["weight"])),
            "cases": int(group["weight"].sum()),
            "figure": "observed",
            **mean(group, "observed", share=True, seed=seed),
        }
