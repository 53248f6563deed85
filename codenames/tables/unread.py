"""The cards on a table that its machines cannot read, or read only word by word."""

from collections.abc import Iterable
from typing import NamedTuple

from codenames import registry
from codenames.board import View
from codenames.card import Face


class UnreadCards(NamedTuple):
    unknown: list[Face]
    in_parts: list[Face]


def unread_cards(view: View, generators: Iterable[str]) -> UnreadCards:
    """The open cards that any generator of these names has trouble with."""
    readers = [registry.generators.shared(name).in_language(view.language) for name in generators]
    phrases = [card for card in view.open_cards if not card.stand_in]
    return UnreadCards(
        [card for card in view.open_cards if not all(r.can_read(card.meaning) for r in readers)],
        [card for card in phrases if any(r.reads_in_parts(card.word) for r in readers)],
    )
