"""A study's report, and its data."""

from typing import Any

import pandas as pd
import streamlit as st

from codenames_app.pages.common import literal
from codenames_app.pages.study.widgets import home_address
from evaluation.reporting import Report, Verbatim
from evaluation.study.analysis import analyse
from evaluation.study.answers import judging_models
from evaluation.study.design import MAX_NAME, Export
from evaluation.study.export import as_csv, as_json_lines, export_rows
from evaluation.study.judgements import study_evidence
from evaluation.study.participants import delete_participant, spare_link
from evaluation.study.report import study_report
from evaluation.study.studies import Study, find_study

_TABLES = {
    Export.ANSWERS: "People's answers, with the reason for any that is excluded.",
    Export.CLUES: "Every clue, with people's guesses. `codenames evaluate` reads the JSON lines.",
}


def show_report(study: Study) -> None:
    """Draw the study's report, with a button that downloads it."""

    def html() -> str:
        return _report(_as_it_is_now(study)).to_html()

    # Above the charts, which move what is below them as they load. A rerun on the click could
    # discard the file while it is being made.
    st.download_button("Download the report", html, "report.html", "text/html", on_click="ignore")
    _draw(_report(study))


def _report(study: Study) -> Report:
    return study_report(analyse(study_evidence(study)))


def _as_it_is_now(study: Study) -> Study:
    """A download is read at the click, which may come long after its button was drawn."""
    return find_study(study.store, study.design.name)


def _draw(report: Report) -> None:
    for heading, blocks in report.sections.items():
        if heading:
            st.subheader(heading, anchor=False)
        for block in blocks:
            if isinstance(block, str):
                st.write(literal(block))
            elif isinstance(block, Verbatim):
                st.code("\n".join(block.lines), language=None, wrap_lines=True)
            elif isinstance(block, pd.DataFrame):
                st.dataframe(block, hide_index=True)
            else:
                st.altair_chart(block, width="stretch")  # type: ignore[call-overload]


def show_data(study: Study) -> None:
    """Draw the export buttons, and the form that finds a person's link or deletes their data."""
    for table, about in _TABLES.items():
        st.subheader(table.capitalize(), anchor=False)
        st.write(about)
        _downloads(study, table, None)
    for model in judging_models(study):
        st.subheader(literal(f"Answers of the model {model}"), anchor=False)
        _downloads(study, Export.ANSWERS, model)
    st.subheader("One person", anchor=False)
    with st.form("study-person", clear_on_submit=True, border=False, enter_to_submit=False):
        who = st.text_input("Their id, Prolific id or writer's name", max_chars=MAX_NAME)
        with st.container(horizontal=True):
            lost = st.form_submit_button("Show their own link")
            deleting = st.form_submit_button("Delete for good")
    if lost:
        st.code(spare_link(study, who, home_address()), language=None, wrap_lines=True)
    if deleting:
        st.success(f"Deleted, with {delete_participant(study, who)} answers.")


def _downloads(study: Study, table: Export, model: str | None) -> None:
    name = f"model-{table}" if model else table

    def rows() -> list[dict[str, Any]]:
        return export_rows(_as_it_is_now(study), table, model)

    forms = (
        ("CSV", lambda: as_csv(rows(), table), "csv", "text/csv"),
        ("JSON lines", lambda: as_json_lines(rows()), "jsonl", "application/jsonl"),
    )
    with st.container(horizontal=True):
        for label, data, suffix, kind in forms:
            key = f"study-{name}-{model}-{suffix}"
            st.download_button(label, data, f"{name}.{suffix}", kind, key, on_click="ignore")
