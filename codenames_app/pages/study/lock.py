"""Who may see what. With a passphrase set, only participants' links work without it."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from codenames.errors import InvalidInputError
from codenames_app.pages.study import render
from evaluation.study.passphrase import (
    LONGEST,
    admits,
    matches,
    new_ticket,
    set_passphrase,
    stored_hash,
)
from evaluation.study.store import Store, open_store

# Holds the hash that this browser tab matched, so that a new passphrase signs every tab out.
_SIGNED_IN = "study-signed-in"
_TICKET = "study-ticket"
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")

# The tab keeps its ticket over a reload. It is no cookie, which a host's proxy may drop.
_KEEP_TICKET = """<script>sessionStorage.setItem("{}", "{}")</script>"""
_SEND_TICKET = f"""export default ({{ setStateValue }}) => {{
  const ticket = sessionStorage.getItem("{_TICKET}");
  if (ticket && ticket !== window.sentTicket) setStateValue("ticket", window.sentTicket = ticket);
}}"""


def keeps_out() -> bool:
    """Ask for the passphrase, if there is one and this tab has not given it."""
    stored = stored_hash(open_store())
    if stored is None or st.session_state.get(_SIGNED_IN) == stored:
        return False
    st.title("A study is running here")
    st.write("To take part, open the link that you were sent.")
    with st.form("study-sign-in"):
        typed = st.text_input("Researcher's passphrase", type="password", max_chars=LONGEST)
        if st.form_submit_button("Sign in"):
            if matches(stored, typed):
                _sign_in(stored, new_ticket(stored))
                _go_to("study")
            st.error("That is not the passphrase.")
    sender = st.components.v2.component("study_ticket", js=_SEND_TICKET)
    ticket = str(sender(key="study-ticket-sender", on_ticket_change=lambda: None).get("ticket"))
    if admits(stored, ticket):
        _sign_in(stored, ticket)
        asked = re.search(r"/([a-z-]+)$", urlsplit(st.context.url or "").path)
        _go_to(asked[1] if asked else "assistant")
    return True


def _go_to(path: str) -> None:
    """Streamlit forgets which page was asked for while there is no navigation."""
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    st.switch_page(st.Page(render, url_path=path), query_params=query)


def keep_ticket() -> None:
    """Leave the proof of signing in with the browser tab, so that a reload does not sign it out."""
    if ticket := st.session_state.get(_TICKET):
        st.html(_KEEP_TICKET.format(_TICKET, ticket), unsafe_allow_javascript=True)


def _sign_in(stored: str, ticket: str) -> None:
    st.session_state.update({_SIGNED_IN: stored, _TICKET: ticket})


def is_exposed(store: Store) -> bool:
    """Whether this visitor comes from another computer, to a server with no passphrase."""
    return not is_local() and stored_hash(store) is None


def is_local() -> bool:
    """Whether the visitor is at this computer, and not behind a tunnel or a proxy on it."""
    headers = st.context.headers
    host = headers.get("Host", "")
    # A browser here sends the very same address twice. Behind a proxy that puts its own Host, the
    # two differ, whether Origin is the public address or a made-up local one.
    if headers.get("Origin") not in (f"http://{host}", f"https://{host}"):
        return False
    direct = not any(name.lower().startswith(_PROXY_HEADERS) for name in headers)
    name = re.sub(r":\d+$", "", host).strip("[]")
    return direct and all(map(_is_loopback, [name, st.context.ip_address or "localhost"]))


def passphrase_form(store: Store) -> None:
    """Draw the form that sets the passphrase."""
    with st.form("study-passphrase", clear_on_submit=True, border=False):
        typed = st.text_input("New passphrase", type="password", max_chars=LONGEST)
        again = st.text_input("The same again", type="password", max_chars=LONGEST)
        if st.form_submit_button("Set the passphrase"):
            if typed != again:
                raise InvalidInputError("The two differ, so nothing has changed. Type both again.")
            stored = set_passphrase(store, typed)
            _sign_in(stored, new_ticket(stored))
            st.success("It is set. All but the participants' links now need it.")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
