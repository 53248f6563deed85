"""A report as one HTML file that loads nothing from anywhere else."""

import re
from collections.abc import Mapping, Sequence

import altair as alt
import jinja2
import pandas as pd
import vl_convert
from markupsafe import Markup

Block = str | pd.DataFrame | alt.TopLevelMixin

_WITH_INTERVAL = re.compile(r"([-\d.]+) (\([-\d.]+–[-\d.]+\))")
_PAGE = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(
    """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{{ title }}</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1f2430; background: #fff;
       max-width: 60rem; margin: 0 auto; padding: 1rem 1rem 3rem; }
h1, h2 { line-height: 1.2; }
h1 { font-size: 1.7rem; }
h2 { font-size: 1.25rem; margin-top: 2.2rem; }
h1, h2, p { overflow-wrap: anywhere; }
p { max-width: 44rem; }
/* A shadow shows at the right edge until the table has been scrolled to its end. */
.table { overflow-x: auto; margin: 1rem 0;
         background: linear-gradient(to left, #fff 50%, #fff0) right / 3rem 100% no-repeat local,
                     linear-gradient(to left, #0004, #0000) right / .8rem 100% no-repeat; }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .7rem; text-align: left; border-bottom: 1px solid #e1e4ea; }
th { border-bottom: 2px solid #9aa1b0; vertical-align: bottom; }
td, small { white-space: nowrap; }
small { color: #5b6272; }
.number { text-align: right; }
figure { margin: 1rem 0; }
svg { max-width: 100%; height: auto; }
@media (max-width: 40rem) {
  table { font-size: .8rem; }
  th, td { padding: .3rem .4rem; white-space: normal; }
}
</style>
</head>
<body>
<h1>{{ title }}</h1>
{% for heading, blocks in sections.items() %}
<section>
{% if heading %}
<h2>{{ heading }}</h2>
{% endif %}
{% for block in blocks %}
{% if block.svg %}
<figure>{{ block.svg }}</figure>
{% elif block.columns %}
<div class="table" tabindex="0"><table>
<thead><tr>
{% for name in block.columns %}
<th class="{{ block.kinds[loop.index0] }}">{{ name }}</th>
{% endfor %}
</tr></thead>
<tbody>
{% for row in block.rows %}
<tr>{% for cell in row %}<td class="{{ block.kinds[loop.index0] }}">{{ cell }}</td>{% endfor %}</tr>
{% endfor %}
</tbody>
</table></div>
{% elif block.text %}
<p>{{ block.text }}</p>
{% endif %}
{% endfor %}
</section>
{% endfor %}
</body>
</html>
"""
)


def render_report(title: str, sections: Mapping[str, Sequence[Block]]) -> str:
    """The page for these headings and their blocks: paragraphs, tables and charts, in order.

    All text stays text. A table's index is not shown, and an empty heading is left out. A chart
    about 300 pixels wide, with its legend below, stays readable on a phone.
    """
    prepared = {
        heading: [_prepare(block, f"s{i}b{j}") for j, block in enumerate(blocks)]
        for i, (heading, blocks) in enumerate(sections.items())
    }
    return _PAGE.render(title=title, sections=prepared)


def _prepare(block: Block, name: str) -> dict[str, object]:
    if isinstance(block, str):
        return {"text": block}
    if isinstance(block, pd.DataFrame):
        numeric = map(pd.api.types.is_numeric_dtype, block.dtypes)
        return {
            "columns": list(block.columns),
            "kinds": ["number" if is_number else "text" for is_number in numeric],
            "rows": [map(_cell, row) for row in block.itertuples(index=False)],
        }
    svg = vl_convert.vegalite_to_svg(block.to_dict(), allowed_base_urls=[])
    # Each chart numbers its clip paths and gradients from one, and a page has one set of ids.
    return {"svg": Markup(re.sub(r'( id="|="url\(#)(?=clip|gradient)', rf"\1{name}", svg))}


def _cell(value: object) -> str:
    if value is None or value is pd.NA or value != value:
        return "–"
    if isinstance(value, str) and (figure := _WITH_INTERVAL.fullmatch(value)):
        return Markup("{} <small>{}</small>").format(*figure.groups())
    return f"{value:.3f}" if isinstance(value, float) else str(value)
