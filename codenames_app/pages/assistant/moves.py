"""Following a game: the turn, the score, the board and its buttons."""

from functools import partial

import streamlit as st

from codenames.card import Role
from codenames.clue import Suggestion
from codenames.errors import CodenamesError
from codenames.tables.draft import Draft
from codenames.tables.table import Table
from codenames.text import percent
from codenames_app.game_text import ENDINGS
from codenames_app.pages.assistant import clue_check, suggestions
from codenames_app.pages.assistant.links import show_links
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.common import paint_board, show_error, showing_errors
from codenames_app.pages.widgets import (
    WORTH_NOTING,
    button_row,
    duet_score,
    line,
    panel,
    result,
    show_status,
    sides,
    team_score,
)

_PARTNERS_KEY = {"agent": "Agent", "bystander": "Bystander", "assassin": "Assassin"}


def show_table(session: Session, table: Table) -> None:
    """Draw a game in progress: the board and its buttons, beside the clues."""
    left, right = sides()
    offered: list[Suggestion] = []
    failure = None
    try:
        offered = suggestions.suggestions(table, session.wishes) if table.wants_clue else []
    except CodenamesError as error:
        failure = error
    chosen = [each for each in offered if each.word == session.shown]
    shown = None if table.ending else table.clue or next(iter(chosen + offered), None)
    with left:
        _board(session, table, shown)
        _buttons(session, table)
    with right:
        # One container whatever it holds, so that the tabs below keep their place.
        with st.container():
            if failure:
                show_error(failure)
            elif shown:
                suggestions.show_best(session, table, shown)
            else:
                st.html(panel("", line(_instead_of_a_clue(table))))
        _tabs(session, table, offered, shown)


def _board(session: Session, table: Table, shown: Suggestion | None) -> None:
    board = table.board
    score = duet_score(table.agents_left, board) if table.is_duet else team_score(board)
    show_status(_headline(table), *score)
    notes = dict.fromkeys(table.missed, "missed")
    lit = [word for word in shown.targets if board.card(word).is_open] if shown else []
    if shown and shown.riskiest and (risk := shown.riskiest_chance or 0) >= WORTH_NOTING:
        notes[shown.riskiest] = f"risk {percent(risk)}"
    brushes = _PARTNERS_KEY if table.partners_clue and not table.ending else {}

    def cover(word: str, brush: str) -> None:
        session.change(Table.cover, word, Role.parse(brush) if brush else None)

    paint_board(board, "board", brushes, cover, lit=lit, notes=notes)


def _headline(table: Table) -> str:
    if table.ending:
        return result(table.board.variant, table.winner)
    if table.is_duet:
        if table.sudden_death:
            return "You pick" if table.partners_clue else "Your partner picks"
        return "Partner’s clue" if table.partners_clue else "Your clue"
    return f"{table.team.title()}’s turn"


def _instead_of_a_clue(table: Table) -> str:
    if table.ending:
        return ENDINGS[table.ending]
    if table.sudden_death:
        return "Sudden death: no more clues, and one wrong card loses. End turn changes who picks."
    if table.partners_clue:
        return (
            "Tap each card that you guess. If your partner says that it is no agent, "
            "first choose what it is above the board."
        )
    return "No clue was found. Connect other cards, or try another generator."


def _buttons(session: Session, table: Table) -> None:
    button = partial(st.button, width="stretch")
    with button_row("table"):
        button(
            "Undo",
            icon=":material/undo:",
            disabled=not table.moves,
            on_click=session.change,
            args=(Table.undo,),
        )
        button(
            "End turn", disabled=bool(table.ending), on_click=session.change, args=(Table.end_turn,)
        )
        button("Edit", on_click=session.put, args=(Draft(table.initial, moves=table.moves),))
        button("New board", on_click=session.choose_source)


def _tabs(
    session: Session, table: Table, offered: list[Suggestion], shown: Suggestion | None
) -> None:
    contents = {
        "Clues": partial(suggestions.show_choices, session, table, offered, shown),
        "Compare": partial(suggestions.show_comparison, table, session.wishes),
        "Check my clue": partial(clue_check.show_check, session, table),
        "Map": partial(clue_check.show_map, table, shown),
        "Share": partial(show_links, session, table),
    }
    tabs = st.tabs(list(contents), key="tab", on_change="rerun")
    for tab, show in zip(tabs, contents.values(), strict=True):
        if tab.open:
            with tab, showing_errors():
                show()
