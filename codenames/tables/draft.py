"""A board on its way in: words to check, and a key to tap in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from codenames.association.model import load_model
from codenames.board import STANDARD_SIZE, Board
from codenames.card import Card, Face, Role, Variant
from codenames.errors import InvalidInputError
from codenames.formats import parse_board
from codenames.tables.table import Table, TableMove


@dataclass(frozen=True)
class Draft:
    """A board being entered or corrected. A card with no role yet is a bystander."""

    board: Board
    #: The places of the cards that a photo left in doubt.
    unsure: tuple[int, ...] = ()
    #: The moves so far, when a game in progress is being corrected.
    moves: tuple[TableMove, ...] = ()
    #: The places whose roles a photo of the key left in doubt.
    unsure_roles: tuple[int, ...] = ()

    @classmethod
    def from_text(cls, text: str) -> "Draft":
        """Read a board in any form that the command line reads, with or without its key."""
        return cls(parse_board(text, default_role=Role.NEUTRAL))

    @classmethod
    def from_photo(cls, words: Sequence[str | None], doubtful: Sequence[int]) -> "Draft":
        """A draft of the words read in each place. One that was not read is left blank."""
        unread = [place for place, word in enumerate(words) if word is None]
        cards = (Card(word or _blank(place), Role.NEUTRAL) for place, word in enumerate(words))
        return cls(Board(tuple(cards)), tuple(sorted({*unread, *doubtful})))

    def is_blank(self, place: int) -> bool:
        """Whether the card in this place still has no word."""
        return self.board.cards[place].word == _blank(place)

    def paint(self, word: str, role: Role) -> "Draft":
        """Give a card this role, or take the role away if it has it."""
        card = self.board.card(word)
        painted = replace(card, role=Role.NEUTRAL if card.role is role else role, marked=False)
        unsure = tuple(p for p in self.unsure_roles if self.board.cards[p] != card)
        return replace(self, board=self.board.with_card(word, painted), unsure_roles=unsure)

    def rotate_key(self) -> "Draft":
        """Turn the key a quarter clockwise under the words, or by half if it is not square."""
        cards = self.board.cards
        side = math.isqrt(len(cards))
        if side * side == len(cards) <= STANDARD_SIZE:
            order = [(side - 1 - col) * side + row for row in range(side) for col in range(side)]
        else:
            order = list(reversed(range(len(cards))))
        turned = (
            replace(card, role=cards[source].role, marked=False)
            for card, source in zip(cards, order, strict=True)
        )
        unsure = tuple(sorted(map(order.index, self.unsure_roles)))
        return replace(self, board=replace(self.board, cards=tuple(turned)), unsure_roles=unsure)

    def with_variant(self, variant: Variant) -> "Draft":
        """Change the variant. Duet has one colour, so a second team's cards become bystanders."""
        dropped = self.board.teams[1:] if variant is Variant.DUET else ()
        cards = tuple(
            replace(card, role=Role.NEUTRAL if card.role in dropped else card.role, marked=False)
            for card in self.board.cards
        )
        return replace(self, board=Board(cards, variant, has_positions=self.board.has_positions))

    def reword(self, place: int, text: str) -> "Draft":
        """Correct or confirm a card's word. "hagrid=giant" gives it a stand-in."""
        face, card = Face.parse(text.strip()), self.board.cards[place]
        board = self.board.with_card(
            card.word, replace(card, word=face.word, stand_in=face.stand_in)
        )
        return replace(self, board=board, unsure=tuple(p for p in self.unsure if p != place))

    def unknown(self) -> list[int]:
        """The places of the cards in play that are blank, or that the model cannot read."""
        model = load_model()
        return [
            place
            for place, card in enumerate(self.board.cards)
            if self.is_blank(place) or (card.is_open and not model.knows(card.meaning))
        ]

    def settled(self) -> "Draft | Table":
        """The table if there is nothing to add, fix or check, and otherwise this draft."""
        doubts = self.unsure or self.unsure_roles
        if doubts or self.board.key_warning() or not self.board.teams:
            return self
        return self.start()

    def start(self) -> Table:
        """The table, with the moves so far played again. A blank card is refused."""
        if blank := list(filter(self.is_blank, range(len(self.board.cards)))):
            places = ", ".join(str(place + 1) for place in blank)
            raise InvalidInputError(
                f"Fix the word on card {places} first: it could be the assassin."
            )
        return Table.start(self.board).replay(self.moves)


def _blank(place: int) -> str:
    return f"?{place + 1}"
