"""A refereed game. It is immutable: each move returns the next one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from codenames import rules
from codenames.board import Board
from codenames.card import Role, Variant
from codenames.clue import Clue, Number, Turn
from codenames.deal import deal_sides
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.legality import check_clue
from codenames.rules import TEAMS, Ending
from codenames.text import quoted
from codenames.versions import check_version

FORMAT_VERSION = 1


# Moves are tuples that begin with their kind, since `Game.moves` is public and is saved as it is.
class ClueMove(NamedTuple):
    kind: Literal["clue"]
    word: str
    number: Number


class GuessMove(NamedTuple):
    kind: Literal["guess"]
    word: str
    #: The team on whose key the card was picked.
    key: str


class EndMove(NamedTuple):
    kind: Literal["end"] = "end"


class FindMove(NamedTuple):
    kind: Literal["find"]
    words: tuple[str, ...]


Move = ClueMove | GuessMove | EndMove | FindMove


class Phase(StrEnum):
    """What a game is waiting for."""

    CLUE = "clue"
    GUESS = "guess"
    SUDDEN_DEATH = "sudden death"
    OVER = "over"


@dataclass(frozen=True)
class Game:
    """A game with its whole key and every move so far. Start one with `start` or `deal`.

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
        rules.check_unfinished(board)
        game = cls(boards, team, two_word_names, boards, team, _opening_phase(board))
        if duet and team not in game._seeking:
            game = replace(game, team=team.opponent)
        if game.team not in game._seeking:
            raise InvalidInputError("This board's game is over, or the team has no card on it.")
        return game

    @classmethod
    def deal(
        cls,
        deck: Iterable[str] | None = None,
        *,
        seed: int | None = None,
        variant: str = "classic",
        first: str | None = None,
        language: str | None = None,
    ) -> "Game":
        """A game on a newly dealt board. The same deck and seed give the same board."""
        sides = deal_sides(deck, seed=seed, variant=variant, first=first, language=language)
        return cls.start(*sides, first=first)

    @property
    def variant(self) -> Variant:
        """Classic, solo or Duet."""
        return self.boards[0].variant

    @property
    def board(self) -> Board:
        """The board as the spymaster of the current turn sees it."""
        return self.board_for(self.team)

    def board_for(self, team: str) -> Board:
        """The board as this team's spymaster sees it. Only in Duet do the two differ."""
        return self.boards[-1 if Role.team(team) is Role.RED else 0]

    def dealt_role(self, word: str, team: str) -> Role:
        """A card's role on this team's key as dealt. In Duet, later picks can change it."""
        return self.initial[-1 if Role.team(team) is Role.RED else 0].card(word).role

    @property
    def cards_left(self) -> int:
        """The teams' cards that are still to be found. An agent on both sides of a key is one."""
        return len({word for team in TEAMS for word in self.board_for(team).remaining(team)})

    def is_seeking(self, team: Role) -> bool:
        """Whether this team still has a card to find."""
        return bool(self.board_for(team).remaining(team))

    @property
    def sudden_death_picks(self) -> list[GuessMove]:
        """Duet: the picks that were made after the last turn, and so are in no turn."""
        picks = [move for move in self.moves if isinstance(move, GuessMove)]
        return picks[sum(len(turn.guesses) for turn in self.history) :]

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase is Phase.OVER

    @property
    def guesses_left(self) -> int | None:
        """How many more cards may be picked this turn. None means no cap."""
        if self.phase is not Phase.GUESS:
            return None if self.phase is Phase.SUDDEN_DEATH else 0
        turn = self.history[-1]
        return rules.picks_left(self.board, turn.clue.number, len(turn.guesses))

    def give_clue(self, word: str, number: Number) -> "Game":
        """Give the current team's clue. An illegal one raises `IllegalMoveError`."""
        clue = Clue(word, number)
        self._expect("give a clue", Phase.CLUE)
        verdict = check_clue(word, self.board, two_word_names=self.two_word_names)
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
            moves=(*self.moves, GuessMove("guess", card.word, team.value)),
        )
        return game._after_pick(card.role)

    def end_turn(self) -> "Game":
        """Stop guessing, after at least one pick."""
        self._expect("end the turn", Phase.GUESS)
        if not self.history[-1].guesses:
            raise IllegalMoveError("Pick at least one card before ending the turn.")
        return replace(self, moves=(*self.moves, EndMove()))._next_turn()

    def find(self, words: Iterable[str]) -> "Game":
        """Play a whole turn with no clue, in which the team finds these cards of its own.

        It stands for a team that is not simulated, so it adds nothing to `history`.
        """
        self._expect("find cards without a clue", Phase.CLUE)
        game = replace(self, moves=(*self.moves, move := FindMove("find", tuple(words))))
        for word in move.words:
            if word not in game.board.remaining(self.team):
                raise IllegalMoveError(f"{quoted(word)} is not one of {self.team}'s cards left.")
            game = replace(game, boards=game._revealed(word, self.team))
        return game._ended_by(self.team) or game._next_turn()

    def undo(self) -> "Game":
        """The game before the last clue, pick or end of turn."""
        if not self.moves:
            raise IllegalMoveError("There is nothing to undo.")
        return self._restarted()._replay(self.moves[:-1])

    def before_clues(self) -> Iterator["Game"]:
        """Yield the game as each clue's giver found it, one for each turn of `history`."""
        game = self._restarted()
        for move in self.moves:
            if isinstance(move, ClueMove):
                yield game
            game = game._replay([move])

    def to_dict(self) -> dict[str, Any]:
        """The starting boards and the moves, as a saved game's JSON holds them."""
        return {
            "version": FORMAT_VERSION,
            "boards": [board.to_dict() for board in self.initial],
            "first": self.first.value,
            "two_word_names": self.two_word_names,
            "moves": [list(move) for move in self.moves],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        """The game that `to_dict` wrote, with its moves played again."""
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

    def _restarted(self) -> "Game":
        return Game.start(*self.initial, first=self.first, two_word_names=self.two_word_names)

    def _replay(self, moves: Iterable[Any]) -> "Game":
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
                case ["find", [*words]]:
                    game = game.find(words)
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
            moves=(*self.moves, ClueMove("clue", clue.word, clue.number)),
        )

    def _revealed(self, word: str, team: Role) -> tuple[Board, ...]:
        board = self.board_for(team).reveal(word)
        if self.variant is not Variant.DUET:
            return (board,)
        other = self.board_for(team.opponent)
        card = board.card(word)
        if card.role is team:
            other = rules.cover_as(other, word, team.opponent)
        elif card.marked and other.card(word).marked:
            board, other = (rules.cover_as(side, word, Role.NEUTRAL) for side in (board, other))
        return (board, other) if team is Role.BLUE else (other, board)

    @property
    def _seeking(self) -> list[Role]:
        return [team for team in TEAMS if self.is_seeking(team)]

    def _after_pick(self, role: Role) -> "Game":
        goes_on = rules.turn_goes_on(self.team, role, self._seeking, self.guesses_left)
        return self._ended_by(role) or (self if goes_on else self._next_turn())

    def _ended_by(self, role: Role) -> "Game | None":
        ending = rules.ending_after(self.board, self.team, role, self._seeking)
        if ending is None:
            return None
        winner = rules.winner_of(self.board, self.team, ending)
        return replace(self, phase=Phase.OVER, ending=ending, winner=winner)

    def _next_turn(self) -> "Game":
        boards = tuple(map(rules.spend_turn, self.boards))
        team = rules.next_team(self.board, self.team, self._seeking)
        return replace(self, boards=boards, team=team, phase=_opening_phase(boards[0]))


def _opening_phase(board: Board) -> Phase:
    return Phase.SUDDEN_DEATH if rules.in_sudden_death(board) else Phase.CLUE


def _duet_sides(*sides: Board) -> tuple[Board, ...]:
    """The two sides with their agents in blue and in red, whatever colour they came in."""
    if len({(side.words, side.variant, side.turns_left) for side in sides}) != 1:
        raise InvalidInputError("The two sides of a Duet key need the same words and turns left.")
    if len({side.language for side in sides}) != 1:
        raise InvalidInputError("The two sides of a Duet key need the same language.")
    return tuple(
        replace(
            side,
            cards=tuple(replace(c, role=team) if c.role in side.teams else c for c in side.cards),
        )
        for side, team in zip(sides, TEAMS, strict=True)
    )
