"""Find out which form a board is written in, and read it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from codenames.board import Board, View
from codenames.card import Card, Face, Role, Variant
from codenames.datafiles.reading import json_within, name_of, parse_json, read_text, tidy
from codenames.datafiles.tables import parse_flag
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.formats.columns import read_columns
from codenames.formats.entries import Entry, Listing, at, with_picked
from codenames.formats.grids import read_grid
from codenames.formats.json_boards import read_json
from codenames.formats.lines import Line, sort_lines
from codenames.formats.role_lists import read_role_lists
from codenames.formats.squares import read_squares
from codenames.formats.stated_language import one_language
from codenames.language import ENGLISH
from codenames.text import card_key, quoted

MAX_BOARD_BYTES = 100_000
OTHER_SIDE_LINE = "Other side:"

_ONE_LINE = re.compile(r"\d+;[a-z]+;(?:[\w=]+;)*[^;\n]*:[^;\n]*")
_OTHER_SIDE = re.compile(rf"^{OTHER_SIDE_LINE}", re.IGNORECASE | re.MULTILINE)
_GREEN = frozenset({"g", "green", "🟩", "🟢"})
_BLANKED = re.compile(r"[-–—_*.]+")
_DUET_COUNTS = [3, 9, 13]


def parse_board(
    text: str,
    variant: str | None = None,
    *,
    default_role: Role | None = None,
    language: str | None = None,
) -> Board:
    """Read a board and its key from text in any form. Of two Duet sides, return the first.

    `variant` overrides the text's. A card without a role is refused, or given `default_role`.
    `language` is for a text that names none, and is refused if the text names another.

    >>> parse_board("Blue: seal, shark\\nRed: ham").remaining("blue")
    ('seal', 'shark')
    """
    return _board(_listings(text, language)[0], variant, default_role)


def parse_sides(
    text: str, variant: str | None = None, *, language: str | None = None
) -> tuple[Board, ...]:
    """Read the board in a text, and the other side of a Duet key if the text holds both."""
    return tuple(_board(listing, variant) for listing in _listings(text, language))


def parse_words(text: str, *, language: str | None = None) -> View:
    """Read what a guesser sees of a board from text, with or without a key.

    A covered card whose role is not given counts as a bystander.
    """
    return _view(_listings(text, language)[0])


def read_board(
    path: str | Path, variant: str | None = None, *, language: str | None = None
) -> Board:
    """Read a board and its key from a file, or from standard input for "-"."""
    return read_sides(path, variant, language=language)[0]


def read_sides(
    path: str | Path, variant: str | None = None, *, language: str | None = None
) -> tuple[Board, ...]:
    """Read the board in a file, and the other side of a Duet key if the file holds both."""
    text = read_text(path, MAX_BOARD_BYTES)
    with at(name_of(path)):
        return parse_sides(text, variant, language=language)


def read_words(
    path: str | Path, *, covered: Iterable[str] = (), language: str | None = None
) -> View:
    """Read as `parse_words` does, from a file or "-", and cover the cards named in `covered`."""
    text = read_text(path, MAX_BOARD_BYTES)
    with at(name_of(path)):
        listing = _listings(text, language)[0]
    return _view(with_picked(listing, covered, marked=False))


def _listings(text: str, language: str | None) -> list[Listing]:
    """The sides in a text, each with the one language that they share."""
    sides = _sides(text)
    stated = [name for side in sides for name in side.languages]
    stated += [entry.language for side in sides for entry in side.entries if entry.language]
    code = one_language(stated, language) or ENGLISH
    return [replace(side, languages=(code,)) for side in sides]


def _sides(text: str) -> list[Listing]:
    if len(text) > MAX_BOARD_BYTES:
        raise InvalidInputError(f"The board is over the limit of {MAX_BOARD_BYTES:,} characters.")
    text = tidy(text)
    if body := json_within(text):
        return [_settled(listing) for listing in read_json(parse_json(body, "The board"))]
    first, *others = _OTHER_SIDE.split(text)
    if len(others) > 1:
        raise InvalidInputError("A Duet key has two sides, and this board has more.")
    # Blank lines stand in for the first side, so that messages give the file's line numbers.
    return [_listing(first), *(_listing("\n" * first.count("\n") + other) for other in others)]


def _listing(text: str) -> Listing:
    lines, settings = sort_lines(text)
    if not lines:
        raise InvalidInputError("The board is empty. Give its words, each with its role.")
    if len(lines) == 1 and _ONE_LINE.fullmatch(lines[0].text):
        listing = read_json(Board.from_line(lines[0].text).to_dict())[0]
    else:
        body = [line for line in lines if not line.is_heading]
        commented = read_columns(body) if len(body) < len(lines) else None
        listing = _settled(
            commented
            or read_squares(body)
            or read_role_lists(lines)
            or read_columns(lines)
            or read_grid(lines)
        )
    for name, line in settings:
        listing = _with_setting(listing, name, line)
    _check_duplicates(listing.entries)
    return listing


def _settled(listing: Listing) -> Listing:
    """Decide what only the whole board can tell."""
    return replace(listing, entries=_with_blanks_covered(_with_green_settled(listing.entries)))


def _with_green_settled(entries: list[Entry]) -> list[Entry]:
    """G is Duet's green, which we call blue. Beside blue and red, it is grey."""
    green = [entry for entry in entries if entry.role_name in _GREEN]
    others = {entry.role for entry in entries if entry.role_name not in _GREEN}
    if not green or Role.BLUE not in others:
        return entries
    if Role.RED not in others or (Role.NEUTRAL in others and green[0].role_name != "g"):
        raise AmbiguousInputError(
            f"{green[0].place}: the key has both blue and {quoted(green[0].role_name)}, which can "
            "be read in two ways. Write red, blue, neutral and assassin (R, B, N, A)."
        )
    return [replace(e, role=Role.NEUTRAL) if e.role_name in _GREEN else e for e in entries]


