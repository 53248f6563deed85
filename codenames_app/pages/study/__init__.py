"""The study pages: the researcher's, and those that participants reach by their links."""

import streamlit as st

from evaluation.study import JUDGE_LINK, OWN_LINK, WRITER_LINK, has_database


def intercept() -> bool:
    """Draw a participant's page or the lock, if this visitor may see nothing else."""
    if any(name in st.query_params for name in (JUDGE_LINK, WRITER_LINK, OWN_LINK)):
        from codenames_app.pages.study import participant

        participant.render()
        return True
    if not has_database():
        return False
    from codenames_app.pages.study import lock

    return lock.keeps_out()


def render() -> None:
    """Draw the researcher's page."""
    from codenames_app.pages.study import researcher

    researcher.render()
