"""Clues that tie a stigma to a people, as EBOLA does for AFRICA. No generator offers one."""

from collections.abc import Iterator
from functools import cache, lru_cache

from codenames.board import MAX_CARDS, Board
from codenames.card import Card, Role
from codenames.clue import Suggestion
from codenames.datafiles import data_path
from codenames.lexicon import load_lexicon
from codenames.lexicon.families import CACHED_WORDS, base_forms
from codenames.lexicon.words import Floats
from codenames.text import fold, tokens

# From this cosine in the lexicon, a card comes to mind even when others fit the clue better.
# Unrelated words lie near 0, and AIDS is at 0.14 from AFRICA.
_PLAINLY_NEAR = 0.1


def aims_to_hurt(suggestion: Suggestion, board: Board, team: Role) -> bool:
    """Say whether the clue is a stigma that points at a people, or a people at a stigma.

    It points at its targets, and at any other card of the team that it would draw. A clue for 0
    points at the other cards.
    """
    word = suggestion.word
    if not (is_stigma(word) or names_a_people(word)):
        return False
    warning = suggestion.number == 0
    hurt = {
        card
        for card in board.open_cards
        if (warning or card.role is team)
        and (is_hurtful(word, card.word) or is_hurtful(word, card.meaning))
    }
    if not hurt:
        return False
    targets = set(map(fold, suggestion.targets))
    if any(fold(card.word) in targets for card in hurt):
        return True
    return not hurt.isdisjoint(_drawn(suggestion, board))


def is_hurtful(clue: str, card: str) -> bool:
    """Say whether one word is a stigma and the other names a people, either way round.

    >>> is_hurtful("cartels", "Mexico"), is_hurtful("cartels", "thief")
    (True, False)
    """
    return (is_stigma(clue) and names_a_people(card)) or (names_a_people(clue) and is_stigma(card))


@lru_cache(CACHED_WORDS)
def is_stigma(phrase: str) -> bool:
    """Say whether it speaks of disease, crime, slavery, extremism, drugs, poverty or the like."""
    return _is_on("stigmas.txt", phrase)


@lru_cache(CACHED_WORDS)
def names_a_people(phrase: str) -> bool:
    """Say whether it names a people or a religion, or a place or a figure that stands for one."""
    return _is_on("peoples.txt", phrase)


def _drawn(suggestion: Suggestion, board: Board) -> Iterator[Card]:
    """The cards plainly near the clue or among its nearest, and those that cannot be judged."""
    clue = _vector(suggestion.word)
    cosines = {}
    for card in board.open_cards:
        if clue is None or (vector := _vector(card.meaning)) is None:
            yield card
        else:
            cosines[card] = float(clue @ vector)
    picks = suggestion.number if isinstance(suggestion.number, int) else len(suggestion.targets)
    yield from sorted(cosines, key=lambda card: -cosines[card])[: max(picks, 1)]
    yield from (card for card, cosine in cosines.items() if cosine >= _PLAINLY_NEAR)


@lru_cache(MAX_CARDS)
def _vector(word: str) -> Floats | None:
    return load_lexicon().vector(word)


def _is_on(name: str, phrase: str) -> bool:
    """Whether the list has any run of the phrase's words, in any inflection."""
    words = tokens(phrase)
    runs = (
        "".join(words[start : end + 1]) for end in range(len(words)) for start in range(end + 1)
    )
    return any(not _listed(name).isdisjoint((run, *base_forms(run))) for run in runs)


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(data_path("families", name).read_text("utf-8").split())
