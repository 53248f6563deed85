"""Every stored format carries a version, and is checked in the same way."""

from codenames.errors import InvalidInputError
from codenames.text import quoted


def check_version(found: object, current: int, what: str) -> None:
    """Refuse a stored format that this release cannot know."""
    if type(found) is not int or found < 1:
        raise InvalidInputError(f"This {what} has no valid format version: {quoted(found)}.")
    if found > current:
        raise InvalidInputError(
            f"This {what} has format version {found}, and this release reads up to {current}. "
            "Upgrade Codenames Clues to open it."
        )
