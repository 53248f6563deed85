"""When two cells of a user's file name the same judge, item, generator or group."""

import unicodedata

from codenames.datafiles.tables import whole_number


def name_key(name: str) -> str:
    """What the spellings of one name share. `fold` would make one of items 1.1 and 11."""
    text = unicodedata.normalize("NFKC", name).casefold()
    # Control and zero-width characters come with pasting, and would make two judges of one.
    plain = " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())
    return str(whole_number(plain.removesuffix(".") or plain))
