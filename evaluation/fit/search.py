"""Fit what the search needs from the model itself, on dealt boards. No person's data is used."""

import random

import numpy as np

from codenames.association.evidence import ROUGH_FEATURES, Words, evidence
from codenames.association.model import CONSTANT, Model
from codenames.association.race import Race
from codenames.association.search import planning_odds
from codenames.association.weights import Named
from codenames.deal import default_deck
from codenames.legality import check_clue

_BOARDS = 40
_MOST_CARDS, _LARGEST_NUMBER = 9, 5
# The rough model only has to be right about words that could be good clues.
_NEAREST = 150
# By the model the best clue for one card never fails. Independent guessers miss one in twenty.
_FLATTERY = 0.95


def _deal(model: Model, rng: random.Random, size: int) -> tuple[str, ...]:
    # Some cards come from outside the deck, so that cards without notes are covered.
    return tuple(rng.sample([*default_deck(), *rng.sample(model.lexicon.clue_words, 80)], size))


def fit_rough(model: Model) -> Named:
    """Least squares from the cheap features to the full strength."""
    lexicon, rng = model.lexicon, random.Random(0)
    inputs, strengths = [], []
    for _ in range(_BOARDS):
        cards = Words.of(lexicon, _deal(model, rng, 6))
        rough = np.stack(np.broadcast_arrays(*model.rough_evidence(cards), 1), axis=-1)
        rows = np.unique(np.argsort(-rough.sum(axis=-1), axis=1)[:, :_NEAREST])
        inputs.append(rough[:, rows].reshape(-1, rough.shape[-1]))
        strengths.append(
            model.strengths(evidence(Words.of_rows(lexicon, rows), cards).features).T.ravel()
        )
    weights = np.linalg.lstsq(np.concatenate(inputs), np.concatenate(strengths))[0]
    return dict(zip((*ROUGH_FEATURES, CONSTANT), weights.tolist(), strict=True))


def fit_accuracy(model: Model) -> list[list[float]]:
    """How good the best clue of each number usually is, with each count of cards left."""
    rng, table = random.Random(0), []
    for own in range(1, _MOST_CARDS + 1):
        depth, best = min(own, _LARGEST_NUMBER), []
        for _ in range(_BOARDS):
            # The other cards dwindle with ours, from 16 to about 9.
            words = _deal(model, rng, own + 8 + own * 8 // _MOST_CARDS)
            odds = planning_odds(model.scan(words).strengths).T.astype(np.float64)
            shares = (
                np.sort(odds[:, :own], axis=1)[:, ::-1][:, :depth]
                / odds[:, own:].sum(axis=1)[:, None]
            )
            rows = np.unique(np.argsort(-shares, axis=0)[:40])
            rows = rows[[check_clue(model.lexicon.words[row], words).legal for row in rows]]
            race = Race(odds[rows, :own], odds[rows, own:].sum(axis=1))
            best.append(race.reach(depth).max(axis=0)[1:])
        table.append(list(_FLATTERY * np.mean(best, axis=0) ** (1 / np.arange(1, depth + 1))))
    return table
