"""One common word for a whole key, when both sides know the deck of key cards that it is from."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

from codenames.board import Board, View
from codenames.card import Role, Variant
from codenames.codebook.book import Code, Codebook
from codenames.codebook.dictionary import Dictionary
from codenames.codebook.key_file import Key, read_key_cards, rotations
from codenames.codebook.words import OUR_KEY_CARDS, USERS_KEY_CARDS, VERSION, word_list
from codenames.datafiles import data_path
from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.text import quoted

#: The name of our own deck, wherever a file may be given.
BUILT_IN = "built-in"
_TEAMS = (Role.BLUE, Role.RED)


def deal_from_key_cards(
    deck: Iterable[str] | None = None,
    *,
    seed: int | None = None,
    key_cards: str | Path | None = None,
    language: str | None = None,
) -> Board:
    """A new board whose key is one of our key cards, or of those in a file, turned any way."""
    key = random.Random(seed).choice(_turned(key_cards))
    board = deal(deck, seed=seed, size=len(key), language=language)
    cards = tuple(replace(card, role=role) for card, role in zip(board.cards, key, strict=True))
    # One side of a Duet key has agents of one colour.
    variant = Variant.CLASSIC if set(_TEAMS) <= set(key) else Variant.DUET
    return Board(cards, variant, language=board.language)


class KeyCards(Codebook):
    """A code is a key card, the way it is turned, and a colour."""

    name = "key-cards"

    def __init__(self, path: str | Path | None = None) -> None:
        self._keys = _turned(path)
        self._list = OUR_KEY_CARDS if self._keys == _our_keys() else USERS_KEY_CARDS

    @property
    def digest(self) -> str | None:
        """What tells one user's deck from another. Ours needs none."""
        roles = " ".join(role for key in self._keys for role in key)
        return sha256(roles.encode()).hexdigest()[:8] if self._list == USERS_KEY_CARDS else None

    def encode(
        self, board: Board, team: Role, cards: tuple[str, ...], count: int | None
    ) -> Iterator[Code]:
        code = self._code(board, team)
        if cards[:count] == board.remaining(team):
            spellings = word_list(self._list).spellings(code, len(_TEAMS) * len(self._keys))
            reason = "A code for the key card, the way it is turned and your colour."
            yield Code(cards, spellings, reason)
        # A key card cannot name just some of the team's cards.
        yield from Dictionary().encode(board, team, cards, count)

    def holds(self, word: str) -> bool:
        return word in word_list(OUR_KEY_CARDS) or word in word_list(USERS_KEY_CARDS)

    def decode(self, view: View, word: str, count: int | None) -> tuple[str, ...]:
        if word in word_list(OUR_KEY_CARDS):
            keys, words = _our_keys(), word_list(OUR_KEY_CARDS)
        elif self._list == USERS_KEY_CARDS:
            keys, words = self._keys, word_list(USERS_KEY_CARDS)
        else:
            raise InvalidInputError(
                f"{quoted(word)} is a code for a deck of key cards other than ours. Give the "
                "spymaster's file with --key-cards."
            )
        place, colour = divmod(words.code(word, len(_TEAMS) * len(keys)), len(_TEAMS))
        if len(keys[place]) != len(view.cards):
            raise InvalidInputError(
                f"{quoted(word)} is a code for a key card of {len(keys[place])} places, not "
                f"{len(view.cards)}. Give every word of the table, the covered ones too."
            )
        pairs = zip(view.cards, keys[place], strict=True)
        return tuple(c.word for c, role in pairs if role is _TEAMS[colour] and c.covered is None)

    def _code(self, board: Board, team: Role) -> int:
        for place, key in enumerate(self._keys):
            for colour, agents in enumerate(_TEAMS):
                if _fits(key, agents, board, team):
                    return place * len(_TEAMS) + colour
        raise InvalidInputError(
            "This board's key is not in the deck of key cards, whichever way they are turned. "
            "Deal from that deck, give your own with --key-cards, or use the syllables codebook."
        )


def _fits(key: Key, agents: Role, board: Board, team: Role) -> bool:
    """Whether the board has this key, on which the team's colour is `agents`."""
    if len(key) != len(board.cards):
        return False
    pairs = zip(board.cards, key, strict=True)
    if board.variant is not Variant.DUET:
        return agents is team and all(card.role is role for card, role in pairs)
    # Either player may hold a side, and the partner's finds cover cards of any role.
    return all(c.revealed or role is (agents if c.role is team else c.role) for c, role in pairs)


def _turned(path: str | Path | None) -> tuple[Key, ...]:
    """Every way to lay a card of the deck, in an order that does not depend on the file's."""
    if path is None or path == BUILT_IN:
        return _our_keys()
    return tuple(sorted({turned for key in read_key_cards(path) for turned in rotations(key)}))


@cache
def _our_keys() -> tuple[Key, ...]:
    return _turned(data_path("codebook", f"key_cards.v{VERSION}.txt"))
