"""How many judges and items a study needs, found by simulating it with the report's own tests."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special

from codenames.errors import InvalidInputError
from evaluation.study.design import (
    CHANCE,
    DEFAULT_MARGIN,
    DEFAULT_TRIALS,
    Format,
    Population,
    check_range,
)
from evaluation.study.intervals import ALPHA, Codes, Estimate, Sample, difference, rate

POWER = 0.8
# A simulated power of 80% then has a standard error of 0.9 points.
_STUDIES = 2000
# Sizes that are far from enough, or far more than enough, show it in the first batch.
_BATCH = 250
_CLEARLY = 0.12
_FEWEST_JUDGES, _MOST_JUDGES = 5, 1000


@dataclass(frozen=True)
class Goal:
    """To show that a generator is within `margin` or, if `gap` is given, to find such a gap."""

    format: Format = Format.PAIRED
    margin: float = DEFAULT_MARGIN
    gap: float | None = None
    generators: int = 1
    #: The most trials that one judge does, without controls and checks.
    trials: int = DEFAULT_TRIALS
    population: Population = Population()  # noqa: RUF009 - it is frozen

    def __post_init__(self) -> None:
        if self.format is Format.GUESSING:
            raise InvalidInputError("The planner sizes paired, single and game studies.")
        check_range("The margin", self.margin, 0.01, 0.4)
        if self.gap is not None:
            check_range("The difference", self.gap, 0.01, 0.45)
        check_range("The number of generators", self.generators, 1, 10)
        check_range("The number of trials", self.trials, 2 * self.generators, 100)

    def is_reached(self, found: Estimate) -> NDArray[np.bool_]:
        """For each simulated study, whether its test came out significant."""
        null = 0 if self.format is Format.SINGLE else CHANCE
        p = found.p_different(null) if self.gap else found.p_equivalent(null, self.margin)
        # Holm's correction is never stricter than this.
        return np.asarray(p < ALPHA / self.generators)


@dataclass(frozen=True)
class Plan:
    judges: int
    items: int
    trials: int
    power: float

    def __str__(self) -> str:
        return (
            f"{self.judges} judges, each doing {self.trials} trials on {self.items} boards, give "
            f"{self.power:.0%} power by simulation. Recruit more to allow for exclusions."
        )


def plan(goal: Goal, *, items: int | None = None, seed: int = 0) -> Plan:
    """The fewest judges that reach 80% power, with these items or with as many items as judges."""
    if items is not None:
        check_range("The number of items", items, max(5, 2 * goal.generators), 5000)

    @cache
    def sized(judges: int) -> Plan:
        count = items or max(judges, 2 * goal.generators)
        return Plan(judges, count, min(goal.trials, count), power(goal, judges, count, seed=seed))

    short, enough = _FEWEST_JUDGES - 1, _FEWEST_JUDGES
    while sized(enough).power < POWER:
        if enough == _MOST_JUDGES:
            fix = "more items" if items else "more trials for each judge"
            raise InvalidInputError(
                f"Even {_MOST_JUDGES:,} judges reach only {sized(enough).power:.0%} power. "
                f"Plan for {fix}, or for a wider margin or difference."
            )
        short, enough = enough, min(2 * enough, _MOST_JUDGES)
    while enough - short > max(1, enough // 50):
        middle = (short + enough) // 2
        short, enough = (middle, enough) if sized(middle).power < POWER else (short, middle)
    return sized(enough)


def power(goal: Goal, judges: int, items: int, *, seed: int = 0) -> float:
    """The share of simulated studies of this size that reach the goal for one generator."""
    rng = np.random.default_rng([seed, judges, items])
    reached: list[bool] = []
    while len(reached) < _STUDIES:
        reached += list(goal.is_reached(simulate(goal, judges, items, _BATCH, rng)))
        if abs(np.mean(reached) - POWER) > _CLEARLY:
            break
    return float(np.mean(reached))


def simulate(
    goal: Goal, judges: int, items: int, studies: int, rng: np.random.Generator
) -> Estimate:
    """What each study finds for one generator: its rate or, if single, its gap from people's."""
    trials = min(goal.trials, items)
    # Each judge takes the items that have been seen least, as the schedule does.
    rounds = [rng.permutation(items) for _ in range(math.ceil(judges * trials / items))]
    seen = np.concatenate(rounds)[: judges * trials]
    by = np.repeat(np.arange(judges), trials)
    single = goal.format is Format.SINGLE
    # Arms take turns within an item. In the single format every other turn is the people's.
    turn = np.repeat(np.arange(len(rounds)), items)[: len(seen)] + seen
    own = turn % (goal.generators * (1 + single)) == 0
    truth = CHANCE - (goal.gap or 0)
    if not single:
        return rate(synthetic_answers(goal.population, truth, by[own], seen[own], studies, rng))
    # A judge's leaning is the same in both arms, but a board's two clues are unrelated.
    people = turn % 2 == 1
    truths = np.where(people, CHANCE, truth)
    values = synthetic_answers(goal.population, truths, by, 2 * seen + people, studies, rng).values
    both = Sample(values, by, seen)
    return difference(both.where(own), both.where(people))


def synthetic_answers(
    population: Population,
    truth: ArrayLike,
    judges: Codes,
    items: Codes,
    studies: int,
    rng: np.random.Generator,
) -> Sample:
    """One study a row. `truth` is the true rate: one, or one an answer."""
    odds = np.vectorize(_intercept)(truth, math.hypot(population.judge_sd, population.item_sd))
    of_judge = rng.normal(0, population.judge_sd, (studies, judges.max() + 1))
    of_item = rng.normal(0, population.item_sd, (studies, items.max() + 1))
    chances = special.expit(odds + of_judge[:, judges] + of_item[:, items])
    return Sample((rng.random(chances.shape) < chances).astype(float), judges, items)


@cache
def _intercept(truth: float, spread: float) -> float:
    """The log-odds that average to `truth` over a normal spread."""
    points, weights = np.polynomial.hermite_e.hermegauss(61)

    def miss(odds: float) -> float:
        return float(np.average(special.expit(odds + spread * points), weights=weights)) - truth

    return float(optimize.brentq(miss, -30, 30))
