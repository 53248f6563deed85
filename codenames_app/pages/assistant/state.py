"""What the assistant remembers for one browser. The address mirrors it, for a reload."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from codenames.deal import deal
from codenames.registry import DEFAULT_PLAYER, generators
from codenames.tables.draft import Draft
from codenames.tables.links import pack_table, unpack_table
from codenames.tables.table import Table
from codenames_app.pages.common import keep_in_address, showing_errors, toasting_errors
from codenames_app.pages.decks import own_deck


def styles_of(generator: str) -> tuple[str, ...]:
    """The styles that a generator offers, which may be none."""
    styles = generators.about(generator).public_options.get("style")
    return styles if isinstance(styles, tuple) else ()


@dataclass(frozen=True)
class Wishes:
    """How the user wants their clues."""

    generator: str = DEFAULT_PLAYER
    style: str = "balanced"
    #: The cards to connect. With none, the generator chooses.
    connect: tuple[str, ...] = ()


@dataclass
class Session:
    """The assistant's state for one browser.

    Callbacks change this and not `st.session_state`, since touching that can cut a callback short.
    """

    state: Table | Draft
    wishes: Wishes
    #: The table that a draft would replace.
    earlier: Table | None = None
    choosing_source: bool = False
    #: The link whose QR code fills the screen.
    scanning: str | None = None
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
        """Open or close the screen that offers a new board."""
        self.choosing_source = choosing

    def put(self, state: Table | Draft) -> None:
        """Show another table or draft, and remember the table that it replaces."""
        if isinstance(self.state, Table):
            self.earlier = self.state
        self.state, self.choosing_source, self.shown, self.rewording = state, False, None, None


def open_session() -> Session:
    """This browser's state, which is read from the address at first and then written to it."""
    # Only a new session reads the address: after quick taps, the browser's copy lags behind.
    if "assistant" not in st.session_state:
        st.session_state.assistant = Session(
            _from_address() or Table.start(deal()), _wishes_from_address()
        )
    session: Session = st.session_state.assistant
    own_deck()
    keep_in_address("table", pack_table(session.state))
    _keep_wishes(session)
    return session


def _keep_wishes(session: Session) -> None:
    """A choice of cards lasts until their clue is given. Only what is unusual is in the address."""
    table = session.state
    own = table.board.remaining(table.team) if isinstance(table, Table) and table.wants_clue else ()
    session.wishes = replace(
        session.wishes, connect=tuple(w for w in own if w in session.wishes.connect)
    )
    for name, value in vars(session.wishes).items():
        if value == getattr(Wishes, name):
            st.query_params.pop(name, None)
        else:
            keep_in_address(name, *([value] if isinstance(value, str) else value))


def _wishes_from_address() -> Wishes:
    generator, style = st.query_params.get("generator"), st.query_params.get("style")
    offered = generators.public_names()
    return Wishes(
        generator if generator in offered else Wishes.generator,
        style if style and any(style in styles_of(name) for name in offered) else Wishes.style,
        tuple(st.query_params.get_all("connect")),
    )


def _from_address() -> Table | Draft | None:
    with showing_errors():
        if text := st.query_params.get("table"):
            return unpack_table(text)
    return None
