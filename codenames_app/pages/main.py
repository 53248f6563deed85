"""The frame around every page: styles and navigation."""

from functools import partial
from importlib import import_module

import streamlit as st

from codenames_app.pages.common import ASSETS, showing_errors
from codenames_app.pages.study import intercept

# Each page's module, title and icon, by the heading that it stands under. The first is the home.
_PAGES = {
    "": [
        ("assistant", "Assistant", "lightbulb"),
        ("guesser", "Guesser", "search"),
        ("play", "Play", "playing_cards"),
        ("study", "Study", "science"),
    ],
    "Other games": [
        ("wordle", "Wordle", "grid_on"),
        ("hangman", "Hangman", "abc"),
        ("guess_who", "Guess Who", "face"),
        ("minesweeper", "Minesweeper", "bomb"),
    ],
}


def main() -> None:
    st.set_page_config(page_title="Codenames Clues", page_icon=ASSETS / "icon.svg")
    st.html(ASSETS / "style.css")
    with showing_errors():
        if intercept():
            return
        pages = {
            heading: [_page(*entry) for entry in entries] for heading, entries in _PAGES.items()
        }
        st.navigation(pages, position="top").run()


def _page(module: str, title: str, icon: str) -> st.Page:
    return st.Page(
        partial(_render, module),
        title=title,
        icon=f":material/{icon}:",
        url_path=module.replace("_", "-"),
    )


def _render(module: str) -> None:
    """A page is imported when it is opened, so that no page waits for another's libraries."""
    import_module(f"{__package__}.{module}").render()
