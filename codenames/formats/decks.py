"""Decks: lists of words to deal from."""

from itertools import pairwise
from pathlib import Path

from codenames.card import check_word
from codenames.datafiles.reading import name_of, parse_json, read_text, tidy
from codenames.datafiles.tables import list_entries
from codenames.errors import InvalidInputError
from codenames.formats.entries import at
from codenames.formats.known_words import is_known
from codenames.text import fold

MAX_DECK_BYTES = 2_000_000


def parse_deck(text: str) -> list[str]:
    """Read a deck's different words, in order: one a line, with separators, or as a JSON list.

    >>> parse_deck("seal, ham, SEAL")
    ['seal', 'ham']
    """
    if len(text) > MAX_DECK_BYTES:
        raise InvalidInputError(f"The deck is over the limit of {MAX_DECK_BYTES:,} characters.")
    text = tidy(text)
    is_json = text.lstrip().startswith(("[", "{"))
    words: dict[str, str] = {}
    for number, word in _json_entries(text) if is_json else _text_entries(text):
        with at(f"{'Word' if is_json else 'Line'} {number}"):
            words.setdefault(fold(check_word(word)), word.strip())
    if not words:
        raise InvalidInputError("The deck is empty. Give one word a line.")
    return list(words.values())


def read_deck(path: str | Path) -> list[str]:
    """Read a deck from a file, or from standard input for "-"."""
    text = read_text(path, MAX_DECK_BYTES)
    with at(name_of(path)):
        words = parse_deck(text)
    # In a sheet, unlike a typed list, a first "word" is the column's name and not a card.
    is_sheet = Path(path).suffix.lower() in (".csv", ".tsv")
    return words[1:] if is_sheet and fold(words[0]) in ("word", "words") else words


def _text_entries(text: str) -> list[tuple[int, str]]:
    """A title is a phrase that is not a known one, above the list's only blank line."""
    entries = list_entries(text)
    gaps = [after - before > 1 for (before, _), (after, _) in pairwise(entries)]
    if len(gaps) > 1 and gaps[0] and not any(gaps[1:]):
        first = entries[0][1]
        if " " in first and "=" not in first and not is_known(first):
            return entries[1:]
    return entries


def _json_entries(text: str) -> list[tuple[int, str]]:
    data = parse_json(text, "The deck")
    lists = list(data.values()) if isinstance(data, dict) else [data]
    lists = [words for words in lists if isinstance(words, list)]
    if len(lists) != 1:
        raise InvalidInputError('A deck in JSON is one list of words, as in ["seal", "ham"].')
    return list(enumerate(lists[0], 1))
