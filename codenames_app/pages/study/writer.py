"""The page on which a person gives a clue."""

import streamlit as st

from codenames.card import MAX_WORD_LENGTH
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames_app.game_text import ENDINGS
from codenames_app.pages.common import show_error, tap_board
from codenames_app.pages.study.widgets import heading, show_turns, tapped
from evaluation.study.material import Entry, GameEntry
from evaluation.study.participants import Participant
from evaluation.study.writers import Task, write_clue, written_by


def show_task(writer: Participant, task: Task) -> None:
    """Draw the writer's board, and record their clue."""
    entry, key = task.entry, f"task-{task.id}-{task.revision}"
    what = "Game" if isinstance(entry, GameEntry) else "Board"
    heading(f"{what} {task.place} of {task.total}", (task.place - 1) / task.total)
    if isinstance(entry, GameEntry) and task.place > 1 and not task.revision:
        show_ending(written_by(writer)[-2])
    st.markdown(
        f"You are the **{entry.team} spymaster**. Tap the {entry.team} cards that you can link, "
        "then give one word for them. Steer clear of the rest, above all the black assassin. "
        + writer.study.design.language_note
    )
    own = entry.position.remaining(entry.team)
    targets, toggle = tapped(f"{key}-targets", own, len(own))
    tap_board(entry.position, f"{key}-board", toggle, lit=targets)
    with st.form(key, border=False):
        word = st.text_input(
            "Your clue", key=f"{key}-clue", max_chars=MAX_WORD_LENGTH, autocomplete="off"
        )
        label = f"Give this clue for {len(targets)}" if targets else "Give this clue"
        given = st.form_submit_button(label, key=f"{key}-give", type="primary", width="stretch")
    if given:
        try:
            write_clue(writer, task, word, targets)
        except (IllegalMoveError, InvalidInputError) as error:
            show_error(error)
        else:
            st.rerun()
    if isinstance(entry, GameEntry) and entry.game.history:
        st.caption("The game so far, latest first")
        show_turns(entry.position, entry.game.history[::-1])
    else:
        st.caption("Play as you would with friends, with no help from a search or an AI.")


def show_ending(entry: Entry) -> None:
    """Say how a finished game ended, with its last turns. A single clue has no ending."""
    if not (isinstance(entry, GameEntry) and (game := entry.game).ending):
        return
    with st.container(border=True):
        result = "won" if game.winner is entry.team else "lost"
        st.markdown(f"**You {result} your last game.** {ENDINGS[game.ending]}")
        show_turns(entry.position, game.history[-2:])
