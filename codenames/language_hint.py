"""Notice cards that are taken as English, but are plainly in another language."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from codenames.board import Board, View
from codenames.language import ENGLISH, Language, load_language, packs
from codenames.text import accented_key

# Under a third of an English deck is spelled like the familiar words of any one other language.
_TELLING_SHARE = 0.6
# A few words that English knows, such as HOTEL and PIANO, may all be another language's by chance.
_FEWEST_KNOWN, _TELLING_SHARE_IF_KNOWN = 10, 0.75


def likely_language(table: Board | View | Sequence[str]) -> Language | None:
    """Find the language that these cards are plainly in, if they are taken as English.

    >>> likely_language(["Krieg", "Apfel", "Hund"]).name, likely_language(["war", "hotel"])
    ('German', None)
    """
    if not isinstance(table, Board | View):
        return _likely(tuple(table))
    return _likely(tuple(c.word for c in table.cards)) if table.language == ENGLISH else None


def likely_code(table: Board | View | Sequence[str]) -> str | None:
    """Give that language's code."""
    return language.code if (language := likely_language(table)) else None


def language_fields(table: Board | View) -> dict[str, Any]:
    """What a JSON reply says of its board's language."""
    return {"language": table.language, "likely_language": likely_code(table)}


def language_advice(table: Board | View | Sequence[str]) -> str | None:
    """Say which language the cards look like, and how to ask for it."""
    if language := likely_language(table):
        return (
            f"These cards look {language.name}, but were read as English. "
            f"To play in {language.name}, set the language to {language.code}."
        )
    return None


@lru_cache(64)
def _likely(words: tuple[str, ...]) -> Language | None:
    english = load_language().lexicon
    # Most boards are settled here, with no pack read.
    everyday = sum(english.is_clue(word) for word in words)
    if not words or everyday > 0.9 * len(words):
        return None
    keys = [accented_key(word) for word in words]
    counts = {pack: sum(key in pack.word_list("glossed") for key in keys) for pack in packs()}
    best = max(counts, key=counts.__getitem__)
    known = sum(bool(english.resolve(word)) for word in words)
    if counts[best] > known:
        return best if counts[best] >= _TELLING_SHARE * len(words) else None
    enough = len(words) >= _FEWEST_KNOWN and counts[best] >= _TELLING_SHARE_IF_KNOWN * len(words)
    return best if enough and counts[best] > everyday else None
