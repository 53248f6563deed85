"""What the assistant remembers for one browser. The address mirrors it, for a reload."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from codenames.deal import deal
from codenames.tabletop.draft import Draft
from codenames.tabletop.links import pack_table, unpack_table
from codenames.tabletop.table import Table
from codenames_app.pages.common import keep_in_address, showing_errors, toasting_errors
from codenames_app.pages.decks import own_deck


@dataclass
class Desk:
    """Callbacks change this, not the session state: touching that can cut a callback short."""

    state: Table | Draft
    #: The table that a draft would replace.
    earlier: Table | None = None
    choosing_source: bool = False
    #: The suggestion that the user is looking at, and the place of the word being corrected.
    shown: str | None = None
    rewording: int | None = None

    def change(self, move: Callable[..., Table | Draft], *arguments: Any) -> None:
        """Apply a method of the table or the draft to the state as it is now."""
        with toasting_errors():
            # A tap can arrive just after the screen that it was made on has gone.
            if move in vars(type(self.state)).values():
                self.state = move(self.state, *arguments)

    def choose_source(self, choosing: bool = True) -> None:
        self.choosing_source = choosing

    def put(self, state: Table | Draft) -> None:
        if isinstance(self.state, Table):
            self.earlier = self.state
        self.state, self.choosing_source, self.shown, self.rewording = state, False, None, None


def open_desk() -> Desk:
    # Only a new session reads the address: after quick taps, the browser's copy lags behind.
    if "desk" not in st.session_state:
        st.session_state.desk = Desk(_from_address() or Table.start(deal()))
    desk: Desk = st.session_state.desk
    own_deck()
    keep_in_address("table", pack_table(desk.state))
    return desk


def _from_address() -> Table | Draft | None:
    with showing_errors():
        if text := st.query_params.get("table"):
            return unpack_table(text)
    return None
