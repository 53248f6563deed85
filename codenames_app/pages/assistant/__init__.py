"""The spymaster's assistant, for a game on a real table."""

from codenames.tables.draft import Draft
from codenames.tables.sharing import TABLES
from codenames_app.pages.assistant.board_entry import show_sources
from codenames_app.pages.assistant.key_entry import show_draft
from codenames_app.pages.assistant.links import show_code
from codenames_app.pages.assistant.moves import show_table
from codenames_app.pages.assistant.state import open_session
from codenames_app.pages.live import follow
from codenames_app.pages.widgets import start_at_top


def render() -> None:
    """Draw the screen that this tab is on: a new board, a QR code, a draft or the table."""
    session = open_session()
    questioned = session.warned is not None
    start_at_top((session.choosing_source, session.sharing, type(session.state), questioned))
    if session.choosing_source:
        show_sources(session)
    elif session.sharing:
        show_code(session, session.sharing)
    elif isinstance(session.state, Draft):
        show_draft(session)
    else:
        show_table(session, session.state)
    if session.visit.token:
        follow(TABLES, session.visit.token, session.visit.revision)
