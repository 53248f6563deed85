"""Fit the strength of a link, and a person's odds, to the cards that people picked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_expit, logsumexp

from codenames.association.evidence import FEATURES, Words, evidence
from codenames.association.model import CONSTANT
from codenames.association.weights import Curve, Named
from codenames.lexicon import Lexicon
from evaluation.turns import HumanTurn

Array = NDArray[Any]

_RIDGE = 0.02
# The strengths that a typical card and a typical pick are scaled to.
_UNRELATED, _PICKED = 0.03, 0.4


@dataclass(frozen=True)
class Choices:
    """Every single pick that people made."""

    #: By turn, card and feature. Short boards are padded.
    features: Array
    #: By pick: its turn, the cards still open, the card picked, and how much it counts.
    turn: Array
    open: Array
    picked: Array
    weight: Array
    #: Each point at which a person was free to stop: the turn, the open cards, whether they did.
    pauses: list[tuple[int, Array, bool]]


def gather(lexicon: Lexicon, turns: Sequence[HumanTurn]) -> Choices:
    turns = [t for t in turns if t.guesses and all(map(lexicon.resolve, (t.clue, *t.words)))]
    size = max(len(turn.words) for turn in turns)
    features = np.zeros((len(turns), size, len(FEATURES)))
    picks, pauses = [], []
    for index, turn in enumerate(turns):
        clue, cards = Words.of(lexicon, [turn.clue]), Words.of(lexicon, turn.words)
        features[index, : len(turn.words)] = evidence(clue, cards).features[0]
        for guess in turn.guesses:
            orders = [guess] if turn.ordered else list(permutations(guess))
            # Many people's answers to one clue say less than as many clues would.
            weight = 1 / (len(orders) * len(turn.guesses) ** 0.5)
            for order in orders:
                left = np.arange(size) < len(turn.words)
                for place, word in enumerate(order, 1):
                    picks.append((index, left.copy(), turn.words.index(word), weight))
                    left[turn.words.index(word)] = False
                    if turn.key and place < (turn.number or 0) and turn.key[word] == "own":
                        pauses.append((index, left.copy(), place == len(order)))
    turn_of, left, picked, weights = map(np.array, zip(*picks, strict=True))
    sources = np.array([turn.source for turn in turns])[turn_of]
    for source in set(sources):
        # Likewise one big source says less than several small ones.
        weights[sources == source] /= weights[sources == source].sum() ** 0.5
    return Choices(features, turn_of, left, picked, weights / weights.sum(), pauses)


def fit_picks(choices: Choices) -> tuple[Named, Curve, float]:
    """The weights, the curve and the strength at which people stop, by Plackett–Luce likelihood.

    The cosine's weight is held at 1 while the rest are found.
    """
    count, each = len(FEATURES), np.arange(len(choices.turn))

    def loss(values: Array) -> tuple[float, Array]:
        weights, (height, middle, width, slope) = np.r_[1, values[: count - 1]], values[count - 1 :]
        centred = choices.features @ weights - middle
        bend = np.tanh(centred / width)
        scores = np.where(choices.open, (height * bend + slope * centred)[choices.turn], -np.inf)
        scores -= logsumexp(scores, axis=1, keepdims=True)
        errors = np.exp(scores)
        errors[each, choices.picked] -= 1
        pull = np.zeros_like(centred)
        np.add.at(pull, choices.turn, errors * choices.weight[:, None])
        steep = height * (1 - bend**2) / width
        inner = pull * (steep + slope)
        gradient = [
            *(np.einsum("ij,ijk->k", inner, choices.features) + 2 * _RIDGE * weights)[1:],
            np.sum(pull * bend),
            -inner.sum(),
            -np.sum(pull * steep * centred) / width,
            np.sum(pull * centred),
        ]
        misfit = -choices.weight @ scores[each, choices.picked]
        return misfit + _RIDGE * weights @ weights, np.array(gradient)

    start = np.r_[np.zeros(count - 1), 2, 0.3, 0.4, 2]
    bounds = [(None, None)] * (count - 1) + [(0, None), (None, None), (0.05, None), (0.5, None)]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    weights, (height, middle, width, slope) = np.r_[1, best[: count - 1]], best[count - 1 :]
    # One scale for every rebuild, so that the thresholds of the styles keep their meaning.
    raw = choices.features @ weights
    unrelated = np.median(raw[choices.turn][choices.open])
    scale = (_PICKED - _UNRELATED) / (np.median(raw[choices.turn, choices.picked]) - unrelated)
    shift = _UNRELATED - scale * unrelated
    curve = Curve(height, scale * middle + shift, scale * width, slope / scale)
    named = dict(zip((*FEATURES, CONSTANT), (*(scale * weights), shift), strict=True))
    return named, curve, _fit_stop(choices, curve(scale * raw + shift), curve)


def _fit_stop(choices: Choices, scores: Array, curve: Curve) -> float:
    going_on = np.array([logsumexp(scores[turn][left]) for turn, left, _ in choices.pauses])
    signs = np.array([1 if stopped else -1 for *_, stopped in choices.pauses])
    found = minimize_scalar(
        lambda stop: -log_expit(signs * (curve(stop) - going_on)).sum(), bounds=(-0.5, 1)
    )
    return float(found.x)
