"""What the three codebooks share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from codenames.board import Board, View
from codenames.card import Role
from codenames.codebook.ranking import Positions


@dataclass(frozen=True)
class Code:
    """Some cards, and the words that each mean just those cards."""

    cards: tuple[str, ...]
    spellings: Iterable[str]
    reason: str


class Codebook(ABC):
    name: str

    @abstractmethod
    def encode(
        self, board: Board, team: Role, cards: tuple[str, ...], count: int | None
    ) -> Iterable[Code]:
        """Codes for `count` of the cards, or else for as many as it can name, the best first."""

    @abstractmethod
    def holds(self, word: str) -> bool:
        """Whether the folded word is one of this codebook's."""

    @abstractmethod
    def decode(self, view: View, word: str, count: int | None) -> tuple[str, ...]:
        """The cards that a word of this codebook names. `count` is the clue's number, if known."""


def positions_of(cards: Iterable[str], board: Board) -> Positions:
    """Covered cards are not counted, so the words that show are all that a reader needs."""
    return tuple(sorted(map(board.visible.index, cards)))


def describe(positions: Positions, cards: int) -> str:
    listed = ", ".join(str(position + 1) for position in positions)
    places = "places" if len(positions) > 1 else "place"
    return f"A code for {places} {listed} of the {cards} words that show."
