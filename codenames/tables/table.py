"""A game on a real table, as one spymaster follows it.

`Game` referees: it needs every clue, and both sides of a Duet key. A `Table` is only told which
cards were picked, and in Duet it holds one side. It is immutable, like a game.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from codenames import rules
from codenames.board import Board, View
from codenames.card import Card, Role, Variant, check_word
from codenames.clue import Number, Suggestion, Turn
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.game import EndMove
from codenames.rules import TEAMS, Ending
from codenames.text import quoted

DUET_AGENTS = 15
_AGENTS_A_SIDE = 9


# A table's moves name a card by its place, so that they outlast a correction of its word.
class CoverMove(NamedTuple):
    kind: Literal["cover"]
    place: int
    #: Duet: what the partner said that the card is.
    role: Role | None


class GiveMove(NamedTuple):
    kind: Literal["clue"]
    word: str
    number: Number
    targets: tuple[int, ...]


class RejectMove(NamedTuple):
    kind: Literal["reject"]
    word: str


class PartnerDoneMove(NamedTuple):
    kind: Literal["partner done"] = "partner done"


TableMove = CoverMove | GiveMove | RejectMove | PartnerDoneMove | EndMove


@dataclass(frozen=True)
class Table:
    """A board and the moves made on it. In Duet, the partner is the team with no card here."""

    initial: Board
    board: Board
    #: Whose clue it is.
    team: Role
    moves: tuple[TableMove, ...] = ()
    #: The finished turns whose clues are known.
    history: tuple[Turn, ...] = ()
    #: This turn's clue, if it is known, and the cards picked so far.
    clue: Suggestion | None = None
    picked: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    #: Duet: the cards that turned out to be bystanders on the partner's side.
    missed: tuple[str, ...] = ()
    #: Duet: the agents found on the partner's clues, and whether their side has none left.
    partner_found: int = 0
    partner_done: bool = False
    turns_ended: int = 0
    ending: Ending | None = None
    #: None until the end, and when a solo or Duet game is lost.
    winner: Role | None = None

    @classmethod
    def start(cls, board: Board) -> "Table":
        """A table with no moves yet. A board that cannot be played is refused."""
        if not board.teams:
            raise InvalidInputError("The key has no team's cards yet. Tap them in.")
        rules.check_unfinished(board)
        if board.variant is Variant.SOLO and Role.BLUE not in board.teams:
            raise InvalidInputError("Blue plays a solo game, so the key needs blue cards.")
        table = cls(board, board, board.starting_team)
        return table if board.remaining(table.team) else replace(table, team=table.team.opponent)

    @property
    def is_duet(self) -> bool:
        """Whether the board is one side of a Duet key."""
        return self.board.variant is Variant.DUET

    @property
    def partners_clue(self) -> bool:
        """Duet: whether the partner gives the clue, so that picks count on their side."""
        return self.is_duet and self.team not in self.initial.teams

    @property
    def sudden_death(self) -> bool:
        """Duet: whether the turns are spent."""
        return rules.in_sudden_death(self.board)

    @property
    def wants_clue(self) -> bool:
        """Whether this spymaster has a clue to give now."""
        return not (self.ending or self.clue or self.partners_clue or self.sudden_death)

    @property
    def agents_left(self) -> int:
        """Duet: the agents that are still to be found, on either side."""
        agent = self.initial.teams[0]
        found = sum(card.revealed and card.role is agent for card in self.board.cards)
        own = len(self.board.remaining(agent))
        return own if self.partner_done else max(DUET_AGENTS - found, own)

    def view(self) -> View:
        """What whoever guesses now may see. In Duet it has the misses of the clue giver's side."""
        view = self.board.view()
        if not self.partners_clue:
            return view
        faces = (
            replace(face, marked=face.word in self.missed and not face.covered)
            for face in view.cards
        )
        return replace(view, cards=tuple(faces))

    def cover(self, word: str, role: Role | None = None) -> "Table":
        """Pick a card. On a Duet partner's clue it is an agent, unless `role` says otherwise."""
        self._expect_play()
        card = self.board.card(word)
        move = CoverMove("cover", self.board.cards.index(card), role)
        table = replace(self, picked=(*self.picked, card.word), moves=(*self.moves, move))
        if self.partners_clue:
            return table._on_partners_key(card, role or self.team)
        return replace(table, board=self.board.reveal(word))._after_pick(card.word, card.role)

    def give(self, clue: Suggestion) -> "Table":
        """Note the clue that was said aloud, so that it is not offered again."""
        if not self.wants_clue:
            raise IllegalMoveError("This is not the time for a clue.")
        places = tuple(map(self.board.words.index, clue.targets))
        move = GiveMove("clue", clue.word, clue.number, places)
        noted = Suggestion(clue.word, clue.number, clue.targets)
        return replace(self, clue=noted, moves=(*self.moves, move))

    def reject(self, word: str) -> "Table":
        """Rule a word out as a clue for the rest of the game."""
        rejected = (*self.rejected, check_word(word, "clue"))
        return replace(self, rejected=rejected, moves=(*self.moves, RejectMove("reject", word)))

    def end_turn(self) -> "Table":
        """End the turn. In Duet one with no pick costs no time: it changes who gives the clue."""
        self._expect_play()
        return replace(self, moves=(*self.moves, EndMove()))._next_turn()

    def finish_partner(self) -> "Table":
        """Duet: note that the partner has no agent left, so that every later clue is ours."""
        self._expect_play()
        if not self.partners_clue:
            raise IllegalMoveError("It is not your partner’s clue.")
        table = replace(self, partner_done=True, moves=(*self.moves, PartnerDoneMove()))
        if table.agents_left:
            return table._next_turn()
        return replace(table, ending=Ending.ALL_FOUND, winner=Role.BLUE)

    def undo(self) -> "Table":
        """The table before its last move."""
        if not self.moves:
            raise IllegalMoveError("There is nothing to undo.")
        earlier = Table.start(self.initial).replay(self.moves[:-1])
        was_idle = replace(earlier, moves=self.moves) == self
        return earlier.undo() if was_idle and earlier.moves else earlier

    def replay(self, moves: Iterable[TableMove]) -> "Table":
        """The table after these moves.

        One that a changed key has made illegal does nothing, but is kept for if it is changed back.
        """
        table = self
        for move in moves:
            try:
                table = table._apply(move)
            except IllegalMoveError:
                table = replace(table, moves=(*table.moves, move))
        return table

    def _apply(self, move: TableMove) -> "Table":
        words = self.board.words
        match move:
            case CoverMove():
                return self.cover(words[move.place], move.role)
            case GiveMove():
                targets = tuple(words[place] for place in move.targets)
                return self.give(Suggestion(move.word, move.number, targets))
            case RejectMove():
                return self.reject(move.word)
            case PartnerDoneMove():
                return self.finish_partner()
            case EndMove():
                return self.end_turn()

    def _expect_play(self) -> None:
        if self.ending:
            raise IllegalMoveError("The game is over. Undo a move, or start a new board.")

    @property
    def _seeking(self) -> list[Role]:
        seeking = [team for team in TEAMS if self.board.remaining(team)]
        if self.is_duet and self.agents_left and not self.partner_done:
            # The partner's side is hidden, so any agent that is left may be on it.
            seeking.append(self.initial.teams[0].opponent)
        return seeking

    def _on_partners_key(self, card: Card, role: Role) -> "Table":
        word = card.word
        if card.revealed or word in self.missed:
            raise IllegalMoveError(f"{quoted(word)} has already been picked.")
        if role is Role.NEUTRAL:
            return replace(self, missed=(*self.missed, word))._after_pick(word, role)
        # An agent is the partner's to the rules, but is drawn in this side's colour.
        picked, shown = (self.team, self.team.opponent) if role in TEAMS else (role, role)
        found = self.partner_found + (role in TEAMS)
        board = rules.cover_as(self.board, word, shown)
        table = replace(
            self, board=board, partner_found=found, partner_done=found == _AGENTS_A_SIDE
        )
        return table._after_pick(word, picked)

    def _after_pick(self, word: str, role: Role) -> "Table":
        board, team = self.board, self.team
        if ending := rules.ending_after(board, team, role, self._seeking):
            return replace(self, ending=ending, winner=rules.winner_of(board, team, ending))
        left = rules.picks_left(board, self.clue.number, len(self.picked)) if self.clue else None
        if rules.turn_goes_on(team, role, self._seeking, left):
            return self
        if board.card(word).marked and word in self.missed:
            board = rules.cover_as(board, word, Role.NEUTRAL)
        return replace(self, board=board)._next_turn()

    def _next_turn(self) -> "Table":
        given = (Turn(self.team, self.clue, self.picked),) if self.clue else ()
        return replace(
            self,
            board=rules.spend_turn(self.board) if self.picked else self.board,
            team=rules.next_team(self.board, self.team, self._seeking),
            history=self.history + given,
            turns_ended=self.turns_ended + 1,
            clue=None,
            picked=(),
        )
