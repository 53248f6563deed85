"""Choosing the language of the cards, and saying which cards the machine cannot read in it."""

from collections.abc import Sequence

import streamlit as st

from codenames.board import View
from codenames.deal import deck_language
from codenames.language import ENGLISH, Language, languages, load_language
from codenames.language_hint import likely_language
from codenames.tables.unread import UnreadCards

# Enough of a deck to tell its language.
_SAMPLE = 100


def choose_language(name: str, present: str, deck: Sequence[str] | None = None) -> str:
    """Draw the choice, which starts at the deck's stated language, or else at `present`."""
    if (own := deck_language(deck)) != ENGLISH:
        present = own
    key = f"language-{name}-{present}"
    st.session_state.setdefault(key, present)
    codes = [language.code for language in languages()]
    chosen = str(st.selectbox("Language of the cards", codes, format_func=_own_name, key=key))
    with st.container():
        if chosen == ENGLISH and deck and (likely := likely_language(deck[:_SAMPLE])):
            st.button(
                f"Your deck looks {likely.name}. {switch_label(likely)}",
                width="stretch",
                on_click=st.session_state.update,
                args=({key: likely.code},),
            )
    return chosen


def asked_for(language: str) -> str | None:
    """The choice, for a reader of boards. Left at English, it lets the cards name their own."""
    return None if language == ENGLISH else language


def switch_label(language: Language) -> str:
    """The label of the button that switches a board to the language that it is plainly in."""
    return f"Play in {language.name}"


def switch_notice(language: Language | None) -> str | None:
    """What to say above such a board."""
    return f"These cards look {language.name}, but are read as English." if language else None


def unread_notice(view: View, unread: UnreadCards, remedy: str = "") -> str:
    """Name the cards that are unknown or read word by word, or the language that they are in."""
    unknown, in_parts = (", ".join(card.word for card in cards) for cards in unread)
    sentences = (
        unknown and f"Unknown to the machine: {unknown}.",
        unknown and remedy,
        in_parts and f"Read word by word: {in_parts}.",
    )
    return switch_notice(likely_language(view)) or " ".join(filter(None, sentences))


def _own_name(code: str) -> str:
    return load_language(code).own_name
