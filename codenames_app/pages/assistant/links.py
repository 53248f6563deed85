"""Links to the table, with its key and without."""

from functools import partial

import streamlit as st

from codenames.tables.sharing import SPYMASTER, watcher_of
from codenames.tables.store import WATCHER
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.common import toasting_errors
from codenames_app.pages.live import show_link
from codenames_app.pages.tabletop import VIEW
from codenames_app.pages.widgets import back_button

_LINKS = {
    WATCHER: ("Link for guessers", "It shows the words and the covered cards, as you play."),
    SPYMASTER: ("Link for the other spymaster", "It shows the key, and either of you can move."),
}


def show_links(session: Session) -> None:
    """Offer a link to the table, with the key or without."""
    for seat, (label, about) in _LINKS.items():
        icon = ":material/qr_code:"
        st.button(label, icon=icon, width="stretch", on_click=_share, args=(session, seat))
        st.caption(about)


def _share(session: Session, seat: str) -> None:
    with toasting_errors():
        session.visit.kept()
        session.sharing = seat


def show_code(session: Session, seat: str) -> None:
    """Draw a link on a screen of its own, so that whoever scans it does not see the key."""
    kept = session.visit.kept()
    home = (st.context.url or "").rstrip("/").removesuffix("/assistant")
    holds_key = seat == SPYMASTER
    path = f"?{SPYMASTER}={kept.token}" if holds_key else f"guesser?{VIEW}={watcher_of(kept)}"
    st.subheader(_LINKS[seat][0], anchor=False)
    show_link(f"{home}/{path}", holds_key=holds_key)
    back_button(partial(setattr, session, "sharing", None))
