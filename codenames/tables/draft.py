"""A board on its way in: words to check, and a key to tap in."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from codenames.association.model import load_model
from codenames.board import STANDARD_SIZE, Board
from codenames.card import Card, Face, Role, Variant
from codenames.errors import InvalidInputError
from codenames.formats import parse_board
from codenames.language import load_language
from codenames.tables.table import CoverMove, GiveMove, Table, TableMove
from codenames.text import counted

# Boards of 4 by 5 and 5 by 6 are played on purpose. A size between them is a slip, or is 25.
_NEAR_STANDARD = range(21, 30)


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
    #: The places of the red cards that Duet has no use for, which a change back restores.
    set_aside: tuple[int, ...] = ()

    @classmethod
    def from_text(cls, text: str, language: str | None = None) -> "Draft":
        """Read a board in any form that the command line reads, with or without its key."""
        return cls(parse_board(text, default_role=Role.NEUTRAL, language=language))

    @classmethod
    def from_photo(cls, words: Sequence[str | None], doubtful: Sequence[int]) -> "Draft":
        """A draft of the words read in each place. One that was not read is left blank."""
        unread = [place for place, word in enumerate(words) if word is None]
        cards = (Card(word or _blank(place), Role.NEUTRAL) for place, word in enumerate(words))
        return cls(Board(tuple(cards)), tuple(sorted({*unread, *doubtful})))

    @classmethod
    def of(cls, table: Table) -> "Draft":
        """A draft that corrects a game in progress, and keeps its moves."""
        return cls(table.initial, moves=table.moves)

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
        return replace(
            self,
            board=replace(self.board, cards=tuple(turned)),
            unsure_roles=tuple(sorted(map(order.index, self.unsure_roles))),
            set_aside=tuple(sorted(map(order.index, self.set_aside))),
        )

    def with_variant(self, variant: Variant) -> "Draft":
        """Change the variant. Duet has one colour, so a second team's cards are set aside."""
        board = self.board
        if variant is board.variant:
            return self
        roles, aside = [card.role for card in board.cards], []
        for place, role in enumerate(roles):
            if variant is Variant.DUET and role in board.teams[1:]:
                roles[place] = Role.NEUTRAL
                aside.append(place)
            elif role is Role.NEUTRAL and place in self.set_aside:
                roles[place] = Role.RED
        cards = tuple(
            replace(card, role=role, marked=False)
            for card, role in zip(board.cards, roles, strict=True)
        )
        changed = replace(board, cards=cards, variant=variant, turns_left=None)
        return replace(self, board=changed, set_aside=tuple(aside))

    def with_language(self, language: str) -> "Draft":
        """Read the cards in another language."""
        return replace(self, board=replace(self.board, language=language))

    def with_turns(self, turns: int) -> "Draft":
        """Duet: set how many turns the game starts with."""
        return replace(self, board=replace(self.board, turns_left=turns))

    def written(self, place: int) -> str:
        """The card in this place, as `reword` takes it."""
        card = self.board.cards[place]
        return "" if self.is_blank(place) else "=".join(filter(None, (card.word, card.stand_in)))

    def reword(self, place: int, text: str) -> "Draft":
        """Correct a card. "hagrid=giant" gives it a stand-in, and "seal, ham" makes two of it."""
        parts = [text] if "=" in text else re.split(r",(?!\d)", text)
        first, *others = [Face.parse(part.strip()) for part in parts if part.strip()] or [Face("")]
        card = replace(self.board.cards[place], word=first.word, stand_in=first.stand_in)
        added = (Card(face.word, Role.NEUTRAL) for face in others)
        return self._spliced(place, place + 1, [card, *added]).confirm(place)

    def confirm(self, place: int) -> "Draft":
        """Note that a doubtful word is right."""
        return replace(self, unsure=tuple(p for p in self.unsure if p != place))

    def insert(self, place: int) -> "Draft":
        """Add a blank bystander in this place. The later cards move along."""
        return self._spliced(place, place, [Card(_blank(place), Role.NEUTRAL)])

    def remove(self, place: int) -> "Draft":
        """Take a card away, with any pick of it."""
        return self._spliced(place, place + 1, [])

    def unknown(self) -> list[int]:
        """The places of the cards in play that are blank, or that the model cannot read."""
        model = load_model().in_language(self.board.language)
        return [
            place
            for place, card in enumerate(self.board.cards)
            if self.is_blank(place) or (card.is_open and not model.knows(card.meaning))
        ]

    def in_parts(self) -> list[int]:
        """The places of the phrases in play that the model reads only word by word."""
        lexicon = load_language(self.board.language).lexicon
        return [
            place
            for place, card in enumerate(self.board.cards)
            if card.is_open and not card.stand_in and lexicon.in_parts(card.word)
        ]

    def size_warning(self) -> str | None:
        """Say so if the board is a few cards off the standard size."""
        size = len(self.board.cards)
        if size == STANDARD_SIZE or size not in _NEAR_STANDARD:
            return None
        fix = "Add any that is missing, or look for a missed comma."
        if size > STANDARD_SIZE:
            fix = "Remove any that is not on the table."
        return f"This board has {counted(size, 'card')}, not {STANDARD_SIZE}. {fix}"

    def warnings(self) -> list[str]:
        """What looks wrong with a board of about the standard size. It can be played even so."""
        near = len(self.board.cards) in _NEAR_STANDARD
        found = (self.size_warning(), missing_assassin(self.board) or self.board.key_warning())
        return [warning for warning in found if warning and near]

    def settled(self) -> "Draft | Table":
        """The table if there is nothing to add, fix or check, and otherwise this draft."""
        if self.unsure or self.unsure_roles or self.warnings() or not self.board.teams:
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

    def _spliced(self, start: int, stop: int, new: Sequence[Card]) -> "Draft":
        """Put cards in the place of a run of others. What names a place follows its card."""
        old = self.board.cards
        shift = len(new) - (stop - start)
        moved = {place: place for place in range(min(stop, start + len(new)))}
        moved |= {place: place + shift for place in range(stop, len(old))}
        cards = [*old[:start], *new, *old[stop:]]
        for before, after in moved.items():
            if self.is_blank(before) and cards[after].word == old[before].word:
                cards[after] = replace(cards[after], word=_blank(after))
        return Draft(
            replace(self.board, cards=tuple(cards)),
            _follow(self.unsure, moved),
            tuple(
                _renumbered(move, moved)
                for move in self.moves
                if not isinstance(move, CoverMove) or move.place in moved
            ),
            _follow(self.unsure_roles, moved),
            _follow(self.set_aside, moved),
        )


def missing_assassin(board: Board) -> str | None:
    """Say so if a key has no assassin, which makes every clue seem safe."""
    if any(card.role is Role.ASSASSIN for card in board.cards):
        return None
    return "This key has no assassin, so no clue is checked against one."


def _follow(places: Iterable[int], moved: Mapping[int, int]) -> tuple[int, ...]:
    return tuple(moved[place] for place in places if place in moved)


def _renumbered(move: TableMove, moved: Mapping[int, int]) -> TableMove:
    if isinstance(move, CoverMove):
        return move._replace(place=moved[move.place])
    if isinstance(move, GiveMove):
        return move._replace(targets=_follow(move.targets, moved))
    return move


def _blank(place: int) -> str:
    return f"?{place + 1}"
