"""Following a game: the turn, the score, the board and its buttons."""

from contextlib import suppress
from functools import partial

import streamlit as st

from codenames.card import Role
from codenames.clue import Suggestion
from codenames.errors import CodenamesError
from codenames.language_hint import likely_language
from codenames.tables.draft import Draft, missing_assassin
from codenames.tables.sharing import Tabletop
from codenames.tables.table import Table
from codenames.tables.unread import UnreadCards, unread_cards
from codenames.text import percent
from codenames_app.game_text import ENDINGS
from codenames_app.pages.actions import Action, Grid, show_actions
from codenames_app.pages.assistant import clue_check, suggestions
from codenames_app.pages.assistant.links import show_links
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.common import board_html, show_error, showing_errors
from codenames_app.pages.languages import switch_label, unread_notice
from codenames_app.pages.widgets import (
    WORTH_NOTING,
    duet_score,
    line,
    panel,
    result,
    show_notice,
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
    unknown = _show_warnings(session, table)
    notes = dict.fromkeys(unknown, "unknown") | dict.fromkeys(table.missed, "missed")
    lit = [word for word in shown.targets if board.card(word).is_open] if shown else []
    if shown and shown.riskiest and (risk := shown.riskiest_chance or 0) >= WORTH_NOTING:
        notes[shown.riskiest] = f"risk {percent(risk)}"
    brushes = _PARTNERS_KEY if table.partners_clue and not table.ending else {}

    def cover(word: str, brush: str, seen: int) -> None:
        role = Role.parse(brush) if brush else None
        session.change(Table, lambda now: now.cover(word, role), seen)

    html = f"{board_html(board, lit, notes, 'button')}<i data-brush-once hidden></i>"
    grid = Grid(html, board.words, brushes, cover)
    show_actions("board", session.visit, _actions(session, table), grid)


def _show_warnings(session: Session, table: Table) -> list[str]:
    """Say what the clues cannot be trusted for, and return the unknown cards."""
    view, unread = table.board.view(), UnreadCards([], [])
    if not table.ending:
        # A generator that refuses the board says so in place of its clue.
        with suppress(CodenamesError):
            unread = unread_cards(view, [session.wishes.generator])
    show_notice(missing_assassin(table.initial), unread_notice(view, unread, "Edit can fix that."))
    return [card.word for card in unread.unknown]


def _actions(session: Session, table: Table) -> list[Action]:
    def end_turn(now: Table) -> Table:
        # A wrong card, or the other spymaster, may have ended the turn that showed.
        return now.end_turn() if now.turns_ended == table.turns_ended else now

    move, tabletop = partial(session.change, Table), session.visit.state
    actions = [
        Action("Undo", partial(move, Table.undo), disabled=not table.moves),
        Action("End turn", partial(move, end_turn), table.turns_ended, disabled=bool(table.ending)),
        Action("Edit", partial(session.switch, Tabletop.edit)),
        Action("New board", lambda _: session.choose_source()),
    ]
    if table.partners_clue and not (table.ending or table.partner_done):
        done = partial(move, Table.finish_partner)
        actions.append(Action("My partner has no agents left", done, style="plain wide"))
    if likely := likely_language(table.board):
        switch = partial(move, lambda now: Draft.of(now).with_language(likely.code).start())
        actions.append(Action(switch_label(likely), switch, style="wide"))
    last = next(iter(tabletop.earlier), None)
    if last and last.moves and not (last.ending or table.moves):
        back = partial(session.switch, partial(Tabletop.with_new_board, state=last))
        actions.append(Action("Bring back the unfinished game", back, style="plain wide"))
    return actions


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


def _tabs(
    session: Session, table: Table, offered: list[Suggestion], shown: Suggestion | None
) -> None:
    contents = {
        "Clues": partial(suggestions.show_choices, session, table, offered, shown),
        "Compare": partial(suggestions.show_comparison, table, session.wishes),
        "Check my clue": partial(clue_check.show_check, session, table),
        "Map": partial(clue_check.show_map, table, shown),
        "Share": partial(show_links, session),
    }
    tabs = st.tabs(list(contents), key="tab", on_change="rerun")
    for tab, show in zip(tabs, contents.values(), strict=True):
        if tab.open:
            with tab, showing_errors():
                show()
