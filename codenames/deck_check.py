"""Which cards of a deck the machine cannot read, or reads only word by word."""

from collections.abc import Iterable
from dataclasses import dataclass

from codenames.card import Face
from codenames.deal import deck_language
from codenames.language import load_language


@dataclass(frozen=True)
class DeckCheck:
    """A deck's size, and the cards that would be better for a stand-in."""

    cards: int
    unknown: tuple[str, ...]
    in_parts: tuple[str, ...]

    @property
    def summary(self) -> str:
        """How much of the deck is known, as a sentence."""
        return f"The machine knows {self.cards - len(self.unknown):,} of {self.cards:,} cards."

    @property
    def findings(self) -> dict[str, tuple[str, ...]]:
        """The cards of each kind that has any, under a heading."""
        kinds = {"Unknown": self.unknown, "Read word by word": self.in_parts}
        return {f"{kind} ({len(cards):,})": cards for kind, cards in kinds.items() if cards}


ADVICE = "Give such a card a stand-in in the deck's file, as in: hagrid = giant, gamekeeper, beard"


def check_deck(deck: Iterable[str], language: str | None = None) -> DeckCheck:
    """Look up every card of a deck. One with a stand-in is judged by that.

    >>> check_deck(["seal", "zzqx", "qqzv = giant, beard", "purple walrus"])
    DeckCheck(cards=4, unknown=('zzqx',), in_parts=('purple walrus',))
    """
    lexicon = load_language(deck_language(deck, language)).lexicon
    faces = [Face.parse(card) for card in deck]
    return DeckCheck(
        len(faces),
        tuple(face.word for face in faces if not lexicon.resolve(face.meaning)),
        tuple(face.word for face in faces if not face.stand_in and lexicon.in_parts(face.word)),
    )
