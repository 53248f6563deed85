"""A board and its buttons as one queue of taps, so that no press overtakes a tap on a card."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from codenames.errors import StaleMoveError
from codenames.tables.store import State
from codenames.tables.visit import Visit
from codenames_app.pages.common import queue_taps


class Action(NamedTuple):
    """A button. `run` gets the revision that showed when it was pressed."""

    label: str
    run: Callable[[int], object]
    #: What it acts on, such as a turn. A late press does nothing once that has changed.
    subject: object = ""
    #: Style classes: "plain" unless it is the main one, and "wide" for a row of its own.
    style: str = "plain"
    disabled: bool = False

    @property
    def stamp(self) -> str:
        """What the browser sends for it."""
        return f"{self.label}:{self.subject}"


class Grid(NamedTuple):
    """Cards as `board_html` draws them. `on_tap` gets a word, the brush and the revision."""

    html: str
    words: Sequence[str]
    brushes: Mapping[str, str]
    on_tap: Callable[[str, str, int], object]
    first_brush: str = ""


def show_actions(
    key: str, visit: Visit[State], actions: Sequence[Action], grid: Grid | None = None
) -> None:
    """Draw a row of buttons, under the cards if there are any."""
    runs = {action.stamp: action.run for action in actions}

    def tap(place: int, sent: str, seen: int) -> None:
        if sent in runs:
            runs[sent](seen)
        elif grid and ":" not in sent and place < len(grid.words):
            grid.on_tap(grid.words[place], sent, seen)
        else:
            raise StaleMoveError(visit.revision)

    buttons = "".join(
        f'<button class="cn-action {action.style}" data-stamp="{escape(action.stamp)}"'
        f"{' disabled' if action.disabled else ''}>{escape(action.label)}</button>"
        for action in actions
    )
    row = f'<div class="cn-actions">{buttons}</div>'
    if grid:
        queue_taps(key, grid.html + row, grid.brushes, tap, visit.revision, grid.first_brush)
    else:
        queue_taps(key, row, {}, tap, visit.revision)
