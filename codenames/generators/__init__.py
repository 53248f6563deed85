"""What every clue generator shares. A new one implements `propose`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from codenames.board import Board
from codenames.card import Card, Role, Variant, check_word, word_list
from codenames.clue import (
    MAX_TURNS,
    Number,
    Suggestion,
    Turn,
    TurnLike,
    parse_history,
    parse_number,
)
from codenames.errors import IllegalMoveError, InvalidInputError, UnknownWordError
from codenames.generators.placing import guess_stand_in
from codenames.generators.unread import reading_notes, warning_clues
from codenames.hurtful import aims_to_hurt
from codenames.language import load_language
from codenames.language_hint import language_advice, likely_code
from codenames.legality import check_clue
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
    #: Open cards that the generator cannot read, and that the caller lets it play on with.
    unread: tuple[Card, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The open cards that are to be read."""
        return tuple(card for card in self.board.open_cards if card not in self.unread)

    def allows(self, word: str) -> bool:
        """Say whether the word is legal here, and is no form of a used or rejected clue."""
        together = self.board.variant is Variant.DUET
        used = [turn.clue.word for turn in self.history if together or turn.team is self.team]
        if any(self.same_family(word, other) for other in (*used, *self.avoid)):
            return False
        return check_clue(word, self.board).legal

    def same_family(self, first: str, second: str) -> bool:
        """Say whether two words are forms of one another, in the board's language."""
        return load_language(self.board.language).families.same_family(first, second)

    def accepts(self, suggestion: Suggestion) -> bool:
        """Say whether its word is allowed, and ties no stigma to a people that it points at."""
        return self.allows(suggestion.word) and not aims_to_hurt(suggestion, self.board, self.team)


class Generator(Player, ABC):
    """A spymaster. It keeps no state between calls."""

    @abstractmethod
    def propose(self, request: ClueRequest) -> Iterable[Suggestion]:
        """Yield clues, best first. `suggest` drops those that are not allowed, and stops early."""

    def can_read(self, word: str) -> bool:
        """Say whether it can play with a card of this word. By default it can with any."""
        return True

    def reads_in_parts(self, phrase: str) -> bool:
        """Say whether it knows a phrase only by its separate words."""
        return False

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
        unknown: str = "refuse",
    ) -> list[Suggestion]:
        """Return up to `top` legal clues for the team, or for the one that starts, best first.

        `targets` asks for a clue to just those cards, and `number` for a clue with that number,
        which is the only way to get 0 or unlimited. `avoid` lists clues that were turned down.
        A card that it cannot read is refused, unless `unknown` is "allow", or "guess", which
        first asks the `hub` extra's encoder for a stand-in.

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
        player = self.in_language(board.language)
        advice = language_advice(board)
        board, guessed = player._with_guesses(board) if unknown == "guess" else (board, [])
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
            unread=player._unread(board, unknown),
        )
        try:
            return player._answer(request, guessed, *filter(None, [advice]))
        except UnknownWordError as error:
            error.language_advice, error.likely_language = advice, likely_code(board)
            raise

    def _answer(self, request: ClueRequest, guessed: list[Card], *notes: str) -> list[Suggestion]:
        board, side = request.board, request.team
        in_parts = [c for c in request.cards if not c.stand_in and self.reads_in_parts(c.word)]
        notes += reading_notes(request.unread, guessed, in_parts)
        found: dict[str, Suggestion] = {}
        for suggestion in (
            self.propose(request) if _can_aim(request) else warning_clues(board, side)
        ):
            if suggestion.word not in found and request.accepts(suggestion):
                found[suggestion.word] = replace(suggestion, notes=(*notes, *suggestion.notes))
                if len(found) == request.top:
                    break
        return list(found.values())

    def _with_guesses(self, board: Board) -> tuple[Board, list[Card]]:
        guessed = []
        for card in self._unread(board, "guess"):
            stand_in = guess_stand_in(card.meaning, board.language)
            if stand_in and self.can_read(stand_in):
                guessed.append(replace(card, stand_in=stand_in))
                board = board.with_card(card.word, guessed[-1])
        return board, guessed

    def _unread(self, board: Board, unknown: str) -> tuple[Card, ...]:
        if unknown == "refuse":
            return ()
        if unknown not in ("allow", "guess"):
            raise InvalidInputError(
                f"For unknown cards use refuse, allow or guess, not {quoted(unknown)}."
            )
        return tuple(card for card in board.open_cards if not self.can_read(card.meaning))


def play_on(generator: Generator, board: Board, team: Role, **asked: Any) -> list[Suggestion]:
    """Return `generator.suggest`'s clues, with any unknown cards allowed."""
    try:
        # A plug-in's own `suggest` may not take `unknown`.
        return generator.suggest(board, team, **asked)
    except UnknownWordError:
        return generator.suggest(board, team, **asked, unknown="allow")


def _can_aim(request: ClueRequest) -> bool:
    """Whether a card of the team can be read. A request that needs an unread one is refused."""
    unread = [card.word for card in request.unread if card.role is request.team]
    readable = len(request.board.remaining(request.team)) - len(unread)
    too_many = isinstance(request.number, int) and request.number > readable
    if needed := [word for word in unread if too_many or word in (request.targets or ())]:
        raise InvalidInputError(
            f"No clue can aim at the unknown {', '.join(map(quoted, needed))}. "
            "Add a stand-in, as in hagrid=giant, or ask for other cards."
        )
    return readable > 0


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
