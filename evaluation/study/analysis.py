"""What a study found. It claims no more than the tests that were fixed beforehand allow."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

import numpy as np

from evaluation.study.comparisons import Agreement, Strength, agreement, bradley_terry
from evaluation.study.design import CHANCE, HUMAN, Format
from evaluation.study.intervals import ALPHA, Estimate, Sample, codes, difference, rate
from evaluation.study.judgements import Evidence, Judgement

# With fewer judges or items than this, the spread between them is itself a guess.
FEWEST = 5
_EXTREMES = 5
_FEWEST_VOTES = 2


class Finding(StrEnum):
    INDISTINGUISHABLE = "indistinguishable"
    DISTINGUISHABLE = "distinguishable"
    BETTER = "better"
    WORSE = "worse"
    INCONCLUSIVE = "inconclusive"
    TOO_FEW = "too few data"
    BASELINE = "baseline"
    CAUGHT = "control caught"
    MISSED = "control not caught"


@dataclass(frozen=True, kw_only=True)
class Arm:
    #: The share taken for human or, in the guessing format, of right picks.
    rate: float
    ci95: tuple[float, float]
    judgements: int
    judges: int
    items: int
    confidence: float | None
    median_seconds: float | None
    #: From people's rate where there is one, or else from 50%. None where there is no test.
    gap: float | None
    gap_ci95: tuple[float, float] | None
    #: After Holm's correction across the generators.
    p_different: float | None
    p_equivalent: float | None
    verdict: Finding = Finding.INCONCLUSIVE
    why: str = ""

    @property
    def is_small(self) -> bool:
        """Whether it has too few judges or items for any verdict."""
        return min(self.judges, self.items) < FEWEST


@dataclass(frozen=True)
class Preference:
    #: A tie counts as a half.
    rate: float
    ci95: tuple[float, float]
    judgements: int


@dataclass(frozen=True)
class RatedClue:
    clue: str
    generator: str
    item: str
    rate: float
    judgements: int


@dataclass(frozen=True, kw_only=True)
class StudyResults:
    title: str
    format: Format
    #: Whether generators were set against each other, with no people's clues.
    between_generators: bool
    synthetic: bool
    margin: float
    judges: int
    generators: dict[str, Arm]
    bradley_terry: dict[str, Strength]
    agreement: Agreement | None
    exclusions: dict[str, str]
    most_human: list[RatedClue]
    least_human: list[RatedClue]
    signatures: list[str]
    notes: list[str]
    #: How often each generator's clue was called the better, where judges were asked.
    called_better: dict[str, Preference]
    #: The same results for each language model that judged. All the rest is people's alone.
    models: dict[str, "StudyResults"]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def analyse(evidence: Evidence) -> StudyResults:
    """Measure and test each arm of a study, and give each its verdict."""
    judgements, control = evidence.judgements, evidence.control
    contests = [j for j in judgements if j.rival not in ("", HUMAN, j.generator)]
    contests = [j for j in contests if control not in (j.generator, j.rival)]
    guessing = evidence.format is Format.GUESSING
    # A contest is a result for both of its generators.
    mirrored = [_mirrored(judgement) for judgement in contests]
    arms = _measure(evidence, [*judgements, *mirrored])
    people = HUMAN in arms if guessing else not contests
    real = [judgement for judgement in judgements if judgement.generator != control]
    most, least = ([], []) if guessing else _extremes([*real, *mirrored])
    return StudyResults(
        title=evidence.title,
        format=evidence.format,
        between_generators=bool(arms) and not people,
        synthetic=evidence.synthetic,
        margin=evidence.margin,
        judges=len({judgement.judge for judgement in judgements}),
        generators=_with_verdicts(evidence, _corrected(arms, control), people),
        bradley_terry=bradley_terry(contests) if contests else {},
        agreement=None if guessing else agreement(real),
        exclusions=evidence.exclusions,
        most_human=most,
        least_human=least,
        signatures=evidence.signatures,
        notes=evidence.notes,
        called_better=_preferences([*judgements, *mirrored], list(arms)),
        models={name: analyse(own) for name, own in evidence.models.items()},
    )


def _mirrored(one: Judgement) -> Judgement:
    swapped = replace(one, generator=one.rival, rival=one.generator, value=1 - one.value)
    better = None if one.better is None else 1 - one.better
    return replace(swapped, clue=one.rival_clue, rival_clue=one.clue, better=better)


def _sample(judgements: Sequence[Judgement], values: Sequence[float | None]) -> Sample:
    return Sample(
        np.array(values),
        codes(judgement.judge for judgement in judgements),
        codes(judgement.item for judgement in judgements),
    )


def _preferences(judgements: Sequence[Judgement], arms: Sequence[str]) -> dict[str, Preference]:
    preferences = {}
    for name in arms:
        if own := [one for one in judgements if one.generator == name and one.better is not None]:
            found = rate(_sample(own, [one.better for one in own]))
            interval = float(found.low), float(found.high)
            preferences[name] = Preference(float(found.value), interval, len(own))
    return preferences


def _measure(evidence: Evidence, judgements: Sequence[Judgement]) -> dict[str, Arm]:
    """Each arm's figures: people first and the control last."""
    everything = _sample(judgements, [judgement.value for judgement in judgements])
    sources = np.array([judgement.generator for judgement in judgements], dtype=object)
    names = sorted(set(sources), key=lambda name: (name != HUMAN, name == evidence.control, name))
    samples = {name: everything.where(sources == name) for name in names}
    against_people = evidence.format in (Format.SINGLE, Format.GUESSING)
    arms = {}
    for name, sample in samples.items():
        found = rate(sample)
        gap: Estimate | None
        if not against_people:
            gap = replace(
                found, **{k: getattr(found, k) - CHANCE for k in ("value", "low", "high")}
            )
        else:
            gap = difference(sample, samples[HUMAN]) if HUMAN in samples else None
        own = [judgement for judgement in judgements if judgement.generator == name]
        arms[name] = _arm(own, found, None if name == HUMAN else gap, evidence.margin)
    return arms


