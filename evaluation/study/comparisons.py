"""Generators ranked against each other, and judges' agreement with each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from evaluation.study.intervals import ALPHA, Sample, clustered_variance, codes
from evaluation.study.judgements import Judgement

# Each pair that met is given half a win each way, so that a clean sweep has a finite strength.
_PRIOR_WINS = 0.5


@dataclass(frozen=True)
class Strength:
    """The log-odds of being taken for the more human, against an average generator."""

    strength: float
    #: None with a single judge or item.
    ci95: tuple[float, float] | None


@dataclass(frozen=True)
class Agreement:
    #: Krippendorff's alpha: 0 is chance and 1 is perfect. None if every answer was the same.
    alpha: float | None
    #: The share of pairs of judges who gave the same answer to the same trial.
    observed: float


def bradley_terry(contests: Sequence[Judgement]) -> dict[str, Strength]:
    """Each generator's strength, the greatest first, with errors clustered as the rates' are."""
    from statsmodels.genmod import families, generalized_linear_model

    names = sorted({name for one in contests for name in (one.generator, one.rival)})
    sides = np.eye(len(names))
    signs = sides[[names.index(one.generator) for one in contests]]
    signs -= sides[[names.index(one.rival) for one in contests]]
    won = np.array([one.value for one in contests])
    # Only differences matter, so the fit holds the first at 0, and then the mean is removed.
    centred = (sides - 1 / len(names))[:, 1:]
    met = np.unique(signs * signs[np.arange(len(signs)), np.abs(signs).argmax(1), None], axis=0)
    fit = generalized_linear_model.GLM(
        np.concatenate([won, np.ones(len(met)), np.zeros(len(met))]),
        np.concatenate([signs, met, met])[:, 1:],
        families.Binomial(),
        freq_weights=np.concatenate([np.ones(len(won)), np.full(2 * len(met), _PRIOR_WINS)]),
    ).fit()
    strengths = centred @ fit.params
    spread = centred @ fit.cov_params()
    pulls = spread @ (signs[:, 1:] * (won - fit.mu[: len(won)])[:, None]).T
    sample = Sample(pulls, codes(c.judge for c in contests), codes(c.item for c in contests))
    reach = None
    if sample.clusters > 1:
        variance, freedom = clustered_variance([sample])
        variance = np.maximum(variance, np.diag(spread @ centred.T))
        reach = stats.t.isf(ALPHA / 2, freedom) * np.sqrt(variance)
    return {
        names[i]: Strength(
            float(strengths[i]),
            None
            if reach is None
            else (float(strengths[i] - reach[i]), float(strengths[i] + reach[i])),
        )
        for i in np.argsort(-strengths)
    }


def agreement(judgements: Sequence[Judgement]) -> Agreement | None:
    """How far judges agree on the trials that two or more of them had, if there are any."""
    trials: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
    for one in judgements:
        trials[one.item, one.generator, one.rival, one.clue, one.rival_clue][one.judge] = one.value
    shared = [(sum(votes.values()), len(votes)) for votes in trials.values() if len(votes) > 1]
    if not shared:
        return None
    yes, size = np.array(shared).T
    total = size.sum()
    observed = float((2 * yes * (size - yes) / (size - 1)).sum() / total)
    expected = float(2 * yes.sum() * (total - yes.sum()) / (total * (total - 1)))
    return Agreement(1 - observed / expected if expected else None, 1 - observed)
