"""Getting a board in from some source, or bringing an earlier one back."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from codenames.card import Variant
from codenames.datafiles.reading import decode
from codenames.deal import deal
from codenames.tables.draft import Draft
from codenames.tables.sharing import Tabletop
from codenames.tables.table import Table
from codenames.text import counted
from codenames_app.pages.assistant.key_entry import DUET_LENGTHS
from codenames_app.pages.assistant.photos import ask_board_photo
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.common import literal, showing_errors
from codenames_app.pages.decks import choose_deck, own_deck
from codenames_app.pages.languages import asked_for, choose_language
from codenames_app.pages.widgets import back_button, button_row


def show_sources(session: Session) -> None:
    """Offer the ways to get a new board: paste, photo, file or deal."""
    tabletop = session.visit.state
    st.subheader("New board", anchor=False)
    if tabletop.table and tabletop.table.moves and not tabletop.table.ending:
        st.info("A game is in progress. A new board sets it aside, and you can bring it back here.")
    language = choose_language("new", session.state.board.language, own_deck())
    sources: dict[str, Callable[[], Draft | None]] = {
        "Paste": partial(_paste, asked_for(language)),
        "Photo": partial(ask_board_photo, asked_for(language)),
        "File": partial(_file, asked_for(language)),
        "Deal": partial(_deal, language),
    }
    for tab, source in zip(st.tabs(list(sources)), sources.values(), strict=True):
        with tab, showing_errors():
            if draft := source():
                _take(session, draft.settled())
    back_button(partial(session.choose_source, False))
    with st.container(key="others"), showing_errors():
        for place, game in enumerate(tabletop.earlier):
            words, moves = ", ".join(game.board.words[:3]), counted(len(game.moves), "move")
            label = f"**Bring back** {literal(words)}… ({moves})"
            if st.button(label, key=f"earlier-{place}-{session.visit.revision}", width="stretch"):
                _take(session, game)


def _take(session: Session, state: Table | Draft) -> None:
    session.switch(partial(Tabletop.with_new_board, state=state), session.visit.revision)
    st.rerun()


def _paste(language: str | None) -> Draft | None:
    with st.form("paste", border=False):
        text = st.text_area(
            "The words, row by row, with or without the key",
            height=170,
            placeholder="dragon, green, new york, australia, pie\nseal, wake, robin, pool, france",
        )
        sent = st.form_submit_button("Use these words", type="primary", width="stretch")
    return Draft.from_text(text, language) if sent else None


def _file(language: str | None) -> Draft | None:
    file = st.file_uploader("A board as text, CSV or JSON", key="board-file")
    return Draft.from_text(decode(file.getvalue(), file.name), language) if file else None


def _deal(language: str) -> Draft | None:
    with button_row("deal"):
        chosen = [
            variant
            for variant in (Variant.CLASSIC, Variant.DUET)
            if st.button(f"Deal {variant.title()}", type="primary", width="stretch")
        ]
    turns = st.segmented_control(
        "Turns in Duet", DUET_LENGTHS, default=DUET_LENGTHS[0], required=True
    )
    choose_deck(language)
    if not chosen:
        return None
    draft = Draft(deal(own_deck(), variant=chosen[0], language=language))
    return draft.with_turns(turns) if chosen[0] is Variant.DUET else draft
