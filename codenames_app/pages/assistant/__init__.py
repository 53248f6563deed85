"""The spymaster's assistant, for a game on a real table."""

from codenames.tables.draft import Draft
from codenames_app.pages.assistant.board_entry import show_draft, show_sources
from codenames_app.pages.assistant.links import show_code
from codenames_app.pages.assistant.moves import show_table
from codenames_app.pages.assistant.state import open_desk


def render() -> None:
    desk = open_desk()
    if desk.choosing_source:
        show_sources(desk)
    elif desk.scanning:
        show_code(desk, desk.scanning)
    elif isinstance(desk.state, Draft):
        show_draft(desk, desk.state)
    else:
        show_table(desk, desk.state)
