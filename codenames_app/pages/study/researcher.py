"""The researcher's page: create a study, run it, and read its report."""

import streamlit as st

from codenames.language import ENGLISH, load_language
from codenames_app.pages.common import keep_in_address, literal, showing_errors
from codenames_app.pages.study import lock, report, running, setup
from codenames_app.pages.study.widgets import to_top
from evaluation.study.store import open_store
from evaluation.study.studies import Study, list_studies

_VIEWS = {"Run": running.show, "Report": report.show_report, "Data": report.show_data}


def render() -> None:
    """Draw the chosen study, or the form that creates one."""
    st.title("Blind judging")
    store = open_store()
    if lock.is_exposed(store):
        st.info(
            "Studies need a passphrase before they are opened from another computer. Set one "
            "where the app runs, with `codenames study passphrase`."
        )
        return
    studies = {study.design.name: study for study in list_studies(store)}
    st.session_state.setdefault(setup.CHOSEN, st.query_params.get("name"))
    if setup.JUST_CREATED in st.session_state:
        st.session_state[setup.CHOSEN] = st.session_state.pop(setup.JUST_CREATED)
    if st.session_state[setup.CHOSEN] not in studies:
        st.session_state[setup.CHOSEN] = ""
    name = ""
    if studies:
        name = st.selectbox(
            "Study", ["", *studies], key=setup.CHOSEN, format_func=lambda n: n or "Create a study"
        )
    keep_in_address("name", name)
    with showing_errors():
        if not name:
            setup.show(store)
        else:
            study = studies[name]
            st.caption(literal(_summary(study)))
            view = st.segmented_control(
                "View",
                list(_VIEWS),
                default="Run",
                required=True,
                key=f"study-view-{study.id}",
                label_visibility="collapsed",
                width="stretch",
            )
            _VIEWS[view](study)
    to_top(f"{name} {name and studies[name].state}")
    with st.expander("Let other devices in"), showing_errors():
        st.write(
            "Set a passphrase, then start the app with `codenames app --lan` for phones "
            "on your network, and open this page at the address that it prints. For judges on the "
            "internet, see `docs/studies.md`."
        )
        lock.passphrase_form(store)
    lock.keep_ticket()


def _summary(study: Study) -> str:
    design = study.design
    against = "people" if design.people else "each other"
    parts = [
        f"{design.format.capitalize()} format",
        f"{', '.join(design.generators)} against {against}" if design.generators else "",
        "" if design.language == ENGLISH else load_language(design.language).name,
        study.state.value,
        "synthetic" if design.synthetic else "",
    ]
    return " · ".join(filter(None, parts))
