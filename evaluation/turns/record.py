"""A recorded turn: one clue, and what people made of it."""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from codenames.board import Board, View
from codenames.card import Card, Role, Variant
from codenames.errors import InvalidInputError
from codenames.language import ENGLISH
from evaluation.datasets import data_set

HUMAN = "human"
#: The `source` of a turn that is test data.
SYNTHETIC = "synthetic"


@dataclass(frozen=True)
class HumanTurn:
    """One clue and what people made of it. Every card is spelled as in `words`.

    `digest` hashes its repr, so a change to its name or fields changes published signatures.
    """

    source: str
    #: Turns of one game share it, so folds and intervals split on it.
    board: str
    #: The visible cards.
    words: tuple[str, ...]
    #: Each card's role for the giver: own, opponent, neutral or assassin.
    key: Mapping[str, str] | None
    #: "human", or the name of a machine.
    giver: str
    clue: str
    #: None where the source does not record it.
    number: int | None
    #: What the giver meant.
    targets: tuple[str, ...] | None
    #: Each person's picks, in order.
    guesses: tuple[tuple[str, ...], ...]
    gpt4_guess: tuple[str, ...] | None = None
    #: Who gave the clue, where a study must keep people from judging their own.
    author: str | None = None
    language: str = field(default=ENGLISH, repr=False)

    @property
    def ordered(self) -> bool:
        """Whether a guess is in the order of picking."""
        return data_set(self.source).ordered

    @property
    def givers(self) -> int:
        """How many people gave this clue."""
        return max(1, len(self.guesses)) if data_set(self.source).pooled else 1

    @property
    def targets_given(self) -> bool:
        """Whether the game chose the targets, rather than the giver."""
        return data_set(self.source).targets_given

    def to_board(self, own: Iterable[str] | None = None) -> Board:
        """The board with the giver as blue.

        Without a key, blue has the cards in `own`, or else the targets. The rest are neutral.
        """
        ours = set(own or self.targets or ())
        key = self.key or {word: "own" if word in ours else "neutral" for word in self.words}
        cards = tuple(Card(word, Role.parse(key[word])) for word in self.words)
        duet = data_set(self.source).duet and self.key is not None
        return Board(cards, Variant.DUET if duet else Variant.CLASSIC, language=self.language)

    def view(self) -> View:
        """What its guessers saw."""
        return View.of(self.words, self.language)


def sided_key(board: Board, team: Role) -> dict[str, str]:
    """Each open card's role as this team sees it: own, opponent, neutral or assassin."""
    names = {team: "own", team.opponent: "opponent"}
    return {card.word: names.get(card.role, card.role.value) for card in board.open_cards}


def sample_boards(turns: Sequence[HumanTurn], count: int, *, seed: int = 0) -> list[HumanTurn]:
    """The turns of at most this many boards from each source."""
    if count < 1:
        raise InvalidInputError(f"Keep 1 or more boards from each source, not {count}.")
    boards = sorted({(turn.source, turn.board) for turn in turns})
    kept = set()
    for _, group in groupby(boards, key=lambda board: board[0]):
        listed = list(group)
        kept.update(random.Random(seed).sample(listed, min(count, len(listed))))
    return [turn for turn in turns if (turn.source, turn.board) in kept]


def digest(turns: Iterable[HumanTurn]) -> str:
    """A short hash of these turns, which names the data in a signature."""
    # English turns keep the digests that were published before there were other languages.
    named = [turn if turn.language == ENGLISH else (turn, turn.language) for turn in turns]
    return hashlib.sha256(repr(named).encode()).hexdigest()[:8]
