"""Rates and their differences, with errors clustered by both judge and item.

The variance is Cameron, Gelbach and Miller's: by judge, plus by item, less by both. Three
small-sample corrections keep it honest with a handful of judges: Bell and McCaffrey's for large
clusters, Satterthwaite's degrees of freedom, and Wilson's interval on the effective sample size.

Values may hold many studies of one layout, one a row, which is how the planner simulates.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, stats

ALPHA = 0.05
# Stands in for a variance of zero, so that nothing is divided by it.
_TINY = 1e-18

Values = NDArray[np.float64]
Codes = NDArray[np.intp]


@dataclass(frozen=True)
class Sample:
    """Answers from 0 to 1, with the number of the judge and of the item behind each."""

    values: Values
    judges: Codes
    items: Codes

    @property
    def clusters(self) -> int:
        """The judges or the items, whichever are fewer."""
        return min(len(np.unique(self.judges)), len(np.unique(self.items)))

    def where(self, chosen: NDArray[np.bool_]) -> "Sample":
        return Sample(self.values[..., chosen], self.judges[chosen], self.items[chosen])


@dataclass(frozen=True)
class Estimate:
    """A value, its standard error and its 95% interval: numbers, or one of each for each study."""

    value: Any
    error: Any
    freedom: Any
    low: Any
    high: Any

    def p_different(self, null: float) -> Any:
        """The two-sided p-value for a difference from `null`."""
        return 2 * stats.t.sf(abs(self.value - null) / self.error, self.freedom)

    def p_equivalent(self, null: float, margin: float) -> Any:
        """Two one-sided tests: small only if the value is within the margin on both sides."""
        return stats.t.sf((margin - abs(self.value - null)) / self.error, self.freedom)


def codes(names: Iterable[Hashable]) -> Codes:
    """Number the names from 0, in the order of their first appearance."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(name, len(seen)) for name in names], dtype=np.intp)


def rate(sample: Sample) -> Estimate:
    """The mean answer. One judge or one item says nothing of others, so that gives 0 to 1."""
    mean = sample.values.mean(axis=-1)
    if sample.clusters < 2:
        return Estimate(mean, np.inf, 1.0, 0 * mean, 0 * mean + 1)
    variance, freedom = clustered_variance([_influence(sample)])
    # Answers that are all alike show no spread, so each cluster counts as one answer.
    alike = _all_alike(sample)
    size = np.where(alike, sample.clusters, mean * (1 - mean) / variance)
    freedom = np.where(alike, np.inf, freedom)
    pull = stats.t.isf(ALPHA / 2, freedom) ** 2 / size
    centre = (mean + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    low, high = np.clip(centre - reach, 0, mean), np.clip(centre + reach, mean, 1)
    # The error that a rate of 50% would have, so that the test of 50% agrees with the interval.
    return Estimate(mean, 0.5 / np.sqrt(size), freedom, low, high)


def difference(first: Sample, second: Sample) -> Estimate:
    """The first rate less the second. The two number their judges and items alike."""
    one, other = rate(first), rate(second)
    gap = one.value - other.value
    if min(first.clusters, second.clusters) < 2:
        return Estimate(gap, np.inf, 1.0, 0 * gap - 1, 0 * gap + 1)
    variance, freedom = clustered_variance([_influence(first), _influence(second, sign=-1)])
    for sample, estimate in ((first, one), (second, other)):
        unseen = (estimate.high - estimate.low) / 2 / stats.norm.isf(ALPHA / 2)
        variance = variance + _all_alike(sample) * unseen**2
    reach = stats.t.isf(ALPHA / 2, freedom) * np.sqrt(variance)
    low, high = np.maximum(gap - reach, -1), np.minimum(gap + reach, 1)
    return Estimate(gap, np.sqrt(variance), freedom, low, high)


def clustered_variance(parts: Sequence[Sample]) -> tuple[Values, Values]:
    """The variance of an estimate and its degrees of freedom.

    Each part holds, for each of its answers, how far that answer moves the estimate.
    """
    judges = np.concatenate([part.judges for part in parts])
    items = np.concatenate([part.items for part in parts])
    cells = np.unique(judges * (items.max() + 1) + items, return_inverse=True)[1]
    by_judge, by_item, by_both = (_one_way(parts, groups) for groups in (judges, items, cells))
    # Answers that share a judge or an item are never taken as better than independent ones.
    variance = np.maximum(np.maximum(by_judge + by_item - by_both, by_both), _TINY)
    of_judges, of_items = _freedom(judges), _freedom(items)
    freedom = variance**2 / (by_judge**2 / of_judges + by_item**2 / of_items + _TINY**2)
    return variance, np.clip(freedom, min(of_judges, of_items), len(judges) - 1)


def _all_alike(sample: Sample) -> NDArray[np.bool_]:
    return np.asarray(np.ptp(sample.values, axis=-1) == 0)


def _influence(sample: Sample, sign: int = 1) -> Sample:
    residuals = sample.values - sample.values.mean(axis=-1, keepdims=True)
    return Sample(sign * residuals / len(sample.judges), sample.judges, sample.items)


def _one_way(parts: Sequence[Sample], groups: Codes) -> Values:
    """The sum of each group's squared total."""
    ends = np.cumsum([len(part.judges) for part in parts])
    # A large group pulls the mean towards itself, which hides part of its own deviation.
    shares = [np.bincount(own)[own] / len(own) for own in np.split(groups, ends[:-1])]
    weights = 1 / np.sqrt(1 - np.concatenate(shares))
    members = sparse.csr_array((weights, (groups, np.arange(len(groups)))))
    totals = members @ np.concatenate([part.values for part in parts], axis=-1).T
    return np.asarray((totals**2).sum(axis=0))


def _freedom(groups: Codes) -> float:
    """One less than the number of groups when they are of one size, and fewer when not."""
    shares = np.bincount(groups) / len(groups)
    terms = shares**2 / (1 - shares)
    return float(1 / ((shares**2).sum() + terms.sum() ** 2 - (terms**2).sum()))
