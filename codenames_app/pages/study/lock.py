"""Who may see what. With a passphrase set, only participants' links work without it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from codenames_app.pages.study import render
from evaluation.study.passphrase import LONGEST, matches, set_passphrase, stored_hash
from evaluation.study.store import Store, open_store

# Holds the hash that this browser tab matched, so that a new passphrase signs every tab out.
_SIGNED_IN = "study-signed-in"
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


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
                st.session_state[_SIGNED_IN] = stored
                study_page = st.Page(render, url_path="study")
                st.switch_page(study_page, query_params=st.query_params.to_dict())
            st.error("That is not the passphrase.")
    return True


def is_exposed(store: Store) -> bool:
    """Whether this visitor comes from another computer, to a server with no passphrase."""
    return not is_local() and stored_hash(store) is None


def is_local() -> bool:
    """Whether the visitor is at this computer, and not behind a tunnel or a proxy on it."""
    headers = st.context.headers
    host = urlsplit(f"//{headers.get('Host', '')}").hostname or ""
    direct = not any(name in headers for name in _PROXY_HEADERS)
    return direct and _is_loopback(host) and _is_loopback(st.context.ip_address or "localhost")


def passphrase_form(store: Store) -> None:
    """Draw the form that sets the passphrase."""
    with st.form("study-passphrase", clear_on_submit=True, border=False):
        typed = st.text_input("New passphrase", type="password", max_chars=LONGEST)
        if st.form_submit_button("Set the passphrase"):
            set_passphrase(store, typed)
            st.session_state[_SIGNED_IN] = stored_hash(store)
            st.success("It is set. All but the participants' links now need it.")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
