"""Run a study: collect clues, hand out links and watch the answers come in."""

import io
from dataclasses import replace

import segno
import streamlit as st

from codenames.datafiles.fetch import fetch
from codenames.datafiles.reading import decode
from codenames.language import ENGLISH
from codenames.text import counted
from codenames_app.pages.common import literal, showing_errors
from codenames_app.pages.study import lock, setup
from codenames_app.pages.study.widgets import home_address
from evaluation.datasets import FETCHABLE
from evaluation.study import answers, imports
from evaluation.study.design import HUMAN, MAX_NAME, Design, Format
from evaluation.study.studies import State, Study, close_judging, open_judging
from evaluation.study.writers import reasons_to_wait

_QR_PIXELS = 180
_IMPORTED = "study-imported"


def show(study: Study) -> None:
    """Draw the study's progress, with the links and actions of its present state."""
    if study.state is State.COLLECTING:
        _collect(study)
        return
    status = answers.status(study)
    with st.container(horizontal=True, wrap=False):
        for name in ("judges", "counted", "excluded", "answers"):
            st.metric(name.capitalize(), status[name])
    if reasons := "; ".join(f"{why}: {count}" for why, count in status["exclusions"].items()):
        st.caption(f"Excluded so far: {reasons}.")
    for model, sheets in status["model_sheets"].items():
        st.caption(literal(f"Counted apart: {counted(sheets, 'sheet')} by the model {model}."))
    if study.state is State.OPEN:
        st.subheader("The judges' link")
        _link(study, "judges_link")
        st.caption("Those who wrote clues carry on from their own page.")
    for note in study.notes:
        st.caption(literal(note))
    with st.container(horizontal=True):
        st.button("Refresh")
        closing = study.state is State.OPEN
        if st.button("Close judging" if closing else "Open judging again"):
            (close_judging if closing else open_judging)(study)
            st.rerun()


def _collect(study: Study) -> None:
    status = answers.status(study)
    what = "games" if study.design.format is Format.GAME else "clues"
    if message := st.session_state.pop(_IMPORTED, None):
        st.success(literal(message))
    if HUMAN in status["clues"]:
        counts = ", ".join(f"{count} by {giver}" for giver, count in status["clues"].items())
        boards = counted(status["boards"], "board")
        st.write(literal(f"{what.capitalize()} so far: {counts}, on {boards}."))
    else:
        st.info(
            f"There are no {what} from people yet. Send people the writers' link, or import some "
            "below. Generators can also be judged against each other, which needs none."
        )
    if reasons := reasons_to_wait(study):
        st.warning(" ".join(reasons))
    with st.container(horizontal=True):
        # These are two buttons, so a press on a page drawn before the warning opens nothing.
        opening = st.button(
            "Open judging anyway" if reasons else "Open judging",
            type="secondary" if reasons else "primary",
            disabled=HUMAN not in status["clues"],
        )
        st.button("Refresh")
        instead = not status["clues"] and st.button("Set generators against each other")
    with showing_errors():
        if opening:
            bar = st.progress(0.0, "Making the machines' clues")
            open_judging(study, lambda done, total: bar.progress(done / total))
            st.rerun()
        if instead:
            name = f"{study.design.name[: MAX_NAME - 20]} (generators)"
            design = Design.of(name=name, people=False)
            setup.create_and_show(study.store, replace(design, synthetic=study.design.synthetic))
    st.caption(f"Opening freezes the machines' clues. No {what} can be added after that.")
    st.subheader("The writers' link")
    _link(study, "writers_link")
    st.caption(
        literal(f"Anyone recruited only to write gets the code {study.design.writing_code}.")
    )
    st.subheader("Import")
    with showing_errors():
        _import(study)


def _link(study: Study, which: str) -> None:
    link = study.links(home_address())[which]
    st.code(link, language=None, wrap_lines=True)
    if lock.is_local():
        st.caption("It works only on this computer, until you let other devices in (below).")
    else:
        picture = io.BytesIO()
        segno.make_qr(link).save(picture, kind="png", scale=6)
        st.image(picture, width=_QR_PIXELS)


def _import(study: Study) -> None:
    games = study.design.format is Format.GAME
    kinds = "Games saved on the Play page" + ("" if games else ", CSV or JSON lines")
    files = st.file_uploader(kinds, accept_multiple_files=True, key=f"study-files-{study.id}")
    if games:
        st.caption(
            literal(
                f"Each needs one person as a spymaster, and {study.design.guesser} or a person as "
                "the guesser of both teams."
            )
        )
    else:
        st.caption(
            "A CSV has the columns `clue`, `targets`, `own`, `opponent`, `neutral`, `assassin`."
        )
    author = st.text_input("Who gave these clues, if they will also judge", max_chars=MAX_NAME)
    programs = games or st.checkbox("Make other programs' clues, such as GPT-4's, arms too", True)
    records: list[imports.Record] = []
    with st.container(horizontal=True):
        if st.button("Import the files", disabled=not files):
            for file in files:
                text = decode(file.getvalue(), file.name)
                records += imports.parse_records(text, file.name, study.design.language)
        for name in () if games or study.design.language != ENGLISH else FETCHABLE:
            if st.button(f"Fetch {name.replace('-', ' ').title()}"):
                with st.spinner("Downloading"):
                    fetch(name)
                records = imports.read_records(name)
    if records:
        done = imports.import_records(
            study, records, author=author.strip(), people_only=not programs
        )
        st.session_state[_IMPORTED] = str(done)
        st.rerun()
