"""The user's own deck, which the assistant and the game both deal from."""

import streamlit as st

from codenames.datafiles.reading import decode
from codenames.formats import parse_deck
from codenames.tables.store import load_deck, save_deck
from codenames_app.pages.common import keep_in_address, toasting_errors


def own_deck() -> list[str] | None:
    """The loaded deck. Its name is kept in the address, so that it outlasts a reload."""
    name = st.session_state.setdefault("deck", st.query_params.get("deck"))
    if name:
        with toasting_errors():
            words = load_deck(name)
            keep_in_address("deck", name)
            return words
    _forget()
    return None


def choose_deck() -> None:
    """Offer to upload a deck, or to go back to the built-in one."""
    if words := own_deck():
        st.caption(f"Dealing from your deck of {len(words):,} words.")
        st.button("Use the built-in deck", on_click=_forget)
    else:
        st.file_uploader("Your own deck: one word a line", key="deck-file", on_change=_load)


def _load() -> None:
    if file := st.session_state["deck-file"]:
        with toasting_errors():
            st.session_state.deck = save_deck(parse_deck(decode(file.getvalue(), file.name)))


def _forget() -> None:
    st.session_state.deck = None
    st.query_params.pop("deck", None)
