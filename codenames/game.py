"""The rules of play. A game is immutable: each move returns the next one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from codenames.board import Board
from codenames.card import Role, Variant
from codenames.clue import UNLIMITED, Clue, Number, Turn
from codenames.deal import deal_sides
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.legality import check_clue
from codenames.text import quoted
from codenames.versions import check_version

FORMAT_VERSION = 1

Move = tuple[Any, ...]


class Phase(StrEnum):
    CLUE = "clue"
    GUESS = "guess"
    SUDDEN_DEATH = "sudden death"
    OVER = "over"


class Ending(StrEnum):
    ALL_FOUND = "all found"
    ASSASSIN = "assassin"
    #: A team covered the last of the other team's cards.
    GAVE_AWAY = "gave away"
    #: Duet: a wrong pick in sudden death.
    OUT_OF_TIME = "out of time"


@dataclass(frozen=True)
class Game:
    """Start one with `Game.start` or `Game.deal`.

    In Duet the two players are called blue and red, `team` is the one who gives the clue, and
    they win or lose together.
    """

    #: The board as play began; in Duet, blue's side and then red's.
    initial: tuple[Board, ...]
    first: Role
    two_word_names: bool
    boards: tuple[Board, ...]
    team: Role
    phase: Phase = Phase.CLUE
    #: Every turn so far, the one in progress included.
    history: tuple[Turn, ...] = ()
    moves: tuple[Move, ...] = ()
    ending: Ending | None = None
    #: None until the end, and when a solo or Duet game is lost. A won Duet game gives blue.
    winner: Role | None = None

    @classmethod
    def start(
        cls, *boards: Board, first: str | None = None, two_word_names: bool = False
    ) -> "Game":
        """A game on one board, or on the two sides of a Duet key."""
        duet = bool(boards) and boards[0].variant is Variant.DUET
        if len(boards) != 1 + duet:
            raise InvalidInputError("A game takes one board, or both sides of the key for Duet.")
        if duet:
            boards = _duet_sides(*boards)
        board = boards[0]
        team = Role.team(first) if first else board.starting_team
        if board.variant is Variant.SOLO and team is Role.RED:
            raise InvalidInputError("Red never moves in a solo game.")
        game = cls(boards, team, two_word_names, boards, team)
        if duet and not game.board.remaining(team):
            game = replace(game, team=team.opponent)
        finished = not duet and not all(board.remaining(side) for side in board.teams)
        shot = any(card.revealed and card.role is Role.ASSASSIN for card in board.cards)
        if finished or shot or not game.board.remaining(game.team):
            raise InvalidInputError("This board's game is over, or the team has no card on it.")
        return replace(game, phase=Phase.SUDDEN_DEATH) if board.turns_left == 0 else game

    @classmethod
    def deal(
        cls,
        deck: Iterable[str] | None = None,
        *,
        seed: int | None = None,
        variant: str = "classic",
        first: str | None = None,
    ) -> "Game":
        return cls.start(*deal_sides(deck, seed=seed, variant=variant, first=first), first=first)

    @property
    def variant(self) -> Variant:
        return self.boards[0].variant

    @property
    def board(self) -> Board:
        """The board as the spymaster of the current turn sees it."""
        return self.board_for(self.team)

    def board_for(self, team: str) -> Board:
        return self.boards[-1 if Role.team(team) is Role.RED else 0]

    def dealt_role(self, word: str, team: str) -> Role:
        """A card's role on this team's key as dealt. In Duet, later picks can change it."""
        return self.initial[-1 if Role.team(team) is Role.RED else 0].card(word).role

    @property
    def cards_left(self) -> int:
        """The teams' cards that are still to be found. An agent on both sides of a key is one."""
        teams = (Role.BLUE, Role.RED)
        return len({word for team in teams for word in self.board_for(team).remaining(team)})

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def guesses_left(self) -> int | None:
        """How many more cards may be picked this turn. None means no cap."""
        if self.phase is not Phase.GUESS:
            return None if self.phase is Phase.SUDDEN_DEATH else 0
        turn = self.history[-1]
        number = turn.clue.number
        if self.variant is Variant.DUET or number is UNLIMITED or number == 0:
            return None
        return number + 1 - len(turn.guesses)

    def give_clue(self, word: str, number: Number) -> "Game":
        clue = Clue(word, number)
        self._expect("give a clue", Phase.CLUE)
        verdict = check_clue(word, self.board.visible, two_word_names=self.two_word_names)
        if not verdict.legal:
            raise IllegalMoveError(verdict.reason)
        return self._with_clue(clue)

    def guess(self, word: str, *, key: str | None = None) -> "Game":
        """Pick a card. In sudden death either player may: `key` names the partner's side."""
        self._expect("pick a card", Phase.GUESS, Phase.SUDDEN_DEATH)
        team = Role.team(key) if key else self.team
        if team is not self.team and self.phase is not Phase.SUDDEN_DEATH:
            raise IllegalMoveError(f"It is {self.team}'s clue that is being guessed.")
        board = self.board_for(team)
        if not board.remaining(team):
            raise IllegalMoveError(f"All of {team}'s agents have been found.")
        card = board.card(word)
        history = self.history
        if self.phase is Phase.GUESS:
            history = (
                *history[:-1],
                replace(history[-1], guesses=(*history[-1].guesses, card.word)),
            )
        game = replace(
            self,
            team=team,
            boards=self._revealed(card.word, team),
            history=history,
            moves=(*self.moves, ("guess", card.word, team.value)),
        )
        if self.variant is Variant.DUET:
            return game._after_duet_pick(card.role)
        return game._after_pick(card.role)

    def end_turn(self) -> "Game":
        self._expect("end the turn", Phase.GUESS)
        if not self.history[-1].guesses:
            raise IllegalMoveError("Pick at least one card before ending the turn.")
        return replace(self, moves=(*self.moves, ("end",)))._next_turn()

    def undo(self) -> "Game":
        """The game before the last clue, pick or end of turn."""
        if not self.moves:
            raise IllegalMoveError("There is nothing to undo.")
        start = Game.start(*self.initial, first=self.first, two_word_names=self.two_word_names)
        return start._replay(self.moves[:-1])

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "boards": [board.to_dict() for board in self.initial],
            "first": self.first.value,
            "two_word_names": self.two_word_names,
            "moves": [list(move) for move in self.moves],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        if not isinstance(data, Mapping) or "version" not in data:
            raise InvalidInputError("This is not a saved game: it has no format version.")
        check_version(data["version"], FORMAT_VERSION, "saved game")
        if not all(isinstance(data.get(name), list) for name in ("boards", "moves")):
            raise InvalidInputError('This is not a saved game: it needs "boards" and "moves".')
        boards = map(Board.from_dict, data["boards"])
        names = bool(data.get("two_word_names"))
        return cls.start(*boards, first=data.get("first"), two_word_names=names)._replay(
            data["moves"]
        )

    def _replay(self, moves: Iterable[Move]) -> "Game":
        """Clues are not judged again, so a saved game opens even if a verdict has changed."""
        game = self
        for move in moves:
            match move:
                case ["clue", word, number]:
                    game._expect("give a clue", Phase.CLUE)
                    game = game._with_clue(Clue(word, number))
                case ["guess", word, key]:
                    game = game.guess(word, key=key)
                case ["end"]:
                    game = game.end_turn()
                case _:
                    raise InvalidInputError(f"{quoted(move)} is not a move.")
        return game

    def _expect(self, action: str, *phases: Phase) -> None:
        if self.phase not in phases:
            why = {
                Phase.CLUE: f"{self.team} has not given a clue yet",
                Phase.GUESS: "the last clue is still being guessed",
                Phase.SUDDEN_DEATH: "sudden death has only picks",
                Phase.OVER: "the game is over",
            }[self.phase]
            raise IllegalMoveError(f"Cannot {action}: {why}.")

    def _with_clue(self, clue: Clue) -> "Game":
        return replace(
            self,
            phase=Phase.GUESS,
            history=(*self.history, Turn(self.team, clue)),
            moves=(*self.moves, ("clue", clue.word, clue.number)),
        )

    def _revealed(self, word: str, team: Role) -> tuple[Board, ...]:
        board = self.board_for(team).reveal(word)
        if self.variant is not Variant.DUET:
            return (board,)
        other = self.board_for(team.opponent)
        card, twin = board.card(word), other.card(word)
        if card.role is team:
            # A found agent covers the word for both players, whatever the other side calls it.
            other = other.with_card(
                word, replace(twin, role=team.opponent, revealed=True, marked=False)
            )
        elif card.marked and twin.marked:
            covered = replace(card, revealed=True, marked=False)
            board, other = board.with_card(word, covered), other.with_card(word, covered)
        return (board, other) if team is Role.BLUE else (other, board)

    def _after_pick(self, role: Role) -> "Game":
        rival = self.team.opponent
        rival_wins = (
            rival if self.variant is Variant.CLASSIC and rival in self.board.teams else None
        )
        if role is Role.ASSASSIN:
            return self._finish(Ending.ASSASSIN, rival_wins)
        if role is self.team and not self.board.remaining(role):
            return self._finish(Ending.ALL_FOUND, self.team)
        if role is rival and not self.board.remaining(role):
            return self._finish(Ending.GAVE_AWAY, rival_wins)
        return self if role is self.team and self.guesses_left != 0 else self._next_turn()

    def _after_duet_pick(self, role: Role) -> "Game":
        if role is Role.ASSASSIN:
            return self._finish(Ending.ASSASSIN, None)
        if not (self._has_cards(Role.BLUE) or self._has_cards(Role.RED)):
            return self._finish(Ending.ALL_FOUND, Role.BLUE)
        if self.phase is Phase.SUDDEN_DEATH:
            if role is not self.team:
                return self._finish(Ending.OUT_OF_TIME, None)
            return self if self._has_cards(self.team) else replace(self, team=self.team.opponent)
        return self if role is self.team and self._has_cards(self.team) else self._next_turn()

    def _has_cards(self, team: Role) -> bool:
        return bool(self.board_for(team).remaining(team))

    def _next_turn(self) -> "Game":
        passes = self.variant is not Variant.SOLO and self._has_cards(self.team.opponent)
        game = replace(self, team=self.team.opponent if passes else self.team, phase=Phase.CLUE)
        if self.board.turns_left is None:
            return game
        left = self.board.turns_left - 1
        boards = tuple(replace(board, turns_left=left) for board in self.boards)
        return replace(game, boards=boards, phase=Phase.CLUE if left else Phase.SUDDEN_DEATH)

    def _finish(self, ending: Ending, winner: Role | None) -> "Game":
        return replace(self, phase=Phase.OVER, ending=ending, winner=winner)


def _duet_sides(*sides: Board) -> tuple[Board, ...]:
    """The two sides with their agents in blue and in red, whatever colour they came in."""
    if len({(side.words, side.variant, side.turns_left) for side in sides}) != 1:
        raise InvalidInputError("The two sides of a Duet key need the same words and turns left.")
    return tuple(
        replace(
            side,
            cards=tuple(replace(c, role=team) if c.role in side.teams else c for c in side.cards),
        )
        for side, team in zip(sides, (Role.BLUE, Role.RED), strict=True)
    )
