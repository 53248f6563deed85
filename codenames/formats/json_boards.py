"""Boards in JSON: our own object, a list of cards, words to roles, or roles to words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from codenames.board import FORMAT_VERSION
from codenames.card import Variant, check_word
from codenames.datafiles.tables import parse_flag, whole_number
from codenames.errors import InvalidInputError
from codenames.formats.columns import COLUMNS
from codenames.formats.entries import (
    Entry,
    Listing,
    at,
    is_role,
    read_entry,
    with_picked,
    with_role,
)
from codenames.text import fold, quoted
from codenames.versions import check_version

OTHER_SIDE = "other_side"
_COVERED = ("revealed", "covered")


def read_json(data: object) -> list[Listing]:
    """The board, and the other side of a Duet key if it is there too."""
    if not isinstance(data, dict):
        return [Listing(_cards(data))]
    fields = {fold(name): value for name, value in data.items()}
    if isinstance(fields.get("board"), dict):
        return read_json(fields["board"])
    other = fields.get(fold(OTHER_SIDE))
    return [_side(data, fields), *(read_json(other)[:1] if isinstance(other, dict) else [])]


def _side(data: dict[str, Any], fields: dict[str, Any]) -> Listing:
    # A card may be called KEY or WORDS, but then its value is a role's name.
    parts = {name: value for name, value in fields.items() if isinstance(value, list | dict)}
    if not parts and ("cards" not in fields or is_role(str(fields["cards"]))):
        return Listing(_cards(data))
    version = fields.get("version", FORMAT_VERSION)
    check_version(whole_number(version), FORMAT_VERSION, "board")
    key = parts.get("key", parts.get("roles"))
    cards = next((parts[name] for name in ("cards", "words", "board") if name in parts), None)
    if cards is None and key is None:
        listing = Listing(_role_lists(data), has_positions=False)
    elif cards is None or key is None:
        listing = Listing(_cards(key if cards is None else cards))
    else:
        listing = Listing(_keyed(_cards(cards), key))
    covered = [word for name in _COVERED for word in parts.get(name, ())]
    listing = with_picked(listing, map(str, covered), marked=False)
    ordered = fields.get("haspositions")
    return replace(
        listing,
        has_positions=listing.has_positions
        and (ordered is None or _flag(ordered, "has_positions")),
        variant=Variant.parse(fields["variant"]) if fields.get("variant") else None,
        turns_left=whole_number(fields.get("turnsleft")),
    )


def _cards(cards: object) -> list[Entry]:
    if isinstance(cards, dict):
        cards = [{"word": word, "role": role} for word, role in cards.items()]
    if not isinstance(cards, list):
        raise InvalidInputError('A board needs "cards": a list of {"word", "role"} objects.')
    paired = all(isinstance(row, list) and len(row) == 2 for row in cards)
    if paired and 2 * sum(is_role(str(role)) for _, role in cards) > len(cards):
        cards = [{"word": word, "role": role} for word, role in cards]
    return [_card(card, f"Card {number}") for number, card in enumerate(_flat(cards), 1)]


def _card(card: object, place: str) -> Entry:
    if isinstance(card, str):
        return read_entry(card, place)
    given = {fold(name): value for name, value in card.items()} if isinstance(card, dict) else {}
    word, role, revealed, marked, stand_in = (
        next((given[key] for key in map(fold, (column, *names)) if key in given), None)
        for column, names in COLUMNS.items()
    )
    if word is None:
        raise InvalidInputError(f'{place} needs a "word" and a "role", unlike {quoted(card)}.')
    with at(place):
        word = check_word(word).strip()
        # JSON has fields for what the other forms write as marks, so its words are literal.
        entry = Entry(word, place, stand_in=check_word(stand_in) if stand_in else None)
    entry = replace(entry, revealed=_flag(revealed, place), marked=_flag(marked, place))
    if "=" in word and not stand_in:
        named = read_entry(word, place)
        entry = replace(entry, word=named.word, stand_in=named.stand_in)
    return with_role(entry, str(role), place) if role else entry


def _keyed(entries: list[Entry], key: list[Any] | dict[str, Any]) -> list[Entry]:
    if isinstance(key, dict):
        by_word = {fold(word): role for word, role in key.items()}
        key = [by_word[fold(entry.word)] for entry in entries if fold(entry.word) in by_word]
    roles = list(_flat(key))
    if len(roles) != len(entries):
        raise InvalidInputError(
            f"The key has {len(roles)} roles for {len(entries)} words. Give each word one."
        )
    return [with_role(e, str(role), e.place) for e, role in zip(entries, roles, strict=True)]


def _role_lists(data: dict[str, Any]) -> list[Entry]:
    lists = {name: v for name, v in data.items() if isinstance(v, list) or is_role(name)}
    lists = {name: words for name, words in lists.items() if fold(name) not in _COVERED}
    if not any(map(is_role, lists)):
        raise InvalidInputError('A board needs "cards": a list of {"word", "role"} objects.')
    return [
        with_role(entry, role, quoted(role))
        for role, words in lists.items()
        for entry in _cards(words if isinstance(words, list) else [words])
    ]


def _flat(rows: list[Any]) -> Iterator[Any]:
    for row in rows:
        yield from row if isinstance(row, list) else [row]


def _flag(value: object, place: str) -> bool:
    return value not in (None, "") and parse_flag(value, place)
