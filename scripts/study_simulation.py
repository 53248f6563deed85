"""Check the study statistics by seeded simulation, and print the tables in docs/studies.md.

Every answer here is synthetic. Run: python scripts/study_simulation.py
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import stats

from evaluation.study.design import CHANCE, Format, Population
from evaluation.study.intervals import ALPHA, Codes, rate
from evaluation.study.planner import Goal, plan, simulate, synthetic_answers

SEED = 2024
# Each batch has a layout of its own. With 4,000 studies a coverage is known to ±0.7 points.
BATCHES, BATCH = 8, 500


@dataclass(frozen=True)
class Case:
    name: str
    judges: int
    items: int
    #: The share of the items that a judge gets. None gives each judge and item its own.
    density: float | None = 1.0
    truth: float = CHANCE
    population: Population = Population()  # noqa: RUF009 - it is frozen

    def layout(self, rng: np.random.Generator) -> tuple[Codes, Codes]:
        uneven = np.outer(rng.beta(0.6, 1, self.judges), rng.beta(1.5, 1, self.items))
        given = rng.random(uneven.shape) < (self.density or uneven)
        judges, items = np.nonzero(given)
        return judges, items


CASES = (
    Case("30 judges × 20 items", 30, 20),
    Case("The same, at a true rate of 20%", 30, 20, truth=0.2),
    Case("The same, at 10%", 30, 20, truth=0.1),
    Case("The same, with spreads of 0.3", 30, 20, population=Population(0.3, 0.3)),
    Case("The same, with spreads of 1.2", 30, 20, population=Population(1.2, 1.2)),
    Case("10 × 10", 10, 10),
    Case("5 × 20", 5, 20),
    Case("3 × 30", 3, 30),
    Case("60 × 8", 60, 8),
    Case("40 × 60, a fifth of the cells", 40, 60, density=0.2),
    Case("30 × 30, very uneven", 30, 30, density=None),
)
GOALS = {
    "Paired: find 15 points": Goal(gap=0.15),
    "Single: find 15 points": Goal(Format.SINGLE, gap=0.15),
    "Whole game, 5 each: find 15 points": Goal(Format.GAME, gap=0.15, trials=5),
    "Paired: within 15 points": Goal(margin=0.15),
    "Paired: within 10 points": Goal(margin=0.1),
    "Paired: within 5 points": Goal(margin=0.05),
    "Single: within 10 points": Goal(Format.SINGLE, margin=0.1),
}


def coverage(case: Case) -> tuple[float, float]:
    """How often the report's interval holds the truth, and how often the plain binomial's does."""
    rng = np.random.default_rng(SEED)
    ours, plain = [], []
    for _ in range(BATCHES):
        judges, items = case.layout(rng)
        found = rate(synthetic_answers(case.population, case.truth, judges, items, BATCH, rng))
        ours.append((found.low <= case.truth) & (case.truth <= found.high))
        error = np.sqrt(case.truth * (1 - case.truth) / len(judges))
        plain.append(abs(found.value - case.truth) <= stats.norm.isf(ALPHA / 2) * error)
    return float(np.mean(ours)), float(np.mean(plain))


def gap_coverage(judges: int, items: int, gap: float) -> float:
    """The same for the single format's interval on the gap from people's rate."""
    rng = np.random.default_rng(SEED)
    batches = (
        simulate(Goal(Format.SINGLE, gap=gap), judges, items, BATCH, rng) for _ in range(BATCHES)
    )
    return float(np.mean([(found.low <= -gap) & (-gap <= found.high) for found in batches]))


def success(goal: Goal, judges: int, items: int) -> float:
    """How often studies of this size reach the goal, on other random numbers than the plan's."""
    rng = np.random.default_rng(SEED)
    batches = (simulate(goal, judges, items, BATCH, rng) for _ in range(BATCHES))
    return float(np.mean([goal.is_reached(found) for found in batches]))


def tables() -> Iterator[str]:
    yield "| Study | This interval covers | The plain binomial covers |\n|---|---|---|"
    for case in CASES:
        ours, plain = coverage(case)
        yield f"| {case.name} | {ours:.1%} | {plain:.1%} |"
    yield f"| Single format's gap, 30 × 20 | {gap_coverage(30, 20, 0.15):.1%} | |"
    yield "\n| Goal | Judges | Boards | Reached in fresh studies |\n|---|---|---|---|"
    for name, goal in GOALS.items():
        size = plan(goal)
        reached = success(goal, size.judges, size.items)
        yield f"| {name} | {size.judges} | {size.items} | {reached:.1%} |"


if __name__ == "__main__":
    for line in tables():
        print(line, flush=True)
