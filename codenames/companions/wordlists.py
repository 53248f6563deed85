"""Word lists: our own, a user's file, or one that `codenames fetch` got."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from codenames.companions.information import Floats
from codenames.datafiles import data_path
from codenames.datafiles.fetch import downloads
from codenames.datafiles.lists import list_entries
from codenames.datafiles.reading import name_of, read_text, tidy
from codenames.errors import InvalidInputError, UnavailableError
from codenames.text import quoted

# Room for the largest English dictionaries, which have under half a million words.
MAX_BYTES = 8_000_000
# What programs that publish a list put round its words.
_WRAPPING = "[]\"'\u201c\u201d\u2018\u2019"
_NUMBER = re.compile(r"[-+]?\d[\d.,e%-]*")
# A word that wordfreq has never seen counts as its rarest do, so that it stays possible.
_RAREST = 1e-8


@dataclass(frozen=True)
class WordList:
    """Distinct words in lower case. `skipped` holds each entry that is no word, with its line."""

    words: tuple[str, ...]
    skipped: tuple[tuple[int, str], ...] = ()


def read_words(source: str | Path) -> WordList:
    """Read the words in a file, or in a download such as `wordle/answers-2315`."""
    if not Path(source).exists():
        for download in downloads():
            if download.name == str(source):
                if not download.is_fetched:
                    raise UnavailableError(f"Get that list first: codenames fetch {source}")
                source = download.path
    return parse_words(read_text(source, MAX_BYTES), name_of(source))


def parse_words(text: str, name: str = "The list") -> WordList:
    """Read words, one a line or with separators between. Counts beside them are ignored."""
    entries = [(line, _without_numbers(entry)) for line, entry in list_entries(tidy(text), name)]
    # Among single words, an entry with spaces is a title or a phrase. Otherwise spaces separate.
    if sum(" " in entry for _, entry in entries) * 2 > len(entries):
        entries = [(line, word) for line, entry in entries for word in entry.split()]
    words = tuple(dict.fromkeys(entry.lower() for _, entry in entries if entry.lower().isalpha()))
    if not words:
        raise InvalidInputError(f"{name} has no words. Write one word a line, in letters only.")
    return WordList(words, tuple(e for e in entries if e[1] and not e[1].lower().isalpha()))


def as_word(text: str) -> str:
    """Return a typed word as the lists hold it."""
    word = tidy(text).strip().lower()
    if not word.isalpha():
        raise InvalidInputError(f"{quoted(text)} is not a word. Use letters only.")
    return word


def as_words(texts: Iterable[str]) -> list[str]:
    """Return distinct words in alphabetical order, so that a list's order changes no result."""
    return sorted({text if text.isalpha() and text.islower() else as_word(text) for text in texts})


@cache
def own_words(name: str) -> tuple[str, ...]:
    """Read a shipped list, which `scripts/build_word_lists.py` made."""
    return tuple(data_path("companions", f"{name}.txt").read_text("utf-8").split())


def frequencies(words: Iterable[str]) -> Floats:
    """Return each word's share of written English."""
    from wordfreq import get_frequency_dict

    known = get_frequency_dict("en")
    return np.array([known.get(word, _RAREST) for word in words])


def _without_numbers(entry: str) -> str:
    if entry.isalpha():
        return entry
    parts = (part.strip(_WRAPPING) for part in entry.split())
    return " ".join(part for part in parts if part and not _NUMBER.fullmatch(part))
