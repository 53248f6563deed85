"""What a page needs of a stored game: its token, others' moves, and links to hand out."""

from typing import Any
from urllib.parse import urljoin, urlsplit

import segno
import streamlit as st

from codenames.errors import CodenamesError
from codenames.tables.store import GameStore
from codenames_app.pages.common import ARRIVING, ASSETS, keep_in_address

# With the time to draw it, another seat's move then shows within two seconds.
_POLL_SECONDS = 1

_memory = st.components.v2.component(
    "codenames_memory", js=(ASSETS / "memory.js").read_text("utf-8")
)
_copyable = st.components.v2.component(
    "codenames_copy",
    html='<div class="cn-copy"><input readonly aria-label="Link"><button></button></div>',
    js=(ASSETS / "copy.js").read_text("utf-8"),
    isolate_styles=False,
)


def remembered(name: str, otherwise: str | None = None) -> str | None:
    """This tab's value of this name, which outlasts a reload, a restart and other pages.

    Set `st.session_state[name]` to change it, or to "" to forget it. It is None until the browser
    has answered, which it does with `otherwise` if it keeps none.
    """
    key = f"memory-{name}"
    if (answer := st.session_state.get(key, {}).get("token")) is not None:
        st.session_state.setdefault(name, answer)
    data = {"name": name, "token": st.session_state.get(name), "otherwise": otherwise}
    # After a restart, an earlier answer shows only here.
    answer = _memory(key=key, data=data, on_token_change=lambda: None).get("token")
    value: str | None = st.session_state.get(name, answer)
    return value


def own_token(name: str, otherwise: str | None = None) -> str | None:
    """The same for a token that the address holds too, so that a link can bring it."""
    if name in st.query_params:
        st.session_state.setdefault(name, st.query_params[name])
    if token := remembered(name, otherwise):
        keep_in_address(name, token)
    else:
        st.query_params.pop(name, None)
    return token


def note_page(name: str) -> None:
    """After a change of page, leave the address alone until the browser has drawn the new one.

    Streamlit changes the path late, so a token would join the last page's address in the history.
    """
    if st.session_state.setdefault("page", name) != name:
        st.session_state.update({"page": name, ARRIVING: True})
    data = {
        "name": "page",
        "token": None,
        "otherwise": "" if st.session_state.get(ARRIVING) else None,
    }
    if (
        _memory(key=f"memory-page-{name}", data=data, on_token_change=lambda: None).get("token")
        == ""
    ):
        st.session_state[ARRIVING] = False


@st.fragment(run_every=_POLL_SECONDS)
def follow(store: GameStore[Any], token: str, revision: int) -> None:
    """Draw the page again once the game has left this revision.

    Asking also starts a new session after a restart, which would otherwise cost the next press.
    """
    try:
        moved = store.revision(token) != revision
    except CodenamesError:
        # The page stays as it is, to ask again. A move would show the cause.
        return
    if moved:
        st.rerun()


def show_link(path: str, *, holds_key: bool) -> None:
    """Draw a link to one of the app's pages, as a QR code and beside a Copy button."""
    link = urljoin(st.context.url or "", path)
    st.write("**This link shows the key.**" if holds_key else "This link shows **no key**.")
    with st.container(horizontal_alignment="center"):
        st.image(segno.make(link).png_data_uri(scale=8), width=260)
    _copyable(key="copy", data=link)
    if is_local():
        st.caption("This address names this computer alone, so phones cannot open the link.")


def is_local() -> bool:
    """Whether the browser is on the computer that runs the app."""
    return urlsplit(st.context.url or "").hostname in ("localhost", "127.0.0.1", "::1")