def _with_blanks_covered(entries: list[Entry]) -> list[Entry]:
    """Dashes, or a repeated XXX, keep the place of a covered card whose word no longer shows."""
    crossed = [entry for entry in entries if not entry.word.strip("xX")]
    return [
        replace(entry, word=f"covered {place}", revealed=True)
        if _BLANKED.fullmatch(entry.word) or (len(crossed) > 1 and entry in crossed)
        else entry
        for place, entry in enumerate(entries, 1)
    ]


def _with_setting(listing: Listing, name: str, line: Line) -> Listing:
    if name == "language":
        return replace(listing, languages=(*listing.languages, line.text))
    if name == "positions":
        return replace(listing, has_positions=parse_flag(line.text, line.place))
    with at(line.place):
        if name == "variant":
            return replace(listing, variant=Variant.parse(line.text))
        if name == "turns left":
            if not (line.text.isdecimal() and len(line.text) < 9):
                raise InvalidInputError(f"{quoted(line.text)} is not a number of turns.")
            return replace(listing, turns_left=int(line.text))
        return with_picked(listing, line.cells, marked=name == "marked")


def _check_duplicates(entries: list[Entry]) -> None:
    """The board would refuse these too, but it does not know their lines."""
    seen: dict[str, Entry] = {}
    for entry in entries:
        first = seen.setdefault(card_key(entry.word), entry)
        if first is not entry:
            raise InvalidInputError(
                f"{entry.place}: duplicate card. {quoted(entry.word)} is on the board twice "
                f"(see {first.place.lower()}). Change or remove one."
            )


def _variant(listing: Listing) -> Variant:
    """The stated variant, or Duet for what can only be one side of a Duet key."""
    counts = Counter(entry.role for entry in listing.entries)
    duet_key = sorted(counts.values()) == _DUET_COUNTS and counts[Role.ASSASSIN] == 3
    duet_play = listing.turns_left is not None or any(entry.marked for entry in listing.entries)
    duet = duet_play or (duet_key and counts[Role.NEUTRAL] == 13)
    return listing.variant or (Variant.DUET if duet else Variant.CLASSIC)


def _view(listing: Listing) -> View:
    faces = (
        Face(e.word, (e.role or Role.NEUTRAL) if e.revealed else None, e.marked, e.stand_in)
        for e in listing.entries
    )
    return View(tuple(faces), _variant(listing), listing.has_positions, listing.languages[0])


def _board(listing: Listing, variant: str | None, default_role: Role | None = None) -> Board:
    if listing.entries and not (default_role or any(entry.role for entry in listing.entries)):
        raise InvalidInputError(
            f"The board has {len(listing.entries)} words and no key. Write each word's role beside "
            "it (seal,blue), or put a grid of R, B, N and A below the words."
        )
    cards = []
    for entry in listing.entries:
        if (role := entry.role or default_role) is None:
            raise InvalidInputError(f"{entry.place}: {quoted(entry.word)} has no role. Add one.")
        cards.append(Card(entry.word, role, entry.revealed, entry.marked, entry.stand_in))
    kind = _variant(listing) if variant is None else Variant.parse(variant)
    return Board(
        tuple(cards), kind, listing.turns_left, listing.has_positions, listing.languages[0]
    )
