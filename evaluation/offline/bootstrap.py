"""Figures with 95% intervals that resample boards, and the tables that show them.

Every table of figures has one figure a row: labels, then `figure`, `value`, `low`, `high`,
`boards` and `signature`.
"""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

RESAMPLES = 1000
#: The label of the mean over the sources.
ALL = "all"
INTERVALS = "Brackets hold 95% intervals, from resampling the boards."
_TAILS = (0.025, 0.975)

Floats = NDArray[np.float64]


class BoardEstimate(TypedDict):
    value: float
    low: float
    high: float
    boards: int


def board_draws(count: int, rng: np.random.Generator) -> Floats:
    """How often each board is drawn, one resample a row. The first row is the sample itself."""
    drawn = rng.multinomial(count, np.full(count, 1 / count), size=RESAMPLES)
    return np.vstack([np.ones(count), drawn])


def estimate(values: Floats, boards: int) -> BoardEstimate:
    """A figure from its value under each row of `board_draws`. One board gives no interval."""
    low, high = np.nanquantile(values, _TAILS) if boards > 1 else (np.nan, np.nan)
    return BoardEstimate(value=float(values[0]), low=float(low), high=float(high), boards=boards)


def mean(
    rows: pd.DataFrame, column: str, *, by: str | None = None, share: bool = False, seed: int = 0
) -> BoardEstimate:
    """The mean of a column, weighted by `weight` if there is one, with `board` resampled.

    With `by`, it is the plain mean of each group's mean. `share` says that it lies from 0 to 1.
    """
    weight = rows.get("weight", 1.0)
    sums = rows.assign(total=rows[column] * weight, weight=weight)
    rng = np.random.default_rng(seed)
    means, boards = [], 0
    for group in [group for _, group in sums.groupby(by)] if by else [sums]:
        totals = group.groupby("board")[["total", "weight"]].sum().to_numpy(float)
        drawn = board_draws(len(totals), rng) @ totals
        means.append(drawn[:, 0] / drawn[:, 1])
        boards += len(totals)
    found = estimate(np.mean(means, axis=0), boards)
    if share and found["value"] in (0, 1):
        # Resampling what never happened claims certainty, so give the exact binomial bound.
        bound = _TAILS[0] ** (1 / boards)
        found["low"], found["high"] = (bound, 1.0) if found["value"] else (0.0, 1 - bound)
    return found


def by_source(
    rows: pd.DataFrame, column: str, *, share: bool = False, seed: int = 0
) -> list[dict[str, object]]:
    """A column's mean within each source, after their mean if there are several."""
    rows = rows.dropna(subset=column)
    groups = dict(list(rows.groupby("source", sort=False)))
    if len(groups) > 1:
        groups = {ALL: rows, **groups}
    return [
        {"source": source, "figure": column}
        | dict(mean(group, column, by="source", share=share, seed=seed))
        for source, group in groups.items()
    ]


def spread(
    figures: pd.DataFrame, rows: Sequence[str], across: str = "figure", *, places: int = 3
) -> pd.DataFrame:
    """A table to read: a column for each value of `across`, in cells like "0.62 (0.60–0.64)"."""
    table: dict[tuple[object, ...], dict[str, object]] = {}
    for figure in figures.to_dict("records"):
        labels = {name: figure[name] for name in rows}
        value, low, high = (f"{figure[name]:.{places}f}" for name in ("value", "low", "high"))
        # A dash beside a minus sign cannot be read.
        dash = " to " if low.startswith("-") else "–"
        cell = value if np.isnan(figure["low"]) else f"{value} ({low}{dash}{high})"
        table.setdefault(tuple(labels.values()), labels)[figure[across]] = cell
    return pd.DataFrame(list(table.values())).fillna("–")
