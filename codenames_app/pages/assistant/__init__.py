"""The spymaster's assistant, for a game on a real table."""

from codenames.tables.draft import Draft
from codenames_app.pages.assistant.board_entry import show_draft, show_sources
from codenames_app.pages.assistant.links import show_code
from codenames_app.pages.assistant.moves import show_table
from codenames_app.pages.assistant.state import open_session


def render() -> None:
    """Draw the screen that this browser is on: a new board, a QR code, a draft or the table."""
    session = open_session()
    if session.choosing_source:
        show_sources(session)
    elif session.scanning:
        show_code(session, session.scanning)
    elif isinstance(session.state, Draft):
        show_draft(session, session.state)
    else:
        show_table(session, session.state)
