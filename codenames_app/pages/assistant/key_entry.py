"""A draft: its key to tap in, its variant, and what stands between it and the first clue."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import streamlit as st

from codenames.board import DUET_TURNS
from codenames.card import Role, Variant
from codenames.errors import CodenamesError
from codenames.language_hint import likely_language
from codenames.tables.draft import Draft
from codenames.tables.sharing import Tabletop
from codenames.tables.table import Table
from codenames.text import counted
from codenames_app.pages.actions import Action, Grid, show_actions
from codenames_app.pages.assistant.corrections import doubts_of, show_fields, with_typed
from codenames_app.pages.assistant.photos import ask_key_photo
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.common import board_html, literal, role_name, show_error, showing_errors
from codenames_app.pages.languages import choose_language, switch_label, switch_notice
from codenames_app.pages.widgets import button_row, show_notice, show_status, sides

#: The rulebook's game, and its two easier ones.
DUET_LENGTHS = (DUET_TURNS, 10, 11)
_REWORD = "word"
_KEY_HINT = "Hold the key card as the table sees it. Choose a colour, then tap its cards."


def show_draft(session: Session) -> None:
    """Draw a draft, with the brushes for its key and the fields that fix its words."""
    refusal = None
    try:
        session.change(Draft, with_typed, session.visit.revision)
    except CodenamesError as error:
        refusal = error
    draft = session.state
    if not isinstance(draft, Draft):
        st.rerun()
    warned = session.warned == draft.board
    left, right = sides()
    with left:
        show_status("Check the words and tap in the key")
        warnings = draft.warnings() if warned else [draft.size_warning()]
        show_notice(switch_notice(likely_language(draft.board)), *warnings)
        show_actions("key", session.visit, _actions(session, warned), _grid(session, draft))
    with right:
        with st.container():
            if refusal:
                show_error(refusal)
        with st.container():
            show_fields(session, draft)
        st.caption(literal((draft.board.teams and draft.board.key_warning()) or _KEY_HINT))
        ask_key_photo(session, draft)
        _ask_variant(session, draft)
        if (language := choose_language("draft", draft.board.language)) != draft.board.language:
            with showing_errors():
                session.change(
                    Draft, lambda now: now.with_language(language), session.visit.revision
                )
                st.rerun()


def _grid(session: Session, draft: Draft) -> Grid:
    board, brushes = draft.board, _brushes(draft)
    flagged = dict.fromkeys((board.words[place] for place in doubts_of(draft)), "check")
    flagged |= {board.words[place]: "colour?" for place in draft.unsure_roles}

    def tap(word: str, brush: str, seen: int) -> None:
        if brush == _REWORD:
            session.rewording = board.words.index(word)
        elif brush in brushes:
            place, role = board.words.index(word), brushes[brush][0]
            session.change(Draft, lambda now: now.paint(now.board.words[place], role), seen)

    labels = {name: label for name, (_, label) in brushes.items()}
    html = board_html(board, flagged, flagged, "button")
    # Where there is a key already, no tap changes it until a colour has been chosen.
    return Grid(html, board.words, {**labels, _REWORD: "Word"}, tap, _REWORD if board.teams else "")


def _brushes(draft: Draft) -> dict[str, tuple[Role, str]]:
    """Each brush's role, and its label with the running count."""
    board = draft.board
    counts = Counter(card.role for card in board.cards)
    duet = board.variant is Variant.DUET
    teams = (board.teams or (Role.BLUE,)) if duet else (Role.BLUE, Role.RED)
    names = {role: role_name(role, board.variant) for role in (*teams, Role.ASSASSIN, Role.NEUTRAL)}
    return {name: (role, f"{name.title()} {counts[role]}") for role, name in names.items()}


def _actions(session: Session, warned: bool) -> list[Action]:
    def start(draft: Draft) -> Draft | Table:
        draft = with_typed(draft)
        table = draft.start()
        if draft.warnings() and not warned:
            session.warned = draft.board
            return draft
        return table

    leave = Action("New board", lambda _: session.choose_source())
    if session.visit.state.corrected or session.visit.state.earlier:
        leave = Action("Cancel", partial(session.switch, Tabletop.cancel))
    actions = [
        leave,
        Action("Rotate key", partial(session.change, Draft, Draft.rotate_key)),
        Action(
            "Play anyway" if warned else "Get clues",
            partial(session.change, Draft, start),
            style="",
        ),
    ]
    if likely := likely_language(session.state.board):
        switch = partial(session.change, Draft, lambda draft: draft.with_language(likely.code))
        actions.append(Action(switch_label(likely), switch, style="wide"))
    return actions


def _ask_variant(session: Session, draft: Draft) -> None:
    def offer(label: str, chosen: bool, change: Callable[..., Draft], value: object) -> None:
        icon = ":material/check:" if chosen else None
        st.button(label, icon=icon, width="stretch", on_click=session.on_draft(change, value))

    board = draft.board
    with button_row("variant"):
        for variant in Variant:
            offer(variant.title(), variant is board.variant, Draft.with_variant, variant)
    if board.variant is Variant.DUET:
        with button_row("turns"):
            for turns in DUET_LENGTHS:
                offer(f"{turns} turns", turns == board.turns_left, Draft.with_turns, turns)
    if draft.set_aside:
        aside = counted(len(draft.set_aside), "red card")
        st.caption(f"Duet has one colour, so it sets aside {aside}. Classic brings them back.")
