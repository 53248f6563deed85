"""A whole game with friends and machines. It is in the store; the address holds a seat's token."""

import streamlit as st

from codenames.errors import NoSuchGameError
from codenames.tables import seating
from codenames_app.pages.common import show_error
from codenames_app.pages.decks import own_deck
from codenames_app.pages.live import follow, own_token
from codenames_app.pages.play.invitations import show_invitations
from codenames_app.pages.play.moves import show_match
from codenames_app.pages.play.start import show_start
from codenames_app.pages.play.state import INVITING, STARTING, TOKEN, screen
from codenames_app.pages.widgets import start_at_top


def render() -> None:
    """Draw this tab's game, or else the form that starts one."""
    own_deck()
    kept = None
    if token := own_token(TOKEN):
        try:
            kept = seating.open_seat(token)
        except NoSuchGameError as error:
            show_error(error)
            st.session_state[TOKEN] = ""
    start_at_top((screen(), kept and kept.token))
    if kept is None or screen() == STARTING:
        show_start(kept.state if kept else None)
    elif screen() == INVITING:
        show_invitations(kept)
    else:
        show_match(kept)
    if kept:
        follow(seating.MATCHES, kept.token, kept.revision)
