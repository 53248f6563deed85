"""The report of a study: what its results say, in words, tables and charts."""

import math
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from evaluation.reporting import Block, Report, Verbatim
from evaluation.reporting.charts import interval_chart
from evaluation.study.analysis import Arm, RatedClue, StudyResults
from evaluation.study.design import CHANCE, HUMAN, Format

SYNTHETIC = (
    "Synthetic test data: these clues or answers are not people's, and show nothing of them."
)
NO_ANSWERS = "Too few data: no judge's answers count yet."

_APART = (
    "People's answers come first. Each language model's follow, and are never pooled with them."
)
_MODELS_ONLY = (
    "No person has judged. These answers are language models', and each sheet is a judge."
)
_CHARTED = ["name", "value", "low", "high"]


def study_report(results: StudyResults) -> Report:
    """The findings of people and then of each model, with the figures and method behind them."""
    found = _sections(results) if results.generators or results.exclusions else {}
    opening: list[Block] = [SYNTHETIC] if results.synthetic else []
    if results.models:
        opening.append(_APART if found else _MODELS_ONLY)
    found = {"": [*opening, *([] if results.models and not found else _findings(results))], **found}
    for name, own in results.models.items():
        found[f"Judged by the model {name}"] = _findings(own)
        found |= {f"{heading} (model {name})": part for heading, part in _sections(own).items()}
    found["Method"] = [
        f"Format: {results.format}. Intervals are clustered by both judge and item.",
        *results.notes,
    ]
    if results.signatures:
        found["Method"] += [
            "The clues were frozen from these players:",
            Verbatim(results.signatures),
        ]
    return Report(f"Blind judging: {results.title}", found)


def _sections(results: StudyResults) -> dict[str, list[Block]]:
    found: dict[str, list[Block]] = {}
    if results.generators:
        found[_measure(results)] = [_rate_chart(results), _rate_table(results)]
    if tested := {name: arm for name, arm in results.generators.items() if arm.gap is not None}:
        found["Tests"] = _tests(results, tested)
    if results.bradley_terry:
        found["Bradley–Terry ranking"] = _ranking(results)
    if results.most_human:
        found["Most human clues"] = [_clue_table(results.most_human)]
        found["Least human clues"] = [_clue_table(results.least_human)]
    found["Judges"] = _judges(results)
    return found


def _findings(results: StudyResults) -> list[Block]:
    lines: list[Block] = []
    for name, arm in results.generators.items():
        line = (
            f"{name}: {arm.verdict}. {_measure(results)}: {arm.rate:.1%} (95% interval "
            f"{_span(arm.ci95)}). {arm.why}"
        )
        if better := results.called_better.get(name):
            line += f" Called the better clue: {better.rate:.1%} ({_span(better.ci95)})."
        lines.append(line)
    return lines or [NO_ANSWERS]


def _measure(results: StudyResults) -> str:
    if results.format is Format.GUESSING:
        return "Right picks"
    return "Taken for the more human" if results.between_generators else "Taken for human"


def _span(interval: tuple[float, float]) -> str:
    return f"{100 * interval[0]:.1f}–{interval[1]:.1%}"


def _rate_table(results: StudyResults) -> pd.DataFrame:
    rows = [
        {
            "Source": name,
            "Rate": f"{arm.rate:.1%}",
            "95% interval": _span(arm.ci95),
            "Answers": arm.judgements,
            "Judges": arm.judges,
            "Items": arm.items,
            "Confidence (1–4)": arm.confidence and f"{arm.confidence:.1f}",
            "Median seconds": arm.median_seconds and f"{arm.median_seconds:.1f}",
        }
        for name, arm in results.generators.items()
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def _rate_chart(results: StudyResults) -> Block:
    rows = [(name, arm.rate, *arm.ci95) for name, arm in results.generators.items()]
    baseline: float | None
    if results.format in (Format.PAIRED, Format.GAME):
        baseline = CHANCE
    else:
        baseline = results.generators[HUMAN].rate if HUMAN in results.generators else None
    margin = results.margin if _tests_equivalence(results) else 0
    figures = pd.DataFrame(rows, columns=_CHARTED)
    return interval_chart(
        figures, "name", _measure(results), percent=True, baseline=baseline, margin=margin
    )


def _tests_equivalence(results: StudyResults) -> bool:
    return results.format is not Format.GUESSING and not results.between_generators


def _tests(results: StudyResults, tested: dict[str, Arm]) -> list[Block]:
    baseline = "50%" if results.format in (Format.PAIRED, Format.GAME) else "people's own rate"
    table = pd.DataFrame(
        {
            "Source": name,
            "Gap": f"{100 * (arm.gap or 0):+.1f}",
            "95% interval": " to ".join(f"{100 * end:+.1f}" for end in arm.gap_ci95 or ()),
            "p, different": _p(arm.p_different),
            "p, equivalent": _p(arm.p_equivalent),
            "Verdict": arm.verdict.value,
        }
        for name, arm in tested.items()
    )
    about = (
        f"The gap is in points from {baseline}, the chart's dashed line. The generators' p-values "
        "carry Holm's correction."
    )
    if not _tests_equivalence(results):
        return [about, table.drop(columns="p, equivalent")]
    margin = (
        f"Equivalence is two one-sided tests against ±{100 * results.margin:g} points, the band."
    )
    return [f"{about} {margin}", table]


def _p(value: float | None) -> str:
    return "–" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"


def _ranking(results: StudyResults) -> list[Block]:
    rows = [
        (name, one.strength, *(one.ci95 or (math.nan, math.nan)))
        for name, one in results.bradley_terry.items()
    ]
    about = "Each strength is the log-odds of seeming more human than an average generator here."
    table = pd.DataFrame(rows, columns=["Generator", "Strength", "95% low", "95% high"]).round(3)
    chart = interval_chart(pd.DataFrame(rows, columns=_CHARTED), "name", "Strength", baseline=0)
    return [about, chart, table]


def _clue_table(clues: Sequence[RatedClue]) -> pd.DataFrame:
    rows = [
        {
            "Clue": one.clue.upper() or None,
            "Source": one.generator,
            "Taken for human": f"{round(one.rate * one.judgements)} of {one.judgements}",
            "Item": one.item,
        }
        for one in clues
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def _judges(results: StudyResults) -> list[Block]:
    reasons = Counter(results.exclusions.values())
    counts = "; ".join(f"{reason}: {count}" for reason, count in reasons.items())
    blocks: list[Block] = [f"Counted: {results.judges}. Excluded: {counts or 'none'}."]
    if found := results.agreement:
        alpha = "undefined" if found.alpha is None else f"{found.alpha:.2f}"
        blocks.append(
            f"Two judges of the same trial agreed {found.observed:.0%} of the time, controls "
            f"aside. Krippendorff's alpha is {alpha}, where 0 is chance and 1 is perfect."
        )
    if results.exclusions:
        blocks.append(
            pd.DataFrame(results.exclusions.items(), columns=["Judge", "Excluded because"])
        )
    return blocks
