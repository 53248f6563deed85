"""Whether the rules allow a clue. `docs/legality.md` states the rules with examples."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from codenames.board import Board, View
from codenames.card import MAX_WORD_LENGTH, check_word, split_stand_in, word_list
from codenames.clue import Clue
from codenames.errors import InvalidInputError
from codenames.language import load_language
from codenames.lexicon.families import CACHED_WORDS, Families, same_family
from codenames.text import quoted

__all__ = ["Verdict", "check_clue", "same_family"]

# A piece this short does not make a hyphenated word two words: x-ray, yo-yo, sci-fi.
_LONGEST_PARTICLE = 2
# Room for the boards of many games played at once.
_CACHED_BOARDS = 256


@dataclass(frozen=True)
class Verdict:
    """Whether a clue is legal, and why, in a sentence for the players."""

    legal: bool
    reason: str
    #: The visible card that forbids the clue, if one does.
    card: str | None = None


_LEGAL = Verdict(True, "It is one word, and no form or part of a visible card.")
_LEGAL_NAME = Verdict(
    True, "The house rule allows a two-word name, and it holds no form or part of a visible card."
)


def check_clue(
    clue: str | Clue,
    visible: Board | View | Iterable[str],
    *,
    two_word_names: bool = False,
    language: str | None = None,
) -> Verdict:
    """Judge a clue against the words that still show. A covered card forbids nothing.

    `two_word_names` is the house rule that allows "New York". The players judge what is a name.
    `language` is by default the board's, and English for a list of words.

    >>> verdict = check_clue("seals", ["seal", "ham"])
    >>> verdict.legal, verdict.card
    (False, 'seal')
    """
    clue = clue.word if isinstance(clue, Clue) else clue
    if not isinstance(clue, str):
        raise InvalidInputError(f"A clue must be text, not {quoted(clue)}.")
    if isinstance(visible, Board | View):
        language, visible = language or visible.language, visible.visible
    cards, families = word_list(visible, "Cards"), load_language(language).families
    if len(clue) > MAX_WORD_LENGTH:
        return Verdict(False, f"A clue has at most {MAX_WORD_LENGTH} characters.")
    count = _count_words(clue, families)
    if not "".join(clue.split()).isprintable():
        return Verdict(False, f"{quoted(clue)} holds a control character. Retype it.")
    if count == 0:
        return Verdict(False, "A clue needs a word, and this has no letter or digit.")
    if count > (2 if two_word_names else 1):
        allowed = "one word or a two-word name" if two_word_names else "one word"
        reason = f"A clue is {allowed}, and {quoted(clue.strip())} counts as {count} words."
        return Verdict(False, reason)

    forbidden = _forbidden(cards, families)
    for piece in _pieces(clue, families):
        if card := forbidden.get(piece):
            return Verdict(False, _explain(clue, card, piece, families), card)
    return _LEGAL if count == 1 else _LEGAL_NAME


@lru_cache(CACHED_WORDS)
def _count_words(clue: str, families: Families) -> int:
    """The rulebook counts a hyphenated compound, such as mother-in-law, as several words."""
    words = families.tokens(clue)
    if len(words) < 2 or len(clue.split()) > 1:
        return len(words)
    if families.is_one_word(clue):
        return 1
    lengths = [len(word) for word in words]
    initials = max(lengths) == 1
    return 1 if initials or (len(words) == 2 and min(lengths) <= _LONGEST_PARTICLE) else len(words)


@lru_cache(CACHED_WORDS)
def _pieces(phrase: str, families: Families) -> tuple[str, ...]:
    """Everything that a word or phrase is made of, the whole first."""
    # A phrase gives its joints, so none is guessed from its closed spelling.
    found = (piece for word in families.tokens(phrase) for piece in families.pieces(word))
    telling = (piece for piece in found if len(piece) > 1 and piece not in families.linking_words)
    return (families.key(phrase), *telling)


@lru_cache(_CACHED_BOARDS)
def _forbidden(cards: tuple[str, ...], families: Families) -> Mapping[str, str]:
    """What the cards forbid, each with the card to name: best the one that it spells."""
    words = [split_stand_in(check_word(card))[0] for card in reversed(cards)]
    forbidden = {
        piece: word
        for word in words
        for piece in (*_pieces(word, families), *families.tokens(word))
    }
    return forbidden | {families.key(word): word for word in words}


def _explain(clue: str, card: str, shared: str, families: Families) -> str:
    said, shown = quoted(clue.strip()), card.upper()
    if families.key(clue) == families.key(card):
        return f"{said} is the visible card {shown}."
    if families.same_family(clue, card):
        return f"{said} is a form of the visible card {shown}."
    if shared == families.key(clue):
        return f"{said} is a part of the visible card {shown}."
    if shared in families.roots(clue):
        return f"{said} is a form of {shared!r}, a part of the visible card {shown}."
    if shared in families.roots(card):
        return f"{said} is a compound built on the visible card {shown}."
    return f"{said} is a compound built on {shared!r}, a part of the visible card {shown}."
