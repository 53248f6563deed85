"""A report's words, tables and charts, which the page and the HTML file both show."""

import math
from collections import Counter
from collections.abc import Sequence

import altair as alt
import pandas as pd

from evaluation.reporting import Block, render_report
from evaluation.study.analysis import Arm, RatedClue, Report
from evaluation.study.design import CHANCE, HUMAN, Format

SYNTHETIC = (
    "Synthetic test data: these clues or answers are not people's, and show nothing of them."
)
NO_ANSWERS = "Too few data: no judge's answers count yet."

_INK, _RULE = "#17998d", "#8a91a0"
# Narrow enough for a phone.
_WIDTH, _ROW_HEIGHT = 240, 34


def report_html(report: Report) -> str:
    return render_report(f"Blind judging: {report.title}", sections(report))


def findings(report: Report) -> list[str]:
    """The report in a few sentences."""
    lines = [
        f"{name}: {arm.verdict}. {_measure(report)}: {arm.rate:.1%} (95% interval "
        f"{_span(arm.ci95)}). {arm.why}"
        for name, arm in report.generators.items()
    ]
    return [SYNTHETIC] * report.synthetic + (lines or [NO_ANSWERS])


def sections(report: Report) -> dict[str, list[Block]]:
    found: dict[str, list[Block]] = {"Findings": [*findings(report)]}
    if report.generators:
        found[_measure(report)] = [_rate_chart(report), _rate_table(report)]
    if tested := {name: arm for name, arm in report.generators.items() if arm.gap is not None}:
        found["Tests"] = _tests(report, tested)
    if report.bradley_terry:
        found["Bradley–Terry ranking"] = _ranking(report)
    if report.most_human:
        found["Most human clues"] = [_clue_table(report.most_human)]
        found["Least human clues"] = [_clue_table(report.least_human)]
    found["Judges"] = _judges(report)
    found["Method"] = [
        f"Format: {report.format}. Intervals are clustered by both judge and item.",
        *report.notes,
        *(f"Frozen: {signature}" for signature in report.signatures),
    ]
    return found


def _measure(report: Report) -> str:
    if report.format is Format.GUESSING:
        return "Right picks"
    return "Taken for the more human" if report.between_generators else "Taken for human"


def _span(interval: tuple[float, float]) -> str:
    return f"{100 * interval[0]:.1f}–{interval[1]:.1%}"


def _rate_table(report: Report) -> pd.DataFrame:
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
        for name, arm in report.generators.items()
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def _rate_chart(report: Report) -> Block:
    rows = [(name, arm.rate, *arm.ci95) for name, arm in report.generators.items()]
    axis = (
        alt.X("value:Q", title=_measure(report)).scale(domain=[0, 1]).axis(format="%", tickCount=5)
    )
    centre: float | None
    if report.format in (Format.PAIRED, Format.GAME):
        centre = CHANCE
    else:
        centre = report.generators[HUMAN].rate if HUMAN in report.generators else None
    return _intervals(rows, axis, centre, report.margin * _tests_equivalence(report))


def _tests_equivalence(report: Report) -> bool:
    return report.format is not Format.GUESSING and not report.between_generators


def _intervals(
    rows: Sequence[tuple[str, float, float, float]], x: alt.X, centre: float | None, margin: float
) -> Block:
    """A dot and a bar for each source, over a line at the baseline and a band for the margin."""
    base = alt.Chart(pd.DataFrame(rows, columns=["name", "value", "low", "high"]))
    base = base.encode(y=alt.Y("name:N", title=None, sort=None).axis(labelLimit=110))
    layers = [
        base.mark_rule(color=_INK, strokeWidth=3).encode(x="low:Q", x2="high:Q"),
        base.mark_circle(color=_INK, size=130, opacity=1).encode(x=x),
    ]
    if centre is not None:
        marks = alt.Chart(
            pd.DataFrame({"at": [centre], "a": centre - margin, "b": centre + margin})
        )
        band = marks.mark_rect(color=_INK, opacity=0.15, clip=True).encode(x="a:Q", x2="b:Q")
        line = marks.mark_rule(color=_RULE, strokeDash=[4, 3]).encode(x="at:Q")
        layers = [band, line, *layers]
    return alt.layer(*layers).properties(width=_WIDTH, height=alt.Step(_ROW_HEIGHT))


def _tests(report: Report, tested: dict[str, Arm]) -> list[Block]:
    baseline = "50%" if report.format in (Format.PAIRED, Format.GAME) else "people's own rate"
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
    if not _tests_equivalence(report):
        return [about, table.drop(columns="p, equivalent")]
    margin = (
        f"Equivalence is two one-sided tests against ±{100 * report.margin:g} points, the band."
    )
    return [f"{about} {margin}", table]


def _p(value: float | None) -> str:
    return "–" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"


def _ranking(report: Report) -> list[Block]:
    rows = [
        (name, one.strength, *(one.ci95 or (math.nan, math.nan)))
        for name, one in report.bradley_terry.items()
    ]
    about = "Each strength is the log-odds of seeming more human than an average generator here."
    table = pd.DataFrame(rows, columns=["Generator", "Strength", "95% low", "95% high"]).round(3)
    return [about, _intervals(rows, alt.X("value:Q", title="Strength"), 0, 0), table]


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


def _judges(report: Report) -> list[Block]:
    reasons = Counter(report.exclusions.values())
    counts = "; ".join(f"{reason}: {count}" for reason, count in reasons.items())
    blocks: list[Block] = [f"Counted: {report.judges}. Excluded: {counts or 'none'}."]
    if found := report.agreement:
        alpha = "undefined" if found.alpha is None else f"{found.alpha:.2f}"
        blocks.append(
            f"Two judges of the same trial agreed {found.observed:.0%} of the time, controls "
            f"aside. Krippendorff's alpha is {alpha}, where 0 is chance and 1 is perfect."
        )
    if report.exclusions:
        blocks.append(
            pd.DataFrame(report.exclusions.items(), columns=["Judge", "Excluded because"])
        )
    return blocks
