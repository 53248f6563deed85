"""Every stored format carries a version, and is checked in the same way."""

from collections.abc import Iterator
from contextlib import contextmanager

from codenames.errors import InvalidInputError, UnavailableError
from codenames.text import quoted


@contextmanager
def stored_row(what: str) -> Iterator[None]:
    """Report a database row that cannot be read as damaged. It also serves as a decorator."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise UnavailableError(
            f"The database holds a damaged {what} ({type(error).__name__}: {quoted(error, 200)}). "
            "Nothing was changed. Restore the database from a backup."
        ) from error


def check_version(found: object, current: int, what: str) -> None:
    """Refuse a stored format that this release cannot know."""
    if type(found) is not int or found < 1:
        raise InvalidInputError(f"This {what} has no valid format version: {quoted(found)}.")
    if found > current:
        raise InvalidInputError(
            f"This {what} has format version {found}, and this release reads up to {current}. "
            "Upgrade Codenames Clues to open it."
        )
