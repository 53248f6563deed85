"""What the Assistant and the Guesser share: the names in their addresses, and the opening deal."""

import secrets

import streamlit as st

from codenames.board import Board
from codenames.deal import deal
from codenames_app.pages.live import remembered

#: The name of a guesser's token in the address. Shared links hold it.
VIEW = "view"


def opening_board() -> Board:
    """The board that this tab shows until it has a game. Only the browser keeps its seed."""
    offered = st.session_state.setdefault("offered-seed", secrets.token_hex(16))
    seed = remembered("opening-seed", otherwise=offered) or offered
    return deal(seed=int.from_bytes(seed.encode()))
