"""Links to the table, with its key and without."""

from functools import partial
from urllib.parse import urljoin, urlsplit

import segno
import streamlit as st

from codenames.tables.links import pack_table, pack_view, without_key
from codenames.tables.table import Table
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.widgets import back_button

_KEYLESS, _KEYED = "Without the key", "With the key"
# A phone cannot scan a denser code from another phone's screen.
_LONGEST_QR = 1200


def show_links(session: Session, table: Table) -> None:
    """Offer a link to the table, with the key or without."""
    home = (st.context.url or "").rstrip("/").removesuffix("/assistant") + "/"
    kind = st.segmented_control(
        "Link",
        (_KEYLESS, _KEYED),
        default=_KEYLESS,
        required=True,
        width="stretch",
        label_visibility="collapsed",
    )
    if kind == _KEYED:
        link = f"{home}?table={pack_table(table)}"
        st.caption("For the other spymaster: the key and the game so far.")
    else:
        link = urljoin(home, f"guesser?cards={pack_view(without_key(table.board))}")
        st.caption("For guessers: only the words and the covered cards. The key is not in it.")
    st.code(link, language=None)
    if urlsplit(home).hostname in ("localhost", "127.0.0.1", "::1"):
        st.caption("This link works only on this computer. For phones, run `codenames app --lan`.")
    if len(link) <= _LONGEST_QR:
        st.button(
            "Show a QR code",
            icon=":material/qr_code:",
            width="stretch",
            on_click=partial(setattr, session, "scanning", link),
        )


def show_code(session: Session, link: str) -> None:
    """Draw a QR code on a screen of its own, so that whoever scans it does not see the key."""
    with st.container(horizontal_alignment="center"):
        st.image(segno.make(link, error="l").png_data_uri(scale=6), width=370)
        back_button(partial(setattr, session, "scanning", None))
