"""The user's own deck, which the assistant and the game both deal from."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from codenames.datafiles.reading import decode
from codenames.deck_check import ADVICE, check_deck
from codenames.errors import InvalidInputError
from codenames.formats.decks import deck_packs, parse_deck
from codenames.language import ENGLISH
from codenames.language_hint import likely_language
from codenames.tables.saved import load_deck, save_deck
from codenames_app.pages.common import keep_in_address, literal, toasting_errors
from codenames_app.pages.languages import switch_notice

# More would bury the page. `codenames deck check` lists them all.
_MOST_LISTED = 100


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


def choose_deck(language: str) -> None:
    """Offer to upload a deck, or to go back to the built-in one."""
    if words := own_deck():
        st.caption(f"Dealing from your deck of {len(words):,} words.")
        _show_check(words, language)
        st.button("Use the built-in deck", on_click=_forget)
    else:
        load = partial(_load, language)
        st.file_uploader("Your own deck: one word a line", key="deck-file", on_change=load)
        if packs := st.session_state.get("deck-packs"):
            chosen = st.multiselect("Packs to deal from", packs, key="deck-chosen")
            st.button("Use these packs", disabled=not chosen, on_click=load, args=[chosen])


def _show_check(words: list[str], language: str) -> None:
    if language == ENGLISH and (notice := switch_notice(likely_language(words))):
        st.warning(notice)
        return
    found = check_deck(words, language)
    st.caption(found.summary)
    for heading, cards in found.findings.items():
        more = ", …" if len(cards) > _MOST_LISTED else ""
        st.warning(literal(f"{heading}: {', '.join(cards[:_MOST_LISTED])}{more}"))
    if found.findings:
        st.caption(ADVICE)


def _load(language: str, chosen: Sequence[str] = ()) -> None:
    st.session_state["deck-packs"] = None
    if file := st.session_state["deck-file"]:
        with toasting_errors():
            text = decode(file.getvalue(), file.name)
            if not chosen and len(packs := deck_packs(text)) > 1:
                st.session_state["deck-packs"] = list(packs)
                return
            read = partial(parse_deck, text, name=file.name, packs=chosen)
            try:
                deck = read(language=language)
            except InvalidInputError:
                # The language that a file states outranks the page's.
                deck = read()
            st.session_state.deck = save_deck(deck)


def _forget() -> None:
    st.session_state.deck = None
    st.query_params.pop("deck", None)
