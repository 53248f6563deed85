"""The fields that fix a draft's words, and add, split or remove its cards."""

from functools import partial

import streamlit as st

from codenames.card import MAX_WORD_LENGTH
from codenames.language import load_language
from codenames.language_hint import likely_language
from codenames.tables.draft import Draft
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.common import literal
from codenames_app.pages.widgets import button_row, revealed

# More fields than this would bury the board. The next appear as these are fixed.
_FIXES_AT_ONCE = 3
_STAND_IN = "say what it means, as in “hagrid = giant, beard”."


def doubts_of(draft: Draft) -> list[int]:
    """The places of the words to check, the most pressing first."""
    if likely_language(draft.board):
        # They need their own language, and no respelling.
        return []
    return list(dict.fromkeys([*draft.unknown(), *draft.unsure, *draft.in_parts()]))


def with_typed(draft: Draft) -> Draft:
    """The draft with whatever is in its fields, so that a correction needs no OK."""
    # From the end, since a card that is split moves the later ones along.
    for place in reversed(range(len(draft.board.cards))):
        typed = st.session_state.get(_field(draft, place), "").strip()
        if typed and typed != draft.written(place):
            draft = draft.reword(place, typed)
    return draft


def show_fields(session: Session, draft: Draft) -> None:
    """Draw a field for the card that was tapped and for each doubtful one, and offer a new card."""
    size = len(draft.board.cards)
    places = doubts_of(draft)[:_FIXES_AT_ONCE]
    if (tapped := session.rewording) is not None and tapped < size and tapped not in places:
        places.insert(0, tapped)
    # A tap on its card must not move a field, since that would drop what is being typed in it.
    for place in places:
        chosen = place == session.rewording
        with revealed(f"word-{place}", place if chosen else None), st.container(border=True):
            _show_field(session, draft, place)
            if chosen or draft.is_blank(place) or draft.size_warning():
                _show_splices(session, draft, place)
    if draft.size_warning():
        add = session.on_draft(Draft.insert, size, then_reword=size)
        st.button("Add a card", icon=":material/add:", width="stretch", on_click=add)
        st.caption("To add or remove one in another place, choose Word and tap the card there.")


def _field(draft: Draft, place: int) -> str:
    return f"fix-{place}-{draft.written(place).encode().hex()}"


def _show_field(session: Session, draft: Draft, place: int) -> None:
    card, key = draft.board.cards[place], _field(draft, place)
    with button_row(f"fix-{place}"):
        st.text_input(
            literal(_question(draft, place)),
            draft.written(place),
            key=key,
            max_chars=2 * MAX_WORD_LENGTH + 1,
            autocomplete="off",
        )
        confirm = session.on_draft(lambda now: with_typed(now).confirm(place))
        st.button("OK", key=f"ok-{key}", type="primary", width=64, on_click=confirm)
    offers = []
    if place in draft.unknown() and not draft.is_blank(place):
        offers = load_language(draft.board.language).lexicon.near(card.meaning)
    elif place in draft.in_parts() and card.word.count(" ") == 1:
        offers = [card.word.replace(" ", ", ")]
    if offers:
        with button_row(f"near-{place}"):
            for text in offers:
                take = session.on_draft(Draft.reword, place, text)
                label = f"Two cards: {text}" if ", " in text else text
                st.button(literal(label), key=f"{text}-{key}", width="stretch", on_click=take)


def _question(draft: Draft, place: int) -> str:
    card = draft.board.cards[place]
    if draft.is_blank(place):
        fault = "could not be read" if place in draft.unsure else "is blank"
        return f"Card {place + 1} {fault}. Type its word."
    if place in draft.unknown():
        return f"The machine does not know {card.meaning}. Respell it, play on, or {_STAND_IN}"
    if place in draft.in_parts():
        return (
            f"{card.word} is read word by word. If it is two cards, put a comma between them. "
            f"Or {_STAND_IN}"
        )
    return f"Is card {place + 1} right?"


def _show_splices(session: Session, draft: Draft, place: int) -> None:
    key, button = _field(draft, place), partial(st.button, width="stretch")
    with button_row(f"splice-{place}"):
        add = session.on_draft(Draft.insert, place, then_reword=place)
        button("Add a card before", key=f"add-{key}", on_click=add)
        button("Remove", key=f"remove-{key}", on_click=session.on_draft(Draft.remove, place))
