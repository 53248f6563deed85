"""The reports' charts, narrow enough for a phone."""

import altair as alt
import pandas as pd

_WIDTH, _BAR_HEIGHT, _ROW_MARGIN = 260, 9, 22
_INK, _GREY, _DASHES = "#17998d", "#8a91a0", [4, 3]
_ROWS = alt.Axis(labelLimit=130, grid=True, tickBand="extent")
_LEGEND = alt.Legend(orient="bottom", direction="vertical", title=None, labelLimit=_WIDTH)


def interval_chart(
    figures: pd.DataFrame,
    label: str,
    title: str,
    *,
    colour: str | None = None,
    percent: bool = False,
    baseline: float | None = None,
    margin: float = 0,
) -> alt.LayerChart:
    """Each figure's `value` as a dot on a bar from `low` to `high`, in a row for each `label`.

    The `colour` column sets a row's figures apart, and `percent` runs the axis from 0 to 100%.
    A `baseline` is a dashed line, in a band that reaches `margin` to each side.
    """
    data = figures[[label, *([colour] if colour else []), "value", "low", "high"]]
    base = alt.Chart(data).encode(y=alt.Y(f"{label}:N", sort=None, title=None, axis=_ROWS))
    if colour:
        base = base.encode(
            yOffset=alt.YOffset(f"{colour}:N", sort=None),
            color=alt.Color(f"{colour}:N", sort=None, legend=_LEGEND),
        )
    x = alt.X("value:Q", title=title)
    if percent:
        x = x.scale(domain=[0, 1]).axis(format="%", tickCount=5)
    layers = [
        base.mark_rule(color=_INK, strokeWidth=2).encode(x="low:Q", x2="high:Q"),
        base.mark_circle(color=_INK, size=70, opacity=1).encode(x=x),
    ]
    if baseline is not None:
        ends = {"at": [baseline], "low": baseline - margin, "high": baseline + margin}
        marks = alt.Chart(pd.DataFrame(ends))
        band = marks.mark_rect(color=_INK, opacity=0.15, clip=True).encode(x="low:Q", x2="high:Q")
        line = marks.mark_rule(color=_GREY, strokeDash=_DASHES).encode(x="at:Q")
        layers = [band, line, *layers]
    row = _ROW_MARGIN + _BAR_HEIGHT * (data[colour].nunique() if colour else 1)
    return alt.LayerChart(layer=layers, width=_WIDTH, height={"step": row, "for": "position"})


def calibration_chart(bins: pd.DataFrame) -> alt.LayerChart:
    """How often cards were picked against their stated chance, which the diagonal would match."""
    unit = alt.Scale(domain=[0, 1])
    said = alt.X("said:Q", title="Stated chance", scale=unit)
    observed = alt.Y("value:Q", title="How often people picked the card", scale=unit)
    ideal = alt.Chart(pd.DataFrame({"said": [0, 1], "value": [0, 1]}))
    base = alt.Chart(bins[["guesser", "said", "value", "low", "high"]]).encode(
        x=said, color=alt.Color("guesser:N", sort=None, legend=_LEGEND)
    )
    layers = [
        ideal.mark_line(color=_GREY, strokeDash=_DASHES).encode(x=said, y=observed),
        base.mark_line(point=True).encode(y=observed),
        base.mark_rule(opacity=0.6).encode(y="low:Q", y2="high:Q"),
    ]
    return alt.LayerChart(layer=layers, width=_WIDTH + 40, height=_WIDTH + 40)
