"""The language that a board or a deck says it is in, beside the one that its reader asks for."""

import re
from collections.abc import Iterable
from contextlib import suppress

from codenames.errors import InvalidInputError
from codenames.formats.entries import is_role
from codenames.language import load_language

_LINE = re.compile(r'[\s"|]*(#*)\s*language\s*:(.*)', re.IGNORECASE)


def language_line(line: str) -> str | None:
    """The code in a line such as `Language: de`. Any other line gives None."""
    if not (found := _LINE.fullmatch(line)):
        return None
    name = found[2].strip(' \t,;|"')
    if found[1]:
        # A comment may say anything.
        with suppress(InvalidInputError):
            return load_language(name).code
        return None
    # LANGUAGE is a card too.
    is_card = is_role(name) or is_role(re.split("[ ,;\t|]", name)[0])
    return None if is_card or not name else load_language(name).code


def one_language(stated: Iterable[str | None], asked: str | None = None) -> str | None:
    """The code of the language that all of these name, or None if none does."""
    own = list(dict.fromkeys(load_language(name) for name in stated if name))
    if len(own) > 1:
        raise InvalidInputError(
            f"The cards are said to be in both {own[0].name} and {own[1].name}. Keep one language."
        )
    if asked is None:
        return own[0].code if own else None
    wanted = load_language(asked)
    if own and own[0] != wanted:
        raise InvalidInputError(
            f"The cards are said to be in {own[0].name}, but {wanted.name} was asked for. "
            "Change one, or leave it out."
        )
    return wanted.code
