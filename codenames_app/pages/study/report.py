"""A study's report, and its data."""

from typing import Any

import pandas as pd
import streamlit as st

from codenames_app.pages.common import literal
from evaluation.reporting import Report, Verbatim
from evaluation.study.analysis import analyse
from evaluation.study.answers import judging_models
from evaluation.study.design import MAX_NAME, Export
from evaluation.study.export import as_csv, as_json_lines, export_rows
from evaluation.study.judgements import study_evidence
from evaluation.study.participants import delete_participant
from evaluation.study.report import study_report
from evaluation.study.studies import Study, find_study

_TABLES = {
    Export.ANSWERS: "People's answers, with the reason for any that is excluded.",
    Export.CLUES: "Every clue, with people's guesses. `codenames evaluate` reads the JSON lines.",
}


def show_report(study: Study) -> None:
    """Draw the study's report, with a button that downloads it."""
    report = study_report(analyse(study_evidence(study)))
    # Above the charts, which move what is below them as they load. A rerun on the click could
    # discard the file while it is being made.
    html = report.to_html
    st.download_button("Download the report", html, "report.html", "text/html", on_click="ignore")
    _draw(report)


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
    """Draw the export buttons, and the form that deletes a person's data."""
    for table, about in _TABLES.items():
        st.subheader(table.capitalize(), anchor=False)
        st.write(about)
        _downloads(study, table, None)
    for model in judging_models(study):
        st.subheader(literal(f"Answers of the model {model}"), anchor=False)
        _downloads(study, Export.ANSWERS, model)
    st.subheader("Delete a person's data", anchor=False)
    with st.form("study-delete", clear_on_submit=True, border=False):
        who = st.text_input("Their id, Prolific id or writer's name", max_chars=MAX_NAME)
        if st.form_submit_button("Delete for good"):
            st.success(f"Deleted, with {delete_participant(study, who)} answers.")


def _downloads(study: Study, table: Export, model: str | None) -> None:
    """Each file is read from the database at the click, and not when its button is drawn."""
    name = f"model-{table}" if model else table

    def rows() -> list[dict[str, Any]]:
        return export_rows(find_study(study.store, study.design.name), table, model)

    forms = (
        ("CSV", lambda: as_csv(rows(), table), "csv", "text/csv"),
        ("JSON lines", lambda: as_json_lines(rows()), "jsonl", "application/jsonl"),
    )
    with st.container(horizontal=True):
        for label, data, suffix, kind in forms:
            key = f"study-{name}-{model}-{suffix}"
            st.download_button(label, data, f"{name}.{suffix}", kind, key, on_click="ignore")
