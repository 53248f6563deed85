"""The immutable board, and the view of it that a guesser gets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar
from urllib.parse import quote, unquote

from codenames.card import Card, Face, Role, Variant, split_stand_in, word_list
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.language import ENGLISH, load_language
from codenames.text import card_key, find_card, quoted
from codenames.versions import check_version

MAX_CARDS = 100
STANDARD_SIZE = 25
DUET_TURNS = 9
#: Version 2 adds the language. An English board is written as version 1, which any release reads.
FORMAT_VERSION = 2


@dataclass(frozen=True)
class View:
    """The table without the key: each card's place, and the roles of the covered ones."""

    cards: tuple[Face, ...]
    variant: Variant = Variant.CLASSIC
    has_positions: bool = True
    language: str = ENGLISH

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", load_language(self.language).code)
        _check_words([card.word for card in self.cards])

    @classmethod
    def of(cls, view: "View | Iterable[str]", language: str | None = None) -> "View":
        """Make a view in which all these words show. A view is returned as it is."""
        if isinstance(view, View):
            return view
        if isinstance(view, Board | str | Mapping):
            raise InvalidInputError("A guesser takes board.view() or a list of words, not a key.")
        faces = tuple(Face.parse(word) for word in word_list(view, "Cards"))
        return cls(faces, language=load_language(language).code)

    @cached_property
    def visible(self) -> tuple[str, ...]:
        """The words that show, and so restrict the clue."""
        return tuple(card.word for card in self.cards if card.covered is None)

    @cached_property
    def open_cards(self) -> tuple[Face, ...]:
        """The cards that may still be picked, in reading order."""
        return tuple(card for card in self.cards if card.covered is None and not card.marked)


