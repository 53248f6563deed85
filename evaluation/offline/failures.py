"""A player's failure to move, in words. It costs that game or turn, and the run goes on."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from codenames.chat import without_key
from codenames.datafiles.notes import note
from codenames.errors import CodenamesError, IllegalMoveError, InvalidInputError, UnavailableError

#: A plug-in may raise anything, or call `sys.exit`. Only an interruption stops the run.
FAILURES = (Exception, SystemExit)
# An error may quote a whole web page.
_LENGTH = 400
# After this many breakdowns in a row, the player is not coming back.
_PATIENCE = 10

_Answer = TypeVar("_Answer")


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


class Attempts:
    """Puts positions to one player, so that an error costs only its own position."""

    def __init__(self, who: str) -> None:
        self._who, self._cause = who, ""
        self._asked = self._failed = self._in_a_row = 0

    def make(self, ask: Callable[[], _Answer]) -> _Answer | None:
        """Return the player's answer, or None if it fails."""
        self._asked += 1
        try:
            answer = ask()
        except FAILURES as error:
            self._failed += 1
            self._cause = self._cause or cause_of(error)
            self._in_a_row = self._in_a_row + 1 if is_breakdown(error) else 0
            if self._in_a_row == _PATIENCE:
                raise UnavailableError(f"{self._who} keeps failing: {cause_of(error)}") from error
            return None
        self._in_a_row = 0
        return answer

    def finish(self, treatment: str) -> None:
        """Note any failures, and how they were treated. A player that never worked is refused."""
        if self._in_a_row == self._asked > 0:
            raise UnavailableError(f"{self._who} failed: {self._cause}")
        if self._failed:
            note(
                f"{self._who} failed on {self._failed:,} of {self._asked:,} positions, which "
                f"{treatment}. The first cause: {self._cause}"
            )
