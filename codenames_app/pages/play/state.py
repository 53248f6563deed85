"""The little that Play keeps for one tab: its token, and which screen is open."""

import streamlit as st

#: The token's name in the address. Shared links hold it.
TOKEN = "game"
PLAYING, STARTING, INVITING = "playing", "starting", "inviting"
_SCREEN = "play-screen"


def screen() -> str:
    """The screen that is open."""
    return str(st.session_state.get(_SCREEN, PLAYING))


def open_screen(name: str = PLAYING) -> None:
    """Show this screen from the next run on."""
    st.session_state[_SCREEN] = name
