"""What a pick does and whose turn is next, for a `Game` and for a `Table`.

The rules take `seeking`, the teams that still have cards to find, in place of the key: a table
that holds one side of a Duet key cannot see the other.
"""

from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum

from codenames.board import Board
from codenames.card import Role, Variant
from codenames.clue import UNLIMITED, Number
from codenames.errors import GameOverError

TEAMS = (Role.BLUE, Role.RED)
#: The cards that recorded human teams found in a turn, with how many turns found that many.
HUMAN_PACE = {0: 1, 1: 32, 2: 44, 3: 4, 5: 1}


class Ending(StrEnum):
    """Why a game is over."""

    ALL_FOUND = "all found"
    ASSASSIN = "assassin"
    #: A team covered the last of the other team's cards.
    GAVE_AWAY = "gave away"
    #: Duet: a wrong pick in sudden death.
    OUT_OF_TIME = "out of time"


def check_unfinished(board: Board) -> None:
    """Refuse a board whose game is already over."""
    if any(card.revealed and card.role is Role.ASSASSIN for card in board.cards):
        raise GameOverError("This board's game is over: the assassin is covered.")
    if board.variant is not Variant.DUET and not all(map(board.remaining, board.teams)):
        raise GameOverError("This board's game is over: a team has no card left.")


def in_sudden_death(board: Board) -> bool:
    """Whether a Duet game's turns are spent, so that there are picks but no more clues."""
    return board.turns_left == 0


def picks_left(board: Board, number: Number, picked: int) -> int | None:
    """How many more cards a clue with this number allows. None means no cap."""
    if board.variant is Variant.DUET or number is UNLIMITED or number == 0:
        return None
    return max(0, number + 1 - picked)


def ending_after(board: Board, team: Role, role: Role, seeking: Collection[Role]) -> Ending | None:
    """How the game ends, if it does, now that a card of this role is picked on the team's turn."""
    if role is Role.ASSASSIN:
        return Ending.ASSASSIN
    if board.variant is Variant.DUET:
        if not seeking:
            return Ending.ALL_FOUND
        return Ending.OUT_OF_TIME if in_sudden_death(board) and role is not team else None
    if role is Role.NEUTRAL or role in seeking:
        return None
    return Ending.ALL_FOUND if role is team else Ending.GAVE_AWAY


def winner_of(board: Board, team: Role, ending: Ending) -> Role | None:
    """Who wins a game that ended so on the team's turn. Blue stands for both players of Duet."""
    if ending is Ending.ALL_FOUND:
        return Role.BLUE if board.variant is Variant.DUET else team
    rival_plays = board.variant is Variant.CLASSIC and team.opponent in board.teams
    return team.opponent if rival_plays else None


def turn_goes_on(team: Role, role: Role, seeking: Collection[Role], left: int | None) -> bool:
    """Whether the team may pick again after a card of this role, with `left` picks allowed."""
    return role is team and team in seeking and left != 0


def next_team(board: Board, team: Role, seeking: Collection[Role]) -> Role:
    """Whose turn follows this team's."""
    passes = board.variant is not Variant.SOLO and team.opponent in seeking
    return team.opponent if passes else team


def spend_turn(board: Board) -> Board:
    """The board with one turn fewer, if it counts turns and has any left."""
    return replace(board, turns_left=board.turns_left - 1) if board.turns_left else board


def cover_as(board: Board, word: str, role: Role) -> Board:
    """One side of a Duet key with a word covered in this role, whatever that side calls it.

    A word is covered for both players once it is a found agent, or a bystander for both.
    """
    return board.with_card(word, replace(board.card(word), role=role, revealed=True, marked=False))