def _arm(own: Sequence[Judgement], found: Estimate, gap: Estimate | None, margin: float) -> Arm:
    def summary(how: Callable[[list[float]], float], values: list[float | None]) -> float | None:
        known = [value for value in values if value is not None]
        return how(known) if known else None

    return Arm(
        rate=float(found.value),
        ci95=(float(found.low), float(found.high)),
        judgements=len(own),
        judges=len({judgement.judge for judgement in own}),
        items=len({judgement.item for judgement in own}),
        confidence=summary(statistics.fmean, [judgement.confidence for judgement in own]),
        median_seconds=summary(statistics.median, [judgement.seconds for judgement in own]),
        gap=float(gap.value) if gap else None,
        gap_ci95=(float(gap.low), float(gap.high)) if gap else None,
        p_different=float(gap.p_different(0)) if gap else None,
        p_equivalent=float(gap.p_equivalent(0, margin)) if gap else None,
    )


def _corrected(arms: Mapping[str, Arm], control: str) -> dict[str, Arm]:
    """Holm's correction of each test, across the generators. The control is not one of them."""
    from statsmodels.stats.multitest import multipletests

    corrected = dict(arms)
    tested = [name for name, arm in arms.items() if arm.gap is not None and name != control]
    if tested:
        different = multipletests([arms[name].p_different for name in tested], method="holm")[1]
        equivalent = multipletests([arms[name].p_equivalent for name in tested], method="holm")[1]
        for name, one, other in zip(tested, different, equivalent, strict=True):
            corrected[name] = replace(arms[name], p_different=float(one), p_equivalent=float(other))
    return corrected


def _with_verdicts(evidence: Evidence, arms: Mapping[str, Arm], people: bool) -> dict[str, Arm]:
    control = arms.get(evidence.control)
    caught = _is_caught(control, evidence.margin) if control else None
    thin_baseline = HUMAN in arms and arms[HUMAN].is_small
    judged = {}
    for name, arm in arms.items():
        if name == HUMAN:
            verdict, why = Finding.BASELINE, "These are people's own clues."
        elif arm.is_small or (thin_baseline and arm.gap is not None):
            verdict = Finding.TOO_FEW
            why = f"Each arm needs at least {FEWEST} judges and {FEWEST} items for any verdict."
        elif arm.gap is None:
            verdict, why = Finding.INCONCLUSIVE, "There are no people's clues to compare it with."
        elif arm is control and caught:
            verdict, why = Finding.CAUGHT, "Judges told these unrelated words from real clues."
        elif arm is control:
            verdict, why = Finding.MISSED, "Judges did not clearly reject even unrelated words."
        elif people and evidence.format is not Format.GUESSING:
            verdict, why = _against_people(arm, caught, evidence.margin)
        else:
            verdict, why = _better_or_worse(arm, evidence.format is Format.GUESSING)
        judged[name] = replace(arm, verdict=verdict, why=why)
    return judged


def _is_caught(control: Arm, margin: float) -> bool:
    """Surely below the baseline, and by more than would count as the same."""
    if control.is_small or control.gap is None or control.gap_ci95 is None:
        return False
    return control.gap_ci95[1] < 0 and control.gap < -margin


def _is_below_alpha(p: float | None) -> bool:
    return p is not None and p < ALPHA


def _against_people(arm: Arm, caught: bool | None, margin: float) -> tuple[Finding, str]:
    within, points = _is_below_alpha(arm.p_equivalent), f"{100 * margin:g} points"
    if _is_below_alpha(arm.p_different):
        often = "more" if (arm.gap or 0) > 0 else "less"
        size = f", though by less than the margin of {points}" if within else ""
        return Finding.DISTINGUISHABLE, f"It was taken for human {often} often than people{size}."
    if not within:
        return Finding.INCONCLUSIVE, (
            f"The data are too few to show either a difference or that it is within {points} of "
            "people. The planner says how many judges and items that takes."
        )
    if caught:
        return Finding.INDISTINGUISHABLE, (
            f"It is within {points} of people, before judges who did catch the control."
        )
    doubt = "there was no control" if caught is None else "the control was not shown to be caught"
    return Finding.INCONCLUSIVE, (
        f"It is within {points} of people, but {doubt}, and random clicking gives the same result."
    )


def _better_or_worse(arm: Arm, guessing: bool) -> tuple[Finding, str]:
    if not _is_below_alpha(arm.p_different):
        return Finding.INCONCLUSIVE, "These data are too few to show a difference, if there is one."
    verdict, more = (Finding.BETTER, "more") if (arm.gap or 0) > 0 else (Finding.WORSE, "less")
    if guessing:
        return verdict, f"Its clues led to the right cards {more} often than people's did."
    return verdict, f"It seemed {more} human than its rivals."


def _extremes(judgements: Sequence[Judgement]) -> tuple[list[RatedClue], list[RatedClue]]:
    """The clues taken for human most and least. Laplace's rule ranks 9 of 10 above 2 of 2."""
    votes = defaultdict(list)
    for one in judgements:
        votes[one.clue, one.generator, one.item].append(one.value)
    rated = [
        RatedClue(*clue, statistics.fmean(values), len(values))
        for clue, values in votes.items()
        if len(values) >= _FEWEST_VOTES
    ]
    rated.sort(key=lambda one: (one.rate * one.judgements + 1) / (one.judgements + 2))
    count = min(_EXTREMES, len(rated) // 2)
    return rated[::-1][:count], rated[:count]
