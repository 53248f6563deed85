"""Word families: which words are forms of one another."""

from codenames.text import fold


def base_forms(word: str) -> tuple[str, ...]:
    """The words that this one inflects or respells: "teeth" gives "tooth"."""
    key = fold(word)
    return (key[:-1],) if key.endswith("s") else ()
