"""Read a pack's written files. docs/languages.md gives their form."""

import re
from dataclasses import dataclass
from pathlib import Path

from codenames.text import accented_key, listed_words


@dataclass(frozen=True)
class Sense:
    #: English translations, the best first.
    glosses: tuple[str, ...]
    #: English words that it brings to mind.
    hints: tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    word: str
    may_be_clue: bool
    #: The keys of the words that it is derived from, and of a compound's parts.
    roots: tuple[str, ...]
    parts: tuple[str, ...]
    senses: tuple[Sense, ...]


def read_glosses(path: Path) -> list[Entry]:
    """Every line of glosses.txt. A word may have only one."""
    entries: dict[str, Entry] = {}
    for line in written_lines(path):
        head, colon, senses = line.partition(":")
        word, *marks = re.split(r" (?=[<+])", head.removeprefix("?").strip())
        if not colon or accented_key(word) in entries:
            raise SystemExit(f"{path}: this line has no colon, or repeats a word: {line}")
        entries[accented_key(word)] = Entry(
            word,
            not head.startswith("?"),
            tuple(accented_key(mark[1:]) for mark in marks if mark[0] == "<"),
            tuple(accented_key(mark[1:]) for mark in marks if mark[0] == "+"),
            tuple(map(_sense, senses.split("|"))),
        )
    return list(entries.values())


def read_relatives(path: Path) -> dict[str, tuple[list[str], list[str]]]:
    """Each card's relatives, and the words that only look like it, all as keys."""
    found = {}
    for line in written_lines(path):
        card, _, rest = line.partition(":")
        related, _, alike = rest.partition("|")
        found[accented_key(card.strip())] = (_keys(related), _keys(alike))
    return found


def written_lines(path: Path) -> list[str]:
    lines = (line.strip() for line in path.read_text("utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _sense(text: str) -> Sense:
    glosses, _, hints = text.lower().partition("~")
    return Sense(tuple(listed_words(glosses)), tuple(listed_words(hints)))


def _keys(text: str) -> list[str]:
    return [accented_key(word) for word in listed_words(text)]
