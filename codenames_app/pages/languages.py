"""Choosing the language of the cards and the clues."""

from collections.abc import Sequence

import streamlit as st

from codenames.language import ENGLISH, Language, languages, load_language
from codenames.language_hint import likely_language

# Enough of a deck to tell its language.
_SAMPLE = 100


def choose_language(name: str, present: str, deck: Sequence[str] | None = None) -> str:
    """Draw the choice, which starts at `present`. A deck in another language is offered its own."""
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


def switch_label(language: Language) -> str:
    """The label of the button that switches a board to the language that it is plainly in."""
    return f"Play in {language.name}"


def switch_notice(language: Language | None) -> str | None:
    """What to say above such a board."""
    return f"These cards look {language.name}, but are read as English." if language else None


def _own_name(code: str) -> str:
    return load_language(code).own_name
