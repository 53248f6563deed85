"""One trial. It is drawn from a `Screen`, and its keys hold only its position."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from codenames.board import Board
from codenames.card import Role
from codenames.errors import InvalidInputError
from codenames_app.pages.common import literal, role_name, show_board, show_error, tap_board
from codenames_app.pages.study.widgets import heading, show_turns, tapped
from evaluation.study.judges import Trial, record
from evaluation.study.material import AimedClue, Kind
from evaluation.study.participants import Participant
from evaluation.study.screen import CONFIDENCE, MAX_REASON, JudgeAnswer, Screen


def show_trial(judge: Participant, trial: Trial) -> None:
    """Draw the trial, and record the judge's answer."""
    screen, key = trial.screen, f"trial-{trial.position}"
    label = f"Trial {trial.position} of {trial.last}"
    heading(
        "Practice: not counted" if screen.kind is Kind.PRACTICE else label,
        trial.position / (trial.last + 1),
    )
    if screen.picks:
        answer = _guess(screen, key)
    elif screen.turns:
        answer = _choose(screen, key) if _step_through(screen, key) else None
    else:
        _show_clues(screen)
        answer = _choose(screen, key)
    if answer:
        try:
            record(judge, trial, answer)
        except InvalidInputError as error:
            show_error(error)
        else:
            st.rerun()


def _show_clues(screen: Screen) -> None:
    named = list(zip(screen.clue_names, screen.clues, strict=True))
    marks = {
        word: "".join(
            name.removeprefix("Clue") for name, clue in named if word in clue.targets
        ).strip()
        for clue in screen.clues
        for word in clue.targets
    }
    show_board(screen.board, lit=marks, notes=marks)
    team = role_name(Role.BLUE, screen.board.variant)
    _clue_cards(named, f"for the {team} cards")


def _clue_cards(clues: Sequence[tuple[str, AimedClue]], otherwise: str = "") -> None:
    cards = "".join(
        f'<div class="study-clue"><small>{name}</small><b>{escape(clue.word)} {clue.number}</b>'
        f"<span>{escape(', '.join(clue.targets) or otherwise)}</span></div>"
        for name, clue in clues
    )
    st.html(f'<div class="study-clues">{cards}</div>')


def _question(screen: Screen) -> str:
    """An honest judge stops rereading a question that never changes, so a check stands out."""
    bold = f"**{literal(screen.question)}**"
    return f":orange-background[{bold}]" if screen.kind is Kind.CHECK else bold


def _choose(screen: Screen, key: str) -> JudgeAnswer | None:
    with st.form(key, border=False, enter_to_submit=False):
        # A screen reader gets a label as it is written, so the Markdown stands apart from it.
        st.markdown(_question(screen))
        choice = st.segmented_control(
            screen.question,
            screen.options,
            key=f"{key}-choice",
            width="stretch",
            label_visibility="collapsed",
        )
        sure = st.segmented_control(
            "How sure are you?", CONFIDENCE, key=f"{key}-sure", width="stretch"
        )
        reason = st.text_input(
            "Why?",
            key=f"{key}-why",
            max_chars=MAX_REASON,
            placeholder="Why? (optional)",
            label_visibility="collapsed",
            autocomplete="off",
        )
        if not st.form_submit_button("Next", type="primary", width="stretch"):
            return None
    return JudgeAnswer(
        screen.options.index(choice) if choice else None,
        CONFIDENCE.index(sure) + 1 if sure else None,
        reason,
    )


def _step_through(screen: Screen, key: str) -> bool:
    """Show the game a turn at a time. True once the judge has seen its last turn."""
    assert isinstance(screen.board, Board)
    state, last = (
        st.session_state.setdefault(f"{key}-steps", {"at": 1, "seen": 1}),
        len(screen.turns),
    )

    def go(step: int) -> None:
        at = min(max(state["at"] + step, 1), last)
        state.update(at=at, seen=max(state["seen"], at))

    at = state["at"]
    picks = screen.turns[at - 1].guesses
    show_board(screen.after(at - 1), lit=picks, notes={w: str(n) for n, w in enumerate(picks, 1)})
    show_turns(screen.board, screen.turns[at - 1 : at], f"Turn {at} of {last}")
    with st.container(horizontal=True):
        st.button("Back", f"{key}-back", on_click=go, args=(-1,), disabled=at == 1, width="stretch")
        st.button(
            "Next turn",
            f"{key}-on",
            on_click=go,
            args=(1,),
            disabled=at == last,
            type="primary",
            width="stretch",
        )
    if state["seen"] < last:
        return False
    with st.expander("The whole game"):
        show_turns(screen.board, screen.turns)
    return True


def _guess(screen: Screen, key: str) -> JudgeAnswer | None:
    _clue_cards([("Clue", screen.clues[0])])
    picks, toggle = tapped(
        f"{key}-picks", [card.word for card in screen.board.open_cards], screen.picks
    )
    order = {word: str(place) for place, word in enumerate(picks, 1)}
    st.markdown(f"{_question(screen)} Picked: {len(picks)} of {screen.picks}.")
    tap_board(screen.board, f"{key}-board", toggle, lit=picks, notes=order)
    done = st.button("Next", f"{key}-next", type="primary", width="stretch")
    return JudgeAnswer(picks=tuple(picks)) if done else None
