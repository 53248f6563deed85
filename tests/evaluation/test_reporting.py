import re

import altair as alt
import pandas as pd

from evaluation.reporting import Report, Verbatim
from evaluation.reporting.charts import interval_chart

MARKUP = "<script>document.title = 'run'</script><img src=x>"


def report():
    table = pd.DataFrame({MARKUP: [MARKUP, "wide " * 30], "rate": [0.12345, None]})
    chart = alt.Chart(table.set_axis(["name", "rate"], axis=1), width=600).mark_bar(clip=True)
    chart = chart.encode(x="rate", y="name")
    return Report(
        MARKUP, {MARKUP: [MARKUP, table, chart], "Again": [chart, Verbatim([MARKUP])]}
    ).to_html()


def test_text_stays_text_and_the_page_fits_a_phone(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_content(report())
    assert page.title() == page.inner_text("h1") == page.inner_text("p") == MARKUP
    assert page.inner_text("pre") == MARKUP
    assert page.locator("script, img").count() == 0
    assert page.locator("figure > svg").count() == 2
    assert page.locator("td.number").all_inner_texts() == ["0.123", "–"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert requests == []
    page.close()


def test_each_chart_clips_with_its_own_path():
    page = report()
    defined = re.findall(r' id="([^"]+)"', page)
    assert len(defined) == len(set(defined)) >= 2
    assert set(re.findall(r"url\(#([^)]+)\)", page)) == set(defined)


def test_markdown_has_everything_but_the_charts():
    table = pd.DataFrame({"team": ["a|b"], "value": [2], "low": [1], "high": [3]})
    solo = [table[["team", "value"]], interval_chart(table, "team", "Won")]
    sections = {"": ["Note."], "Solo": solo, "Signatures": [Verbatim(["a|b:1"])]}
    assert Report("Title", sections).to_markdown() == (
        "Note.\n\n### Solo\n\n| team | value |\n| --- | --- |\n| a\\|b | 2 |\n\n"
        "### Signatures\n\n```text\na|b:1\n```\n"
    )
