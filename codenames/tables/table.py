"""A game on a real table, as one spymaster follows it.

`Game` referees: it needs every clue, and both sides of a Duet key. A `Table` is only told which
cards were picked, and in Duet it holds one side. It is immutable, like a game.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from codenames.board import Board
from codenames.card import Card, Role, Variant, check_word
from codenames.clue import Suggestion, Turn
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.game import Ending
from codenames.text import quoted

DUET_AGENTS = 15

#: Moves name a card by its place, so that they outlast a correction of its word.
Move = tuple[Any, ...]


@dataclass(frozen=True)
class Table:
    """Start one with `Table.start`. In Duet, the team with no card on the key is the partner."""

    initial: Board
    board: Board
    #: Whose clue it is.
    team: Role
    moves: tuple[Move, ...] = ()
    #: The finished turns whose clues are known.
    history: tuple[Turn, ...] = ()
    #: This turn's clue, if it is known, and the cards picked so far.
    clue: Suggestion | None = None
    picked: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    #: Duet: the cards that turned out to be bystanders on the partner's side.
    missed: tuple[str, ...] = ()
    ending: Ending | None = None
    #: None until the end, and when a solo or Duet game is lost.
    winner: Role | None = None

    @classmethod
    def start(cls, board: Board) -> "Table":
        if not board.teams:
            raise InvalidInputError("The key has no team's cards yet. Tap them in.")
        if any(card.revealed and card.role is Role.ASSASSIN for card in board.cards):
            raise InvalidInputError("This board's game is over: the assassin is covered.")
        if board.variant is not Variant.DUET and not all(map(board.remaining, board.teams)):
            raise InvalidInputError("This board's game is over: a team has no card left.")
        if board.variant is Variant.SOLO and Role.BLUE not in board.teams:
            raise InvalidInputError("Blue plays a solo game, so the key needs blue cards.")
        table = cls(board, board, board.starting_team)
        return table if board.remaining(table.team) else replace(table, team=table.team.opponent)

    @property
    def is_duet(self) -> bool:
        return self.board.variant is Variant.DUET

    @property
    def partners_clue(self) -> bool:
        return self.is_duet and self.team not in self.board.teams

    @property
    def sudden_death(self) -> bool:
        return self.board.turns_left == 0

    @property
    def wants_clue(self) -> bool:
        return not (self.ending or self.clue or self.partners_clue or self.sudden_death)

    @property
    def agents_left(self) -> int:
        """Duet: the agents that are still to be found, on either side."""
        found = sum(card.revealed and card.role in self.board.teams for card in self.board.cards)
        return max(DUET_AGENTS - found, len(self.board.remaining(self.board.teams[0])))

    def cover(self, word: str, role: Role | None = None) -> "Table":
        """Pick a card. On a Duet partner's clue it is an agent, unless `role` says otherwise."""
        self._expect_play()
        card = self.board.card(word)
        move = ("cover", self.board.cards.index(card), role)
        table = replace(self, picked=(*self.picked, card.word), moves=(*self.moves, move))
        if self.partners_clue:
            return table._on_partners_key(card, role or self.team)
        return replace(table, board=self.board.reveal(word))._after_own_key(card)

    def give(self, clue: Suggestion) -> "Table":
        """Note the clue that was said aloud, so that it is not offered again."""
        if not self.wants_clue:
            raise IllegalMoveError("This is not the time for a clue.")
        places = tuple(map(self.board.words.index, clue.targets))
        move = ("clue", clue.word, clue.number, places)
        noted = Suggestion(clue.word, clue.number, clue.targets)
        return replace(self, clue=noted, moves=(*self.moves, move))

    def reject(self, word: str) -> "Table":
        rejected = (*self.rejected, check_word(word, "clue"))
        return replace(self, rejected=rejected, moves=(*self.moves, ("reject", word)))

    def end_turn(self) -> "Table":
        """In Duet a turn with no pick only changes who gives the clue, and costs no time."""
        self._expect_play()
        return replace(self, moves=(*self.moves, ("end",)))._next_turn()

    def undo(self) -> "Table":
        if not self.moves:
            raise IllegalMoveError("There is nothing to undo.")
        return Table.start(self.initial).replay(self.moves[:-1])

    def replay(self, moves: Iterable[Move]) -> "Table":
        """The table after these moves. Those that a corrected key has made illegal are dropped."""
        table = self
        for move in moves:
            with suppress(IllegalMoveError):
                table = table._apply(move)
        return table

    def _apply(self, move: Move) -> "Table":
        words = dict(enumerate(self.board.words))
        match move:
            case ["cover", int(place), role] if place in words:
                return self.cover(words[place], None if role is None else Role.parse(role))
            case ["clue", word, number, [*places]] if all(p in list(words) for p in places):
                return self.give(Suggestion(word, number, tuple(words[p] for p in places)))
            case ["reject", word]:
                return self.reject(word)
            case ["end"]:
                return self.end_turn()
        raise InvalidInputError(f"{quoted(move)} is not a move.")

    def _expect_play(self) -> None:
        if self.ending:
            raise IllegalMoveError("The game is over. Undo a move, or start a new board.")

    def _after_own_key(self, card: Card) -> "Table":
        if self.is_duet:
            return self._after_duet_pick(card.word, card.role)
        rival = self.team.opponent
        plays = self.board.variant is Variant.CLASSIC and rival in self.board.teams
        if card.role is Role.ASSASSIN:
            return replace(self, ending=Ending.ASSASSIN, winner=rival if plays else None)
        if card.role is rival and not self.board.remaining(rival):
            return replace(self, ending=Ending.GAVE_AWAY, winner=rival if plays else None)
        if not self.board.remaining(self.team):
            return replace(self, ending=Ending.ALL_FOUND, winner=self.team)
        number = self.clue and self.clue.number
        spent = isinstance(number, int) and 0 < number < len(self.picked)
        return self if card.role is self.team and not spent else self._next_turn()

    def _on_partners_key(self, card: Card, role: Role) -> "Table":
        if card.revealed or card.word in self.missed:
            raise IllegalMoveError(f"{quoted(card.word)} has already been picked.")
        if role is Role.NEUTRAL:
            return replace(self, missed=(*self.missed, card.word))._after_duet_pick(card.word, role)
        shown = role if role is Role.ASSASSIN else self.team.opponent
        board = self.board.with_card(
            card.word, replace(card, role=shown, revealed=True, marked=False)
        )
        return replace(self, board=board)._after_duet_pick(card.word, role)

    def _after_duet_pick(self, word: str, role: Role) -> "Table":
        if role is Role.ASSASSIN:
            return replace(self, ending=Ending.ASSASSIN)
        if not self.agents_left:
            return replace(self, ending=Ending.ALL_FOUND, winner=self.board.teams[0])
        if role is not Role.NEUTRAL:
            goes_on = self.partners_clue or self.board.remaining(self.team)
            return self if goes_on else self._next_turn()
        if self.sudden_death:
            return replace(self, ending=Ending.OUT_OF_TIME)
        card, board = self.board.card(word), self.board
        if card.marked and word in self.missed:
            board = board.with_card(word, replace(card, revealed=True, marked=False))
        return replace(self, board=board)._next_turn()

    def _next_turn(self) -> "Table":
        board, rival = self.board, self.team.opponent
        if board.turns_left and self.picked:
            board = replace(board, turns_left=board.turns_left - 1)
        to_partner = self.is_duet and not self.partners_clue
        passes = to_partner or (board.variant is not Variant.SOLO and board.remaining(rival))
        given = (Turn(self.team, self.clue, self.picked),) if self.clue else ()
        return replace(
            self,
            board=board,
            team=rival if passes else self.team,
            history=self.history + given,
            clue=None,
            picked=(),
        )
