"""What the assistant remembers for one tab. The table is in the store, under the tab's token."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import streamlit as st

from codenames.board import Board
from codenames.errors import CodenamesError, InvalidInputError, StaleMoveError
from codenames.registry import DEFAULT_PLAYER, generators
from codenames.tables.draft import Draft
from codenames.tables.links import unpack_table
from codenames.tables.sharing import SPYMASTER, TABLES, Tabletop, open_with_key
from codenames.tables.table import Table
from codenames.tables.visit import Visit
from codenames_app.pages.common import keep_in_address, show_error, toasting_errors
from codenames_app.pages.decks import own_deck
from codenames_app.pages.live import own_token
from codenames_app.pages.tabletop import opening_board

_Stage = TypeVar("_Stage", Table, Draft)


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

    visit: Visit[Tabletop]
    wishes: Wishes
    #: Why the address opened no table.
    problem: CodenamesError | None = None
    choosing_source: bool = False
    #: The seat whose link fills the screen.
    sharing: str | None = None
    #: The suggestion that the user is looking at, and the place of the word being corrected.
    shown: str | None = None
    rewording: int | None = None
    #: The draft's board, once its user has been asked to look at its warnings.
    warned: Board | None = None

    @property
    def state(self) -> Table | Draft:
        """The table or the draft, as it was last opened or saved."""
        return self.visit.state.state

    def change(
        self, stage: type[_Stage], move: Callable[[_Stage], Table | Draft], seen: int
    ) -> None:
        """Make a move on the table or on the draft, which was chosen at revision `seen`."""

        def moved(tabletop: Tabletop) -> Tabletop:
            # A tap can arrive just after the screen that it was made on has gone.
            if not isinstance(tabletop.state, stage):
                raise StaleMoveError(self.visit.revision)
            return tabletop.with_state(move(tabletop.state))

        self.visit.change(moved, seen)

    def on_draft(
        self, change: Callable[..., Draft], *arguments: Any, then_reword: int | None = None
    ) -> Callable[[], None]:
        """A button's callback that changes the draft that is now drawn."""
        seen = self.visit.revision

        @toasting_errors()
        def callback() -> None:
            self.change(Draft, lambda draft: change(draft, *arguments), seen)
            self.rewording = then_reword

        return callback

    def switch(self, move: Callable[[Tabletop], Tabletop], seen: int) -> None:
        """Go to another board, or into or out of a correction."""
        self.visit.change(move, seen)
        self.choosing_source, self.shown, self.rewording, self.warned = False, None, None, None

    def choose_source(self, choosing: bool = True) -> None:
        """Open or close the screen that offers a new board."""
        self.choosing_source, self.problem = choosing, None


def open_session() -> Session:
    """This tab's state, with its table as the store has it now."""
    with st.container(key="opening"):
        opening = Tabletop(Table.start(opening_board()))
        if "assistant" not in st.session_state:
            visit = Visit(TABLES, SPYMASTER, opening)
            st.session_state.assistant = Session(visit, _wishes_from_address())
        session: Session = st.session_state.assistant
        try:
            _open_table(session.visit, opening)
        except InvalidInputError as error:
            session.problem, st.session_state[SPYMASTER] = error, ""
            session.visit = Visit(TABLES, SPYMASTER, opening)
        if session.visit.token:
            session.problem = None
        elif session.problem:
            show_error(session.problem)
    own_deck()
    _keep_wishes(session)
    return session


def _open_table(visit: Visit[Tabletop], opening: Tabletop) -> None:
    # An earlier release's link holds a whole table. Going back to it must not replace the game.
    link = st.query_params.pop("table", None)
    if link and SPYMASTER not in st.session_state:
        visit.begin(Tabletop(unpack_table(link)))
    if visit.token:
        st.session_state[SPYMASTER] = visit.token
    if token := own_token(SPYMASTER):
        visit.show(open_with_key(token))
    else:
        visit.state = opening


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
