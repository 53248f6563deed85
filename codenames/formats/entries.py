"""Cards as they are written, before they are checked as a board."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

from codenames.card import Role, Variant, check_word, split_stand_in
from codenames.errors import InvalidInputError
from codenames.text import find_card, fold, quoted

_BOLD = re.compile(r"\*\*(.+)\*\*|__(.+)__|`(.+)`")
_COVERED = re.compile(
    r"~~(.+)~~|\[(.+)\]|\*?([^*].*?) ?\*|\*([^*].*)"
    r"|(.+?) ?[(\[](?:revealed|covered|guessed|x)[)\]]",
    re.IGNORECASE,
)
_MARKED = re.compile(r"(.+?) ?\(marked\)", re.IGNORECASE)
# With one of these, a role's letter is a card: A+, <b>.
_SIGNS = frozenset("<>+#&@$%")
# The apostrophe that keeps a spreadsheet from running a cell.
_TEXT_MARK = re.compile(r"^'(?=[=+\-@])")


@dataclass(frozen=True)
class Entry:
    """A card, with where it was written. Its role may be missing."""

    word: str
    place: str
    role: Role | None = None
    revealed: bool = False
    marked: bool = False
    stand_in: str | None = None
    #: The role as it was written, folded.
    role_name: str = ""
    #: What a table's `language` column says beside it.
    language: str | None = None


@dataclass(frozen=True)
class Listing:
    """What one text says about a board."""

    entries: list[Entry]
    has_positions: bool = True
    variant: Variant | None = None
    turns_left: int | None = None
    #: Each language that the text names, apart from those beside its cards.
    languages: tuple[str, ...] = ()


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put the place in front of any refusal."""
    try:
        yield
    except InvalidInputError as error:
        raise type(error)(f"{place}: {error}") from None


def read_entry(cell: str, place: str, role: str | None = None) -> Entry:
    """The card in a cell such as `ham`, `ham*` or `hagrid=giant`, with its role if given."""
    text, revealed, marked = unmark(_TEXT_MARK.sub("", cell))
    word, stand_in = split_stand_in(text)
    with at(place):
        entry = Entry(check_word(word), place, None, revealed, marked, stand_in)
    return with_role(entry, role, place) if role else entry


def with_role(entry: Entry, cell: str, place: str) -> Entry:
    """The entry with the role in a cell such as `red`, `R*` or `N!`."""
    name, revealed, marked = unmark(cell)
    with at(f"{place}, card {quoted(entry.word)}"):
        role = Role.parse(name.removesuffix("!"))
    marked = marked or name.endswith("!")
    revealed, marked = entry.revealed or revealed, entry.marked or marked
    return replace(entry, role=role, role_name=fold(name), revealed=revealed, marked=marked)


def with_picked(listing: Listing, cells: Iterable[str], *, marked: bool) -> Listing:
    """The listing with the named cards covered, or marked as Duet bystanders."""
    on_board = [entry.word for entry in listing.entries]
    named = set()
    for cell in cells:
        words = cell.split() if find_card(cell, on_board) is None else [cell]
        places = {find_card(word, on_board) for word in words}
        if None in places and fold(cell) not in ("none", "-"):
            raise InvalidInputError(f"{quoted(cell)} is not on the board. Check its spelling.")
        named |= places
    entries = [
        replace(entry, revealed=not marked, marked=marked) if place in named else entry
        for place, entry in enumerate(listing.entries)
    ]
    return replace(listing, entries=entries)


@lru_cache(maxsize=1024)
def is_role(cell: str) -> bool:
    """Say whether a cell names a role."""
    name = unmark(cell)[0].removesuffix("!")
    return Role.named(name) is not None and not _SIGNS.intersection(name)


def unmark(cell: str) -> tuple[str, bool, bool]:
    """A cell's bare text, whether it is covered, and whether it is a marked Duet bystander."""
    text = " ".join(cell.split())
    text = _inside(_BOLD, text) or text
    covered, marked = _inside(_COVERED, text), _inside(_MARKED, text)
    return covered or marked or text, bool(covered), bool(marked)


def _inside(pattern: re.Pattern[str], text: str) -> str | None:
    found = pattern.fullmatch(text)
    return next(filter(None, found.groups())).strip() if found else None
