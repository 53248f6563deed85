"""Clues that tie a stigma to a people, as EBOLA does for AFRICA. No generator offers one."""

from collections.abc import Iterator
from functools import lru_cache

from codenames.board import MAX_CARDS, Board
from codenames.card import Card, Role
from codenames.clue import Suggestion
from codenames.language import ENGLISH, load_language
from codenames.lexicon.families import CACHED_WORDS
from codenames.lexicon.words import Floats
from codenames.text import fold

# From this cosine in the lexicon, a card comes to mind even when others fit the clue better.
# Unrelated words lie near 0, and AIDS is at 0.14 from AFRICA.
_PLAINLY_NEAR = 0.1


def aims_to_hurt(suggestion: Suggestion, board: Board, team: Role) -> bool:
    """Say whether the clue is a stigma that points at a people, or a people at a stigma.

    It points at its targets, and at any other card of the team that it would draw. A clue for 0
    points at the other cards.
    """
    word, language = suggestion.word, board.language
    if not (is_stigma(word, language) or names_a_people(word, language)):
        return False
    warning = suggestion.number == 0
    hurt = {
        card
        for card in board.open_cards
        if (warning or card.role is team)
        and any(is_hurtful(word, read, language) for read in (card.word, card.meaning))
    }
    if not hurt:
        return False
    targets = set(map(fold, suggestion.targets))
    if any(fold(card.word) in targets for card in hurt):
        return True
    return not hurt.isdisjoint(_drawn(suggestion, board))


def is_hurtful(clue: str, card: str, language: str = ENGLISH) -> bool:
    """Say whether one word is a stigma and the other names a people, either way round.

    >>> is_hurtful("cartels", "Mexico"), is_hurtful("cartels", "thief")
    (True, False)
    """
    pairs = ((clue, card), (card, clue))
    return any(is_stigma(one, language) and names_a_people(other, language) for one, other in pairs)


@lru_cache(CACHED_WORDS)
def is_stigma(phrase: str, language: str = ENGLISH) -> bool:
    """Say whether it speaks of disease, crime, slavery, extremism, drugs, poverty or the like."""
    return _is_on("stigmas", phrase, language)


@lru_cache(CACHED_WORDS)
def names_a_people(phrase: str, language: str = ENGLISH) -> bool:
    """Say whether it names a people or a religion, or a place or a figure that stands for one."""
    return _is_on("peoples", phrase, language)


def _drawn(suggestion: Suggestion, board: Board) -> Iterator[Card]:
    """The cards plainly near the clue or among its nearest, and those that cannot be judged."""
    clue = _vector(suggestion.word, board.language)
    cosines = {}
    for card in board.open_cards:
        if clue is None or (vector := _vector(card.meaning, board.language)) is None:
            yield card
        else:
            cosines[card] = float(clue @ vector)
    picks = suggestion.number if isinstance(suggestion.number, int) else len(suggestion.targets)
    yield from sorted(cosines, key=lambda card: -cosines[card])[: max(picks, 1)]
    yield from (card for card, cosine in cosines.items() if cosine >= _PLAINLY_NEAR)


@lru_cache(MAX_CARDS)
def _vector(word: str, language: str) -> Floats | None:
    return load_language(language).lexicon.vector(word)


def _is_on(name: str, phrase: str, code: str) -> bool:
    """Whether the list has any run of the phrase's words, in any inflection."""
    language = load_language(code)
    words, listed = language.families.tokens(phrase), language.word_list(name)
    runs = (
        "".join(words[start : end + 1]) for end in range(len(words)) for start in range(end + 1)
    )
    return any(not listed.isdisjoint((run, *language.families.base_forms(run))) for run in runs)
