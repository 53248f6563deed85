import pandas as pd

from evaluation.offline.charts import interval_chart
from results import markdown


def test_sections_become_markdown_without_their_charts():
    table = pd.DataFrame({"team": ["a"], "partner": ["b"], "value": [2], "low": [1], "high": [3]})
    chart = interval_chart(table, "team", "partner", "Won")
    sections = {"": ["Note."], "Solo": [table[["team", "value"]], chart], "Signatures": ["a|b:1"]}
    assert markdown(sections) == (
        "Note.\n\n### Solo\n\n| team | value |\n| --- | --- |\n| a | 2 |\n\n"
        "### Signatures\n\n```text\na|b:1\n```\n"
    )
