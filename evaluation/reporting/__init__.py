"""A report as headed sections of blocks, with its HTML and Markdown forms.

The app has the other two: `cli.reports` prints a report, and `pages.study.report` draws one.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import altair as alt
import jinja2
import pandas as pd
import vl_convert
from markupsafe import Markup

from codenames.text import printable

# Control characters, and the halves of a pair that UTF-8 cannot hold.
_NOT_HTML = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_WITH_INTERVAL = re.compile(r"([-\d.]+) (\([-\d.]+(?:–| to )[-\d.]+\))")


@dataclass(frozen=True)
class Verbatim:
    """Lines to be copied as they are, such as signatures."""

    lines: Sequence[str]


#: A paragraph, verbatim lines, a table whose index is not shown, or a chart.
Block = str | Verbatim | pd.DataFrame | alt.TopLevelMixin


@dataclass(frozen=True)
class Report:
    title: str
    #: Each heading with its blocks, in order. An empty heading is not shown.
    sections: Mapping[str, Sequence[Block]]

    def to_html(self) -> str:
        """One page that loads nothing from anywhere else, and in which all text stays text."""
        sections = {
            heading: [_for_html(block, f"s{i}b{j}") for j, block in enumerate(blocks)]
            for i, (heading, blocks) in enumerate(self.sections.items())
        }
        template = files(__package__).joinpath("report.html").read_text("utf-8")
        jinja = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        page = jinja.from_string(template).render(title=self.title, sections=sections)
        return _NOT_HTML.sub(lambda found: printable(found[0]), page)

    def to_markdown(self) -> str:
        """The sections under third-level headings, without the title or the charts."""
        parts = []
        for heading, blocks in self.sections.items():
            parts += [f"### {heading}" if heading else "", *map(_for_markdown, blocks)]
        return "\n\n".join(filter(None, parts)) + "\n"


def text_rows(table: pd.DataFrame) -> list[list[str]]:
    """A table's cells as text: fractions to three places, and a dash where one is missing."""
    return [list(map(_text, row)) for row in table.itertuples(index=False)]


def _text(value: object) -> str:
    if value is None or value is pd.NA or value != value:
        return "–"
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def _for_markdown(block: Block) -> str:
    if isinstance(block, Verbatim):
        return "\n".join(["```text", *block.lines, "```"])
    if isinstance(block, pd.DataFrame):
        rows = [list(block.columns), ["---"] * block.shape[1], *text_rows(block)]
        cells = ([cell.replace("|", r"\|") for cell in row] for row in rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in cells)
    return block if isinstance(block, str) else ""


def _for_html(block: Block, name: str) -> dict[str, object]:
    if isinstance(block, str):
        return {"text": block}
    if isinstance(block, Verbatim):
        return {"lines": block.lines}
    if isinstance(block, pd.DataFrame):
        numeric = map(pd.api.types.is_numeric_dtype, block.dtypes)
        return {
            "columns": list(block.columns),
            "kinds": ["number" if is_number else "text" for is_number in numeric],
            "rows": [map(_with_small_interval, row) for row in text_rows(block)],
        }
    svg = vl_convert.vegalite_to_svg(_printable_spec(block.to_dict()), allowed_base_urls=[])
    # Each chart numbers its clip paths and gradients from one, and a page has one set of ids.
    return {"svg": Markup(re.sub(r'( id="|="url\(#)(?=clip|gradient)', rf"\1{name}", svg))}


def _printable_spec(part: Any) -> Any:
    """vl-convert aborts the whole process on a character that XML forbids, wherever it stands."""
    if isinstance(part, dict):
        return {name: _printable_spec(value) for name, value in part.items()}
    if isinstance(part, list):
        return list(map(_printable_spec, part))
    return printable(part) if isinstance(part, str) else part


def _with_small_interval(cell: str) -> str:
    figure = _WITH_INTERVAL.fullmatch(cell)
    return Markup("{} <small>{}</small>").format(*figure.groups()) if figure else cell