@dataclass(frozen=True)
class Board:
    """Cards in reading order, with their key. In Duet it is one player's side of the key."""

    cards: tuple[Card, ...]
    variant: Variant = Variant.CLASSIC
    #: Duet only: the turns left, this one included.
    turns_left: int | None = None
    #: False when the order is not the table's, as for a board read from lists of roles.
    has_positions: bool = True
    #: The code of the language that the cards and the clues are in.
    language: str = ENGLISH

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", load_language(self.language).code)
        object.__setattr__(self, "cards", tuple(self.cards))
        object.__setattr__(self, "variant", Variant.parse(self.variant))
        _check_words(self.words)
        if self.variant is not Variant.DUET:
            if self.turns_left is not None or any(card.marked for card in self.cards):
                raise InvalidInputError("Only a Duet board has turns left or marked bystanders.")
            return
        if len(self.teams) > 1:
            raise InvalidInputError("One side of a Duet key has agents of one colour, not two.")
        if self.turns_left is None:
            object.__setattr__(self, "turns_left", DUET_TURNS)
        elif type(self.turns_left) is not int or not 0 <= self.turns_left <= MAX_CARDS:
            raise InvalidInputError(
                f"Turns left must be from 0 to {MAX_CARDS}, not {quoted(self.turns_left)}."
            )

    @classmethod
    def from_key(
        cls,
        key: Mapping[str, str],
        variant: str = "classic",
        *,
        turns_left: int | None = None,
        language: str = ENGLISH,
    ) -> Self:
        """Make a board from each word's role, in reading order. "hagrid=giant" gives a stand-in.

        >>> Board.from_key({"seal": "blue", "ham": "red"}).remaining("blue")
        ('seal',)
        """
        if not isinstance(key, Mapping):
            raise InvalidInputError('A key maps each word to its role, as in {"seal": "blue"}.')
        cards = [_read_card({"word": word, "role": role}) for word, role in key.items()]
        return cls(tuple(cards), Variant.parse(variant), turns_left, language=language)

    @property
    def words(self) -> tuple[str, ...]:
        """Every card's word in reading order, covered or not."""
        return tuple(card.word for card in self.cards)

    @cached_property
    def visible(self) -> tuple[str, ...]:
        """The words that show, and so restrict the clue."""
        return tuple(card.word for card in self.cards if not card.revealed)

    @cached_property
    def open_cards(self) -> tuple[Card, ...]:
        """The cards that may still be picked, in reading order."""
        return tuple(card for card in self.cards if card.is_open)

    @property
    def teams(self) -> tuple[Role, ...]:
        """The teams that have cards in the key."""
        roles = {card.role for card in self.cards}
        return tuple(team for team in (Role.BLUE, Role.RED) if team in roles)

    @property
    def starting_team(self) -> Role:
        """The team with more cards, or blue. In solo, red never moves."""
        counts = Counter(card.role for card in self.cards)
        red_starts = counts[Role.RED] > counts[Role.BLUE] and self.variant is not Variant.SOLO
        return Role.RED if red_starts else Role.BLUE

    def remaining(self, role: str) -> tuple[str, ...]:
        """List the words of this role that may still be picked."""
        wanted = Role.parse(role)
        return tuple(card.word for card in self.open_cards if card.role is wanted)

    def card(self, word: str) -> Card:
        """Find the card with this word, in any case or spacing. Any other word is refused."""
        return self.cards[_place(str(word), self.words)]

    def reveal(self, word: str) -> Self:
        """Return a new board with this card covered. A Duet bystander is marked, and still shows.

        >>> Board.from_key({"seal": "blue", "ham": "red"}).reveal("ham").visible
        ('seal',)
        """
        card = self.card(word)
        if not card.is_open:
            raise IllegalMoveError(f"{quoted(card.word)} has already been picked.")
        if self.variant is Variant.DUET and card.role is Role.NEUTRAL:
            return self.with_card(word, replace(card, marked=True))
        return self.with_card(word, replace(card, revealed=True))

    def with_card(self, word: str, new: Card) -> Self:
        """Return a new board with another card in this word's place."""
        old = self.card(word)
        return replace(self, cards=tuple(new if card is old else card for card in self.cards))

    def view(self) -> View:
        """Return what a guesser may see: the words, and the roles of the covered cards alone."""
        faces = tuple(card.face for card in self.cards)
        return View(faces, self.variant, self.has_positions, self.language)

    def key_warning(self) -> str | None:
        """Say how a key of 25 cards differs from the standard one. Any other key gives None."""
        if len(self.cards) != STANDARD_SIZE:
            return None
        counts = Counter(card.role for card in self.cards)
        teams = sorted((counts[Role.RED], counts[Role.BLUE]))
        if self.variant is Variant.DUET:
            # An agent found on the other side's key covers a card of any role on this one.
            found = sum(card.revealed and card.role in self.teams for card in self.cards)
            if 9 <= teams[1] <= 9 + found and (2 if found else 3) <= counts[Role.ASSASSIN] <= 3:
                return None
            standard = "9 agents, 13 bystanders and 3 assassins"
        elif teams == [8, 9] and counts[Role.ASSASSIN] == 1:
            return None
        else:
            standard = "9 and 8 for the teams, 7 bystanders and 1 assassin"
        found_roles = ", ".join(f"{counts[role]} {role}" for role in Role)
        return f"This key has {found_roles}. A standard key has {standard}."

    def to_dict(self) -> dict[str, Any]:
        """Return the board as values for JSON, with its format version and without defaults."""
        cards = [
            {
                name: str(value) if name == "role" else value
                for name, value in vars(card).items()
                if value
            }
            for card in self.cards
        ]
        data = {"version": self._version, "variant": self.variant.value, "cards": cards}
        if self.turns_left is not None:
            data["turns_left"] = self.turns_left
        if not self.has_positions:
            data["has_positions"] = False
        if self.language != ENGLISH:
            data["language"] = self.language
        return data

    @property
    def _version(self) -> int:
        return 1 if self.language == ENGLISH else FORMAT_VERSION

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read a board from what `to_dict` gives."""
        if not isinstance(data, Mapping) or not isinstance(data.get("cards"), list):
            raise InvalidInputError('A board needs "cards": a list of {"word", "role"} objects.')
        check_version(data.get("version", FORMAT_VERSION), FORMAT_VERSION, "board")
        _check_count(len(data["cards"]))
        return cls(
            tuple(map(_read_card, data["cards"])),
            Variant.parse(data.get("variant") or "classic"),
            data.get("turns_left"),
            _flag(data, "has_positions", default=True),
            data.get("language") or ENGLISH,
        )

    def to_line(self) -> str:
        """Write one line, such as `1;classic;seal:b,ham:r*`. `*` is covered and `!` is marked."""
        settings = [str(self._version), self.variant.value]
        if self.turns_left is not None:
            settings.append(f"turns={self.turns_left}")
        if not self.has_positions:
            settings.append("unordered")
        if self.language != ENGLISH:
            settings.append(f"language={self.language}")
        cards = (
            "=".join(quote(word, safe=" '") for word in (card.word, card.stand_in) if word)
            + f":{card.role[0]}{'*' if card.revealed else ''}{'!' if card.marked else ''}"
            for card in self.cards
        )
        return ";".join([*settings, ",".join(cards)])

    @classmethod
    def from_line(cls, line: str) -> Self:
        """Read a board from what `to_line` gives."""
        try:
            version, variant, *settings, listed = line.strip().split(";")
            turns = [int(part[6:]) for part in settings if part.startswith("turns=")]
            entries = [entry.split(":") for entry in listed.split(",")]
            fields = [(*words.partition("="), state) for words, state in entries]
            number = int(version)
        except ValueError:
            message = "This is not a board line, such as 1;classic;seal:b,ham:r*"
            raise InvalidInputError(message) from None
        check_version(number, FORMAT_VERSION, "board")
        cards = tuple(
            Card(
                unquote(word), Role.parse(state), "*" in state, "!" in state, unquote(alias) or None
            )
            for word, _, alias, state in fields
        )
        language = next((part[9:] for part in settings if part.startswith("language=")), ENGLISH)
        ordered = "unordered" not in settings
        return cls(cards, Variant.parse(variant), min(turns, default=None), ordered, language)


_Table = TypeVar("_Table", Board, View)


def with_stand_ins(table: _Table, pairs: Iterable[str]) -> _Table:
    """Return the board or view with stand-ins such as "hagrid=giant" put on its cards."""
    cards = list(table.cards)
    for pair in pairs:
        word, _, stand_in = (part.strip() for part in pair.rpartition("="))
        if not (word and stand_in):
            raise InvalidInputError(f"Write a stand-in as hagrid=giant, not {quoted(pair)}.")
        place = _place(word, [card.word for card in cards])
        cards[place] = replace(cards[place], stand_in=stand_in)
    return replace(table, cards=tuple(cards))


def _place(word: str, cards: Sequence[str]) -> int:
    if word in cards:
        return cards.index(word)
    if (place := find_card(word, cards)) is None:
        raise InvalidInputError(f"{quoted(word)} is not on the board.")
    return place


def _read_card(entry: object) -> Card:
    if not isinstance(entry, Mapping) or "word" not in entry:
        raise InvalidInputError(f'Each card needs a "word" and a "role", unlike {quoted(entry)}.')
    if entry.get("role") is None:
        raise InvalidInputError(
            f'Card {quoted(entry["word"])} needs a "role": blue, red, neutral or assassin.'
        )
    word, stand_in = entry["word"], entry.get("stand_in")
    if stand_in is None:
        word, stand_in = split_stand_in(word)
    try:
        role = Role.parse(entry["role"])
    except InvalidInputError as error:
        raise InvalidInputError(f"Card {quoted(word)}: {error}") from None
    return Card(word, role, _flag(entry, "revealed"), _flag(entry, "marked"), stand_in)


def _flag(data: Mapping[str, Any], name: str, default: bool = False) -> bool:
    value = data.get(name)
    if value not in (None, True, False):
        raise InvalidInputError(f'"{name}" must be true or false, not {quoted(value)}.')
    return default if value is None else bool(value)


def _check_count(count: int) -> None:
    if not count:
        raise InvalidInputError("The board is empty: it needs at least one card.")
    if count > MAX_CARDS:
        raise InvalidInputError(f"The board has {count:,} cards. The limit is {MAX_CARDS}.")


def _check_words(words: Sequence[str]) -> None:
    _check_count(len(words))
    seen: dict[str, int] = {}
    for place, word in enumerate(words, 1):
        first = seen.setdefault(card_key(word), place)
        if first != place:
            raise InvalidInputError(
                f"Duplicate card: {quoted(word)} is on the board twice, as cards {first} and "
                f"{place}. Change or remove one."
            )
