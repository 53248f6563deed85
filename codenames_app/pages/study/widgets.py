"""What the study pages share."""

from collections.abc import Callable, Collection, Sequence
from html import escape

import streamlit as st

from codenames.board import Board
from codenames.clue import Turn
from codenames_app.pages.common import role_name

# Streamlit keeps the scroll position from one run to the next. A script runs when it changes.
_TO_TOP = """<script>/* {} */ document.querySelector(".stMain")?.scrollTo(0, 0)</script>"""


def home_address() -> str:
    """The app's address, as the browser on the Study page has it."""
    return (st.context.url or "").rstrip("/").removesuffix("/study")


def heading(label: str, done: float) -> None:
    """A progress bar, at the top of the screen whenever its label is new."""
    st.progress(done, label)
    to_top(label)


def to_top(subject: str) -> None:
    """Scroll to the top of the page whenever the subject changes."""
    with st.container(key="study-script"):
        st.html(_TO_TOP.format(subject.encode().hex()), unsafe_allow_javascript=True)


def tapped(
    key: str, allowed: Collection[str], most: int
) -> tuple[list[str], Callable[[str], None]]:
    """The cards chosen so far, and what a tap does: choose one, or put it back."""
    chosen: list[str] = st.session_state.setdefault(key, [])

    def toggle(word: str) -> None:
        if word in chosen:
            chosen.remove(word)
        elif word in allowed:
            # With no room left, a tap replaces the latest choice.
            chosen[most - 1 :] = [word]

    return chosen, toggle


def show_turns(board: Board, turns: Sequence[Turn], caption: str = "") -> None:
    """Each clue in its team's colour, with the cards that were picked for it in theirs."""
    rows = []
    for turn in turns:
        picks = "".join(
            f'<i class="{role_name(board.card(word).role, board.variant)}">{escape(word)}</i>'
            for word in turn.guesses
        )
        about = " · ".join(filter(None, [caption, str(turn.team).capitalize()]))
        rows.append(
            f'<div class="study-turn {turn.team}"><small>{about}</small>'
            f"<b>{escape(turn.clue.word.upper())} {turn.clue.number}</b><span>{picks}</span></div>"
        )
    st.html("".join(rows))
