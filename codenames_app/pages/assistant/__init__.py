"""The spymaster's assistant, for a game on a real table."""

from codenames.tabletop.draft import Draft
from codenames_app.pages.assistant.desk import open_desk
from codenames_app.pages.assistant.entering import show_draft, show_sources
from codenames_app.pages.assistant.following import show_table
from codenames_app.pages.assistant.sharing import show_code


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
