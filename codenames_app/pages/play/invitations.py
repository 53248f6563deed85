"""The links to a game's other seats, on a screen with no board, which anyone may scan."""

import streamlit as st

from codenames.card import Variant
from codenames.match import Match
from codenames.tables import seating
from codenames.tables.seating import Holding
from codenames.tables.store import Kept
from codenames_app.pages.live import show_link
from codenames_app.pages.play.state import TOKEN, open_screen


def seat_name(held: Holding, variant: Variant) -> str:
    """What to call another person's place at the table."""
    if not held:
        return "Watch"
    return "Partner" if variant is Variant.DUET else held[0].label.capitalize()


def show_invitations(kept: Kept[Match]) -> None:
    """Offer each link that this seat may hand out, one at a time."""
    tokens = seating.invitations(kept)
    # The watcher's link holds no seat, and comes last.
    listed = sorted(tokens, key=lambda held: not held)
    named = {seat_name(held, kept.state.game.variant): held for held in listed}
    st.subheader("Invite", anchor=False)
    held = named[str(st.pills("Whose link", named, default=next(iter(named)), required=True))]
    show_link(f"play?{TOKEN}={tokens[held]}", holds_key=any(seat.gives_clues for seat in held))
    st.button("Go to the game", type="primary", width="stretch", on_click=open_screen)
