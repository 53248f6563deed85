"""The reports' charts, narrow enough for a phone."""

import altair as alt
import pandas as pd

_WIDTH = 260
_ROWS = alt.Axis(labelLimit=130, grid=True, tickBand="extent")
_LEGEND = alt.Legend(orient="bottom", direction="vertical", title=None, labelLimit=_WIDTH)


def interval_chart(figures: pd.DataFrame, label: str, colour: str, title: str) -> alt.LayerChart:
    """Each figure as a point with its interval."""
    data = figures[[label, colour, "value", "low", "high"]]
    base = alt.Chart(data).encode(
        y=alt.Y(f"{label}:N", sort=None, title=None, axis=_ROWS),
        yOffset=alt.YOffset(f"{colour}:N", sort=None),
        color=alt.Color(f"{colour}:N", sort=None, legend=_LEGEND),
    )
    bars = base.mark_rule(strokeWidth=2).encode(x=alt.X("low:Q", title=title), x2="high:Q")
    points = base.mark_circle(size=55, opacity=1).encode(x="value:Q")
    height = data[label].nunique() * (18 + 9 * data[colour].nunique())
    return alt.LayerChart(layer=[bars, points], width=_WIDTH, height=height)


def calibration_chart(bins: pd.DataFrame) -> alt.LayerChart:
    """What happened against what was said. A calibrated model lies on the diagonal."""
    unit = alt.Scale(domain=[0, 1])
    said = alt.X("said:Q", title="Stated chance", scale=unit)
    observed = alt.Y("value:Q", title="How often people picked the card", scale=unit)
    ideal = alt.Chart(pd.DataFrame({"said": [0, 1], "value": [0, 1]}))
    base = alt.Chart(bins[["guesser", "said", "value", "low", "high"]]).encode(
        x=said, color=alt.Color("guesser:N", sort=None, legend=_LEGEND)
    )
    layers = [
        ideal.mark_line(color="gray", strokeDash=[4, 4]).encode(x=said, y=observed),
        base.mark_line(point=True).encode(y=observed),
        base.mark_rule(opacity=0.6).encode(y="low:Q", y2="high:Q"),
    ]
    return alt.LayerChart(layer=layers, width=_WIDTH + 40, height=_WIDTH + 40)
