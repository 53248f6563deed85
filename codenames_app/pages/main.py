"""The frame around every page: styles and navigation."""

from functools import partial
from importlib import import_module

import streamlit as st

from codenames_app.pages.common import ASSETS, showing_errors
from codenames_app.pages.live import note_page
from codenames_app.pages.study import intercept

# Each page's module, URL path, title and icon, by its heading. The first is the home.
_PAGES = {
    "": [
        ("assistant", "assistant", "Assistant", "lightbulb"),
        ("guesser", "guesser", "Guesser", "search"),
        ("play", "play", "Play", "playing_cards"),
        ("study", "study", "Study", "science"),
    ],
    "Other games": [
        ("companions.wordle", "wordle", "Wordle", "grid_on"),
        ("companions.hangman", "hangman", "Hangman", "abc"),
        ("companions.guess_who", "guess-who", "Guess Who", "face"),
        ("companions.minesweeper", "minesweeper", "Minesweeper", "bomb"),
    ],
}

_menu = st.components.v2.component("codenames_menu", js=(ASSETS / "menu.js").read_text("utf-8"))


def main() -> None:
    # Community Cloud overrides config.toml with a setting that shows tracebacks.
    st.set_option("client.showErrorDetails", "none")
    st.set_page_config(page_title="Codenames Clues", page_icon=ASSETS / "icon.svg")
    st.html(ASSETS / "style.css")
    with showing_errors():
        if intercept():
            return
        pages = {
            heading: [_page(*entry) for entry in entries] for heading, entries in _PAGES.items()
        }
        page = st.navigation(pages, position="top")
        first = st.session_state.setdefault("first-page", page.title)
        _menu(key="menu", data={"hasLeftFirstPage": page.title != first})
        page.run()


def _page(module: str, url_path: str, title: str, icon: str) -> st.Page:
    return st.Page(
        partial(_render, module),
        title=title,
        icon=f":material/{icon}:",
        url_path=url_path,
    )


def _render(module: str) -> None:
    """A page is imported when it is opened, so that no page waits for another's libraries."""
    note_page(module)
    import_module(f"{__package__}.{module}").render()
