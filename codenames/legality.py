"""Whether the rules allow a clue."""

from collections.abc import Iterable
from dataclasses import dataclass

from codenames.text import fold, tokens


@dataclass(frozen=True)
class Verdict:
    legal: bool
    reason: str
    #: The visible card that forbids the clue, if one does.
    card: str | None = None


def check_clue(clue: str, visible: Iterable[str], *, two_word_names: bool = False) -> Verdict:
    """Judge a clue against the words that still show."""
    if len(clue.split()) != 1 + (two_word_names and len(clue.split()) == 2):
        return Verdict(False, "A clue is one word.")
    for card in visible:
        if any(same_family(clue, part) for part in (card, *tokens(card))):
            return Verdict(False, f"{clue} is a form of {card}.", card)
    return Verdict(True, "It is one word, and no form or part of a visible card.")


def same_family(first: str, second: str) -> bool:
    """Whether two words are forms of one another."""
    return fold(first).rstrip("s") == fold(second).rstrip("s")
