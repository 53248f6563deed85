"""How a clue will be read: its legality, a chart and a map."""

from collections.abc import Mapping

import streamlit as st

from codenames.association.model import load_model
from codenames.association.reasons import explain, links_to
from codenames.board import Board
from codenames.clue import Clue, Suggestion
from codenames.forecast import forecast
from codenames.legality import check_clue
from codenames.tables.cluemap import clue_map, radius
from codenames.tables.table import Table
from codenames_app.pages.actions import show_actions
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.assistant.suggestions import describe, give
from codenames_app.pages.common import literal, role_name
from codenames_app.pages.widgets import ask_clue, chip, revealed, show_chances

_RINGS = (0.1, 0.01)


def show_check(session: Session, table: Table) -> None:
    """Ask for the user's own clue, and show whether it is legal and how it will be read."""
    if table.ending or table.partners_clue:
        st.caption("A clue can be checked when it is your turn to give one.")
        return
    board = table.board
    clue = ask_clue("check", "Check")
    if not clue:
        return
    verdict = check_clue(clue.word, board)
    reading = forecast(board, table.team, clue.word, clue.number, table.history)
    own = [word for word in reading.first if word in board.remaining(table.team)]
    mine = Suggestion(clue.word, clue.number)
    if not reading.unknown_clue:
        targets = own[: clue.number] if isinstance(clue.number, int) else own
        model = load_model().in_language(board.language)
        links = links_to(model, clue.word, [board.card(word) for word in targets], board)
        mine = reading.suggestion(clue.word, clue.number, targets, explain(links))
    with revealed("verdict", clue):
        if verdict.legal:
            st.success(f"**Legal.** {literal(verdict.reason)}", icon=":material/check_circle:")
        else:
            st.error(f"**Not legal.** {literal(verdict.reason)}", icon=":material/block:")
        if reading.unknown_clue:
            st.warning(literal(f"The machine does not know {clue.word}, or how it will be read."))
        else:
            st.html(describe(mine, table, heading="Your clue"))
        if verdict.legal and table.wants_clue:
            show_actions("shifts-mine", session.visit, [give(session, table, mine, "Give my clue")])
    if not reading.unknown_clue:
        show_chances(reading.first, board)
        _draw_map(board, clue.word, reading.first)


def show_map(table: Table, clue: Clue | None) -> None:
    """Draw the cards around a clue, the likeliest nearest."""
    reading = clue and forecast(table.board, table.team, clue.word, clue.number, table.history)
    if clue and reading and not reading.unknown_clue:
        _draw_map(table.board, clue.word, reading.first)
    else:
        st.caption("The map needs a clue that is in the lexicon.")


def _draw_map(board: Board, clue: str, chances: Mapping[str, float]) -> None:
    rings = (f'<div class="cn-ring" style="width:{radius(ring):.1%}"></div>' for ring in _RINGS)
    cards = (
        _at(
            point.x,
            point.y,
            chip(point.word, role_name(board.card(point.word).role, board.variant)),
        )
        for point in clue_map(board, clue, chances)
    )
    parts = "".join([*rings, *cards, _at(0, 0, chip(clue, "centre"))])
    st.html(f'<div class="cn-map">{parts}</div>')
    st.caption(
        "The nearer a card is to the clue, the likelier it is to be picked first: the rings mark "
        f"{_RINGS[0]:.0%} and {_RINGS[1]:.0%}. Cards with like meanings lie the same way."
    )


def _at(x: float, y: float, label: str) -> str:
    return f'<div style="left:{(1 + x) / 2:.1%};top:{(1 - y) / 2:.1%}">{label}</div>'
