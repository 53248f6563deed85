"""Boards in JSON: our own object, a list of cards, words to roles, or roles to words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from codenames.board import FORMAT_VERSION
from codenames.card import Variant, check_word
from codenames.datafiles.notes import note_unused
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
from codenames.formats.lines import role_label
from codenames.text import find_card, fold, quoted
from codenames.versions import check_version

OTHER_SIDE = "other_side"
# The names of an object's fields, folded. Of several for one thing, the first is used.
_CARDS = ("cards", "words", "board", "grid", "codenames")
_KEY = ("key", "roles", "layout", "keycard", "colours", "colors", "types", "teams", "identities")
_COVERED = ("revealed", "covered", "guessed", "flipped")
_SETTINGS = ("version", "variant", "turnsleft", "haspositions", fold(OTHER_SIDE))
_CARD_FIELDS = {fold(name) for column, names in COLUMNS.items() for name in (column, *names)}


def read_json(data: object) -> list[Listing]:
    """The board, and the other side of a Duet key if it is there too."""
    if not isinstance(data, dict):
        return [Listing(_cards(data))]
    # LANGUAGE is a card too, but then its value is a role.
    said = {k: v for k, v in data.items() if fold(k) == "language" and not is_role(str(v))}
    first, *others = _sides({name: value for name, value in data.items() if name not in said})
    languages = (*first.languages, *(str(name) for name in said.values() if name))
    return [replace(first, languages=languages), *others]


def _sides(data: dict[str, Any]) -> list[Listing]:
    fields = {fold(name): value for name, value in data.items()}
    if isinstance(fields.get("board"), dict):
        return read_json(fields["board"])
    if isinstance(fields.get("game"), dict) and fields.keys().isdisjoint(_CARDS):
        return read_json(fields["game"])
    other = fields.get(fold(OTHER_SIDE))
    return [_side(data, fields), *(read_json(other)[:1] if isinstance(other, dict) else [])]


def _side(data: dict[str, Any], fields: dict[str, Any]) -> Listing:
    # A card may be called KEY or WORDS, but then its value is a role's name.
    parts = {name: value for name, value in fields.items() if isinstance(value, list | dict)}
    if not parts and ("cards" not in fields or is_role(str(fields["cards"]))):
        return Listing(_cards(data))
    version = fields.get("version", FORMAT_VERSION)
    check_version(whole_number(version), FORMAT_VERSION, "board")
    cards, key = (next((name for name in names if name in parts), "") for names in (_CARDS, _KEY))
    used = {cards, key, *_COVERED, *_SETTINGS}
    if cards and key:
        listing = Listing(_keyed(_cards(parts[cards]), parts[key]))
    elif cards or key:
        listing = Listing(_cards(parts[cards or key]))
    else:
        lists = _role_lists(data)
        used.update(map(fold, lists))
        listing = Listing(_by_role(lists), has_positions=False)
    note_unused("The board", "fields", (name for name in data if fold(name) not in used))
    for name in _COVERED:
        listing = _with_covered(listing, parts.get(name, []))
    ordered = fields.get("haspositions")
    return replace(
        listing,
        has_positions=listing.has_positions
        and (ordered is None or _flag(ordered, "has_positions")),
        variant=Variant.parse(fields["variant"]) if fields.get("variant") else None,
        turns_left=whole_number(fields.get("turnsleft")),
    )


def _with_covered(listing: Listing, covered: list[Any] | dict[str, Any]) -> Listing:
    """`covered` names cards, or has a yes or no for each."""
    if isinstance(covered, dict):
        covered = [word for word, flag in covered.items() if flag not in (False, None)]
    flags, entries = list(_flat(covered)), listing.entries
    if not flags or any(flag not in (True, False) for flag in flags):
        return with_picked(listing, map(str, flags), marked=False)
    if len(flags) != len(entries) or not listing.has_positions:
        raise InvalidInputError(
            f'"revealed" has {len(flags)} flags for {len(entries)} cards. Name the covered cards, '
            'or give a flag for each of "words".'
        )
    words = [entry.word for entry, flag in zip(entries, flags, strict=True) if flag]
    return with_picked(listing, words, marked=False)


def _cards(cards: object) -> list[Entry]:
    if isinstance(cards, dict):
        cards = [{"word": word, "role": role} for word, role in cards.items()]
    if not isinstance(cards, list):
        raise InvalidInputError('A board needs "cards": a list of {"word", "role"} objects.')
    paired = all(isinstance(row, list) and len(row) == 2 for row in cards)
    if paired and 2 * sum(is_role(str(role)) for _, role in cards) > len(cards):
        cards = [{"word": word, "role": role} for word, role in cards]
    fields = (name for card in _flat(cards) if isinstance(card, dict) for name in card)
    note_unused("The board", "fields", (name for name in fields if fold(name) not in _CARD_FIELDS))
    return [_card(card, f"Card {number}") for number, card in enumerate(_flat(cards), 1)]


def _card(card: object, place: str) -> Entry:
    if isinstance(card, str):
        return read_entry(card, place)
    given = {fold(name): value for name, value in card.items()} if isinstance(card, dict) else {}
    word, role, revealed, marked, stand_in, language = (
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
    entry = replace(entry, language=str(language) if language else None)
    if "=" in word and not stand_in:
        named = read_entry(word, place)
        entry = replace(entry, word=named.word, stand_in=named.stand_in)
    return with_role(entry, str(role), place) if role else entry


def _keyed(entries: list[Entry], key: list[Any] | dict[str, Any]) -> list[Entry]:
    if isinstance(key, dict):
        listed = [entry.word for entry in entries]
        by_place = {find_card(word, listed): role for word, role in key.items()}
        note_unused("The key", "cards", (word for word in key if find_card(word, listed) is None))
        key = [by_place[place] for place in range(len(entries)) if place in by_place]
    roles = list(_flat(key))
    if len(roles) != len(entries):
        raise InvalidInputError(
            f"The key has {len(roles)} roles for {len(entries)} words. Give each word one."
        )
    return [with_role(e, str(role), e.place) for e, role in zip(entries, roles, strict=True)]


def _role_lists(data: dict[str, Any]) -> dict[str, Any]:
    """Any other list is taken for a mistyped role, so that its cards are not lost."""
    roles = [name for name in data if is_role(role_label(name))]
    if not roles:
        raise InvalidInputError('A board needs "cards": a list of {"word", "role"} objects.')
    return {
        name: words
        for name, words in data.items()
        if name in roles or (isinstance(words, list) and fold(name) not in _COVERED)
    }


def _by_role(lists: dict[str, Any]) -> list[Entry]:
    return [
        with_role(entry, role_label(name), quoted(name))
        for name, words in lists.items()
        for entry in _cards(words if isinstance(words, list) else [words])
    ]


def _flat(rows: list[Any]) -> Iterator[Any]:
    for row in rows:
        yield from row if isinstance(row, list) else [row]


def _flag(value: object, place: str) -> bool:
    return value not in (None, "") and parse_flag(value, place)
