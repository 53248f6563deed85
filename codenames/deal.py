"""Seeded dealing."""

import random
from collections.abc import Iterable

from codenames.board import MAX_CARDS, STANDARD_SIZE, Board
from codenames.card import Card, Role, Variant, check_word, split_stand_in
from codenames.errors import InvalidInputError
from codenames.language import ENGLISH, load_language
from codenames.text import card_key, quoted

MIN_CARDS = 4

_AGENT, _BYSTANDER, _ASSASSIN = "agent", "bystander", "assassin"
# How many cards have each pair of roles on the two sides of a Duet key.
_DUET_KEY = {
    (_AGENT, _AGENT): 3,
    (_AGENT, _BYSTANDER): 5,
    (_AGENT, _ASSASSIN): 1,
    (_BYSTANDER, _AGENT): 5,
    (_BYSTANDER, _BYSTANDER): 7,
    (_BYSTANDER, _ASSASSIN): 1,
    (_ASSASSIN, _AGENT): 1,
    (_ASSASSIN, _BYSTANDER): 1,
    (_ASSASSIN, _ASSASSIN): 1,
}


class Deck(list[str]):
    """Words to deal from, with the code of their language if it was stated."""

    def __init__(self, words: Iterable[str] = (), language: str | None = None) -> None:
        super().__init__(words)
        self.language = language


def deck_language(deck: Iterable[str] | None, language: str | None = None) -> str:
    """Return the code of the language that is asked for, or else the deck's own, or English."""
    own = deck.language if isinstance(deck, Deck) else None
    return load_language(own if language is None else language).code


def default_deck(language: str = ENGLISH) -> tuple[str, ...]:
    """Return the words of the deck that comes with the package."""
    return load_language(language).deck


def deal(
    deck: Iterable[str] | None = None,
    *,
    seed: int | None = None,
    variant: str = "classic",
    size: int = STANDARD_SIZE,
    first: str | None = None,
    language: str | None = None,
) -> Board:
    """Deal a board. One seed always gives one board. For Duet it is the blue player's side.

    `first` is the team that starts and has the extra card. By default the seed decides.
    `language` is by default the one that the deck's file states, or English.

    >>> len(deal(seed=7, first="red").remaining("red"))
    9
    """
    return deal_sides(deck, seed=seed, variant=variant, size=size, first=first, language=language)[
        0
    ]


def deal_sides(
    deck: Iterable[str] | None = None,
    *,
    seed: int | None = None,
    variant: str = "classic",
    size: int = STANDARD_SIZE,
    first: str | None = None,
    language: str | None = None,
) -> tuple[Board, ...]:
    """Deal as `deal` does, and return the board alone, or for Duet both sides of the key."""
    kind, language = Variant.parse(variant), deck_language(deck, language)
    if kind is Variant.DUET:
        if size != STANDARD_SIZE:
            raise InvalidInputError(f"A Duet key has {STANDARD_SIZE} cards, not {quoted(size)}.")
        return deal_duet(deck, seed=seed, language=language)
    if type(size) is not int or not MIN_CARDS <= size <= MAX_CARDS:
        raise InvalidInputError(f"Deal {MIN_CARDS} to {MAX_CARDS} cards, not {quoted(size)}.")
    rng = random.Random(seed)
    words = _draw(deck, size, rng, language)
    if kind is Variant.SOLO and first and Role.team(first) is Role.RED:
        raise InvalidInputError("Red never moves in a solo game, so it cannot start.")
    drawn = rng.choice((Role.RED, Role.BLUE))
    team = Role.team(first) if first else Role.BLUE if kind is Variant.SOLO else drawn
    # The standard key's share, as far as it leaves room for the extra card and the assassin.
    second = min(round(size * 8 / STANDARD_SIZE), (size - 2) // 2)
    roles = [team] * (second + 1) + [team.opponent] * second + [Role.ASSASSIN]
    roles += [Role.NEUTRAL] * (size - len(roles))
    rng.shuffle(roles)
    return (Board(_cards(words, roles), kind, language=language),)


def deal_duet(
    deck: Iterable[str] | None = None, *, seed: int | None = None, language: str | None = None
) -> tuple[Board, Board]:
    """Deal both sides of a Duet key. The players, and their agents, are called blue and red."""
    rng, language = random.Random(seed), deck_language(deck, language)
    words = _draw(deck, STANDARD_SIZE, rng, language)
    pairs = [pair for pair, count in _DUET_KEY.items() for _ in range(count)]
    rng.shuffle(pairs)
    blue, red = (
        Board(
            _cards(words, [team if name == _AGENT else Role.parse(name) for name in side]),
            Variant.DUET,
            language=language,
        )
        for team, side in zip((Role.BLUE, Role.RED), zip(*pairs, strict=True), strict=True)
    )
    return blue, red


def _draw(deck: Iterable[str] | None, size: int, rng: random.Random, language: str) -> list[str]:
    if isinstance(deck, str):
        raise InvalidInputError("A deck is a list of words. Read a file with read_deck.")
    listed = default_deck(language) if deck is None else map(check_word, deck)
    words = list({card_key(split_stand_in(word)[0]): word for word in listed}.values())
    if len(words) < size:
        raise InvalidInputError(f"The deck has {len(words)} different words. A deal needs {size}.")
    return rng.sample(words, size)


def _cards(words: Iterable[str], roles: Iterable[Role]) -> tuple[Card, ...]:
    pairs = zip(map(split_stand_in, words), roles, strict=True)
    return tuple(Card(word, role, stand_in=stand_in) for (word, stand_in), role in pairs)
