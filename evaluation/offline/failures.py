"""A player's failure to move, in words. It costs that game or turn, and the run goes on."""

import traceback
from pathlib import Path

from codenames.chat import without_key
from codenames.errors import CodenamesError, IllegalMoveError, InvalidInputError

#: A plug-in may raise anything, or call `sys.exit`. Only an interruption stops the run.
FAILURES = (Exception, SystemExit)
# An error may quote a whole web page.
_LENGTH = 400


def cause_of(error: BaseException) -> str:
    """The error on one line. One that is not ours also gives its type and where it was raised."""
    text = " ".join(without_key(str(error)).split())
    text = text if len(text) <= _LENGTH else f"{text[:_LENGTH]}…"
    if isinstance(error, CodenamesError):
        return text
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {text} ({Path(frame.filename).name}, line {frame.lineno})"


def is_breakdown(error: BaseException) -> bool:
    """Say whether the player broke down, as at a 429, rather than having no legal move."""
    return not isinstance(error, IllegalMoveError | InvalidInputError)
