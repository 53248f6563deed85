"""A participant's way: consent, any writing, instructions, the trials, and the score."""

import logging
from pathlib import Path

import streamlit as st

from codenames.errors import IllegalMoveError, InvalidInputError, UnavailableError
from codenames_app.pages.common import literal, show_error
from codenames_app.pages.study import lock
from codenames_app.pages.study.trial import show_trial
from codenames_app.pages.study.writer import show_ending, show_task
from evaluation.study import JUDGE_LINK, OWN_LINK, WRITER_LINK, judges
from evaluation.study.design import MAX_NAME, Format
from evaluation.study.participants import (
    Participant,
    delete_participant,
    join,
    new_token,
    resume,
    writers,
)
from evaluation.study.screen import instructions
from evaluation.study.store import Store, open_store
from evaluation.study.studies import State, Study, invited_to
from evaluation.study.writers import current_task, written_by

_STYLE = Path(__file__).with_name("participant.css")
_KEEP_LINK = "This page's address is your own link. Keep it to come back, and do not share it."
_WHY_NAME = "A name keeps you from judging your own clues. Only a hash of it is stored."
_USAGE_REPORTS = (
    "This site's host has Streamlit's usage statistics on, so your browser also reports its visit "
    "to Streamlit, which sees your network address. The study cannot turn that off."
)
_CLOSED = "This study has closed. Thank you for your interest."


def render() -> None:
    """Draw the step that this link's participant has reached."""
    st.html(_STYLE)
    try:
        store = open_store()
        if lock.is_exposed(store):
            st.info("This study is not ready: its researcher must first set a passphrase.")
        elif OWN_LINK in st.query_params:
            _own_page(resume(store, st.query_params[OWN_LINK]))
        else:
            _invitation(store, writer=WRITER_LINK in st.query_params)
    except UnavailableError as error:
        # The message may name a generator or a file, so it goes only to the log.
        logging.getLogger(__name__).error("%s", error)
        st.error("The study cannot be reached just now. What you had sent before is safe.")
        st.button("Try again")


def _invitation(store: Store, writer: bool) -> None:
    study = invited_to(store, st.query_params[WRITER_LINK if writer else JUDGE_LINK], writer=writer)
    if study is None:
        st.error("This link leads to no study. Check that you have all of it.")
        return
    prolific_id = st.query_params.get("PROLIFIC_PID", "").strip()
    # A link that was opened outside Prolific still holds its {{%PROLIFIC_PID%}}.
    prolific_id = "" if "PROLIFIC_PID" in prolific_id else prolific_id
    token = st.session_state.setdefault("study-token", new_token(study, prolific_id))
    if resume(store, token):
        _go_to_own_page(token)
    elif study.state is (State.COLLECTING if writer else State.OPEN):
        _consent(study, token, writer, prolific_id)
    elif study.state is State.COLLECTING:
        _wait("Judging has not opened yet.")
    elif study.state is State.OPEN:
        st.info("The clues are all in. To judge, use your own link or ask for the judges' link.")
    else:
        st.info(_CLOSED)


def _consent(study: Study, token: str, writer: bool, prolific_id: str) -> None:
    st.title("Write Codenames clues" if writer else "Judge Codenames clues")
    st.text(study.design.consent)
    if st.get_option("browser.gatherUsageStats"):
        st.text(_USAGE_REPORTS)
    with st.form("study-consent", border=False):
        name = ""
        if not prolific_id and (writer or writers(study)):
            label = (
                "A name or nickname" if writer else "If you wrote clues for this study, your name"
            )
            name = st.text_input(label, max_chars=MAX_NAME)
            own_link = "" if writer else "If you wrote them here, use your own link instead. "
            st.caption(f"{own_link}{_WHY_NAME}")
        if st.form_submit_button("I agree to take part", type="primary", width="stretch"):
            join(study, token, writer=writer, name=name, prolific_id=prolific_id)
            _go_to_own_page(token)


def _go_to_own_page(token: str) -> None:
    st.query_params.from_dict({OWN_LINK: token})
    st.rerun()


def _own_page(person: Participant | None) -> None:
    if person is None:
        st.info("There is no data under this link. It was deleted, or the link is incomplete.")
        return
    try:
        _step(person)
    except (IllegalMoveError, InvalidInputError) as error:
        show_error(error)
    with st.popover("Leave the study", type="tertiary"):
        st.write(f"You can just close this page. Your id in the study is `{person.pseudonym}`.")
        if st.button("Delete my data for good"):
            delete_participant(person.study, person.pseudonym)
            st.rerun()


def _step(person: Participant) -> None:
    state = person.study.state
    if state is State.COLLECTING:
        _write(person)
    elif judges.has_finished(person):
        _finish(person)
    elif state is State.CLOSED:
        st.info(_CLOSED)
    elif person.on_sheet:
        st.info("Your trials are on the sheet that the researcher gave you.")
    elif not person.started:
        _before_judging(person)
    elif trial := judges.current_trial(person):
        show_trial(person, trial)


def _write(writer: Participant) -> None:
    if task := current_task(writer):
        show_task(writer, task)
        return
    st.title("Thank you")
    show_ending(written_by(writer)[-1])
    _wait(f"Your clues are saved. When judging opens, you can judge here too. {_KEEP_LINK}")
    _writing_code(writer)


def _before_judging(person: Participant) -> None:
    written = written_by(person)
    done = sum(entry.is_done for entry in written)
    if done < len(written):
        st.warning(
            "Judging opened before you had finished writing, so your last board is not in the "
            f"study, even if you have just sent a clue for it. Finished and saved: {done}."
        )
    if judges.can_judge(person):
        _instructions(person)
        if done:
            _writing_code(person)
    else:
        st.title("Thank you")
        st.write("You wrote for every board, so there is none for you to judge.")
        _completion_code(person)


def _writing_code(writer: Participant) -> None:
    with st.expander("Recruited only to write?"):
        st.write("Then you have finished, and this is your code.")
        st.code(writer.study.design.writing_code, language=None)


def _wait(message: str) -> None:
    st.info(message)
    st.button("Check again", width="stretch")


def _instructions(judge: Participant) -> None:
    st.title("How it works")
    for paragraph in instructions(judge.study.design):
        st.text(paragraph)
    st.caption(_KEEP_LINK)
    if st.button("Start with a practice trial", type="primary", width="stretch"):
        judges.start(judge)
        st.rerun()


def _finish(judge: Participant) -> None:
    right, total = judges.score(judge)
    design = judge.study.design
    st.title("Thank you")
    if total:
        label = "Cards found" if design.format is Format.GUESSING else "Your score"
        st.metric(label, f"{right} of {total}", border=True)
    if total and design.format is not Format.GUESSING:
        scored = "" if design.people else "Only trials with a deliberately bad clue are scored. "
        st.write(literal(f"{scored}Tossing a coin would get about {total / 2:g}."))
    st.write("Please do not discuss the boards with anyone who has yet to judge.")
    _completion_code(judge)


def _completion_code(person: Participant) -> None:
    st.caption("Your completion code")
    st.code(person.study.design.completion_code, language=None)
