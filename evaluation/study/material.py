"""Entries are what people wrote or imported. Items are what is made of them, frozen for judging."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from codenames.board import Board
from codenames.card import Role
from codenames.clue import Clue, Number, Turn, parse_history
from codenames.game import Game
from codenames.versions import stored_row
from evaluation.study.design import HUMAN


@dataclass(frozen=True)
class AimedClue(Clue):
    """A clue and the cards that it was meant for, if those are known."""

    targets: tuple[str, ...] = ()

    @classmethod
    def from_list(cls, word: str, number: Number, targets: list[str]) -> "AimedClue":
        return cls(word, number, tuple(targets))

    def to_list(self) -> list[Any]:
        return [self.word, self.number, list(self.targets)]


@dataclass(frozen=True)
class ClueEntry:
    """One clue, with all that its giver saw. It has no clue while a writer is still thinking."""

    #: Turns of one game share it. A judge sees each board once.
    board: str
    position: Board
    team: Role
    clue: AimedClue | None = None
    giver: str = HUMAN
    history: tuple[Turn, ...] = ()

    @property
    def is_done(self) -> bool:
        return self.clue is not None

    def to_dict(self) -> dict[str, Any]:
        return {
            "board": self.board,
            "position": self.position.to_line(),
            "team": self.team.value,
            "clue": self.clue and self.clue.to_list(),
            "giver": self.giver,
            "history": [turn.to_dict() for turn in self.history],
        }


@dataclass(frozen=True)
class GameEntry:
    """A game in which a person gives the clues for `team`, and `generator` those for the other."""

    board: str
    game: Game
    team: Role
    generator: str
    signature: str

    @property
    def position(self) -> Board:
        return self.game.board

    @property
    def is_done(self) -> bool:
        return self.game.is_over

    def to_item(self) -> "Item":
        """The game as a trial of the generator against the person."""
        return Item(
            board=self.board,
            sources=(self.generator, HUMAN),
            signatures=(self.signature, HUMAN),
            position=self.game.initial[0],
            team=self.team.opponent,
            turns=self.game.history,
        )

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "game": self.game.to_dict()}


Entry = ClueEntry | GameEntry


@stored_row("clue or game")
def read_entry(data: Mapping[str, Any], *, imported: bool = False) -> Entry:
    """The clue or game that `to_dict` stored. An imported clue's cards are in a file's order."""
    board, team = data["board"], Role(data["team"])
    if "game" in data:
        game = Game.from_dict(data["game"])
        return GameEntry(board, game, team, data["generator"], data["signature"])
    clue = data["clue"] and AimedClue.from_list(*data["clue"])
    history = parse_history(data["history"], None)
    position = replace(Board.from_line(data["position"]), has_positions=not imported)
    return ClueEntry(board, position, team, clue, data["giver"], history)


def boards_before(board: Board, turns: Sequence[Turn]) -> Iterator[Board]:
    """The board as it stood before each of a game's turns, and then after the last."""
    yield board
    for turn in turns:
        for word in turn.guesses:
            board = board.reveal(word)
        yield board


class Kind(StrEnum):
    TRIAL = "trial"
    PRACTICE = "practice"
    CHECK = "attention check"


@dataclass(frozen=True, kw_only=True)
class Item:
    """What one trial shows, and where it came from. Only a `Screen` made of it goes to a judge."""

    board: str
    #: The arm under test and then, in a pair or a game, its rival.
    sources: tuple[str, ...]
    signatures: tuple[str, ...]
    position: Board
    #: The team that the clues are for. In a game it is the first source's team.
    team: Role
    #: One for each source, unless this is a game.
    clues: tuple[AimedClue, ...] = ()
    turns: tuple[Turn, ...] = ()
    kind: Kind = Kind.TRIAL

    @property
    def starts(self) -> bool:
        """Whether this is a game in which the first source gives the first clue."""
        return bool(self.turns) and self.turns[0].team is self.team

    def playing(self, team: Role) -> "Item":
        """The same item, with the colours swapped if that gives the first source this team."""
        if team is self.team:
            return self
        swap = {Role.BLUE: Role.RED, Role.RED: Role.BLUE}
        cards = tuple(replace(c, role=swap.get(c.role, c.role)) for c in self.position.cards)
        turns = tuple(replace(turn, team=turn.team and swap[turn.team]) for turn in self.turns)
        return replace(self, position=replace(self.position, cards=cards), team=team, turns=turns)

    def to_dict(self) -> dict[str, Any]:
        return {
            **vars(self),
            "position": self.position.to_line(),
            "clues": [clue.to_list() for clue in self.clues],
            "turns": [turn.to_dict() for turn in self.turns],
        }

    @classmethod
    @stored_row("item")
    def from_dict(cls, data: Mapping[str, Any]) -> "Item":
        return cls(
            board=data["board"],
            sources=tuple(data["sources"]),
            signatures=tuple(data["signatures"]),
            position=Board.from_line(data["position"]),
            team=Role(data["team"]),
            clues=tuple(AimedClue.from_list(*clue) for clue in data["clues"]),
            turns=parse_history(data["turns"], None),
            kind=Kind(data["kind"]),
        )
