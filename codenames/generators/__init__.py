"""What every clue generator shares. A new one implements `propose`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

from codenames.board import Board
from codenames.card import Role, Variant, check_word, word_list
from codenames.clue import (
    MAX_TURNS,
    Number,
    Suggestion,
    Turn,
    TurnLike,
    parse_history,
    parse_number,
)
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.hurtful import aims_to_hurt
from codenames.legality import check_clue, same_family
from codenames.player import Player
from codenames.text import quoted

MAX_TOP = 100


@dataclass(frozen=True, kw_only=True)
class ClueRequest:
    """One checked call to `suggest`. Later releases may add fields."""

    board: Board
    team: Role
    top: int = 5
    #: Open cards of the team, in the board's spelling. The clue must be for just these.
    targets: tuple[str, ...] | None = None
    history: tuple[Turn, ...] = ()
    #: The number that the clue must have.
    number: Number | None = None
    avoid: tuple[str, ...] = ()

    def allows(self, word: str) -> bool:
        """Say whether the word is legal here, and is no form of a used or rejected clue."""
        together = self.board.variant is Variant.DUET
        used = [turn.clue.word for turn in self.history if together or turn.team is self.team]
        if any(same_family(word, other) for other in (*used, *self.avoid)):
            return False
        return check_clue(word, self.board.visible).legal

    def accepts(self, suggestion: Suggestion) -> bool:
        """Say whether its word is allowed, and ties no stigma to a people that it points at."""
        return self.allows(suggestion.word) and not aims_to_hurt(suggestion, self.board, self.team)


class Generator(Player, ABC):
    """A spymaster. It keeps no state between calls."""

    @abstractmethod
    def propose(self, request: ClueRequest) -> Iterable[Suggestion]:
        """Yield clues, best first. `suggest` drops those that are not allowed, and stops early."""

    def suggest(
        self,
        board: Board,
        team: str | None = None,
        top: int = 5,
        targets: Iterable[str] | None = None,
        history: Iterable[TurnLike] | None = (),
        *,
        number: Number | str | None = None,
        avoid: Iterable[str] | None = (),
    ) -> list[Suggestion]:
        """Return up to `top` legal clues for the team, or for the one that starts, best first.

        `targets` asks for a clue to just those cards, and `number` for a clue with that number,
        which is the only way to get 0 or unlimited. `avoid` lists clues that were turned down.

        >>> from codenames import load_generator
        >>> board = Board.from_key({"seal": "blue", "shark": "blue", "ham": "red"})
        >>> clue = load_generator().suggest(board, "blue", targets=["seal", "shark"])[0]
        >>> clue.number, sorted(clue.targets)
        (2, ['seal', 'shark'])
        """
        if not isinstance(board, Board):
            raise InvalidInputError("A generator needs a Board, as Board.from_key gives.")
        if not isinstance(top, Integral) or isinstance(top, bool) or not 1 <= top <= MAX_TOP:
            raise InvalidInputError(f"Ask for 1 to {MAX_TOP} clues, not {quoted(top)}.")
        side = board.starting_team if team is None else Role.team(team)
        if not board.remaining(side):
            raise IllegalMoveError(f"There is no {side} card left to give a clue for.")
        chosen = None if targets is None else _check_targets(board, side, targets)
        turned_down = () if avoid is None else _listed(avoid, "Clues to avoid")
        request = ClueRequest(
            board=board,
            team=side,
            top=int(top),
            targets=chosen,
            history=parse_history(history, side),
            number=_check_number(number, chosen, len(board.remaining(side))),
            avoid=tuple(
                check_word(word, "clue") for word in _listed(turned_down, "Clues to avoid")
            ),
        )
        found: dict[str, Suggestion] = {}
        for suggestion in self.propose(request):
            if suggestion.word not in found and request.accepts(suggestion):
                found[suggestion.word] = suggestion
                if len(found) == top:
                    break
        return list(found.values())


def _listed(words: Iterable[str], what: str) -> tuple[str, ...]:
    listed = word_list(words, what)
    if len(listed) > MAX_TURNS:
        raise InvalidInputError(f"{what} may be at most {MAX_TURNS} words.")
    return listed


def _check_targets(board: Board, team: Role, targets: Iterable[str]) -> tuple[str, ...] | None:
    cards = dict.fromkeys(board.card(word) for word in _listed(targets, "Targets"))
    for card in cards:
        if card.role is not team:
            raise InvalidInputError(f"The target {quoted(card.word)} is {card.role}, not {team}.")
        if not card.is_open:
            raise InvalidInputError(f"The target {quoted(card.word)} is already covered.")
    return tuple(card.word for card in cards) or None


def _check_number(asked: object, targets: tuple[str, ...] | None, left: int) -> Number | None:
    number = None if asked is None else parse_number(asked)
    if isinstance(number, int) and number > left:
        raise InvalidInputError(f"A clue for {number} needs that many cards; {left} are left.")
    if isinstance(number, int) and number and targets and number != len(targets):
        raise InvalidInputError(f"The number {number} does not match the {len(targets)} targets.")
    return number
