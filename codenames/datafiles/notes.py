"""What a reader left out of a file. It is always said, so that nothing is lost silently."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from codenames.text import printable, quoted

# A sheet may have thousands of columns, and a note must stay readable.
_MOST_NAMES = 30
_collected: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def note(text: str) -> None:
    """Log a warning, which goes to standard error, unless `collecting_notes` is taking them."""
    if (notes := _collected.get()) is None:
        logging.getLogger("codenames").warning("%s", printable(text))
    elif text not in notes:
        notes.append(text)


def note_unused(place: str, what: str, names: Iterable[str]) -> None:
    """Name the columns, fields or sheets that were not used, if there are any."""
    if unused := list(dict.fromkeys(names)):
        more = f" and {len(unused) - _MOST_NAMES:,} more" if len(unused) > _MOST_NAMES else ""
        note(f"{place}: {what} not used: {', '.join(map(quoted, unused[:_MOST_NAMES]))}{more}.")


@contextmanager
def collecting_notes() -> Iterator[list[str]]:
    """Yield a list that gathers this thread's notes, for a page or a report to show."""
    notes: list[str] = []
    token = _collected.set(notes)
    try:
        yield notes
    finally:
        _collected.reset(token)
