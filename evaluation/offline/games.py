"""Play one seeded game between machines."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from codenames.card import Role, Variant
from codenames.clue import Number
from codenames.codebook.key_cards import BUILT_IN, deal_from_key_cards
from codenames.codebook.key_file import read_key_cards
from codenames.deal import default_deck
from codenames.errors import CodenamesError, InvalidInputError
from codenames.game import Game, Phase
from codenames.generators import Generator
from codenames.guessers import Guesser
from codenames.match import machine_clue, machine_guesses
from codenames.text import fold, quoted

#: The cards that recorded human teams found in a turn, with how many turns found that many.
HUMAN_PACE = {0: 1, 1: 32, 2: 44, 3: 4, 5: 1}
OUTPACED, FORFEIT = "outpaced", "forfeit"
# Blue starts on half of a usual deck of key cards, so this many draws find one.
_KEY_DRAWS = 1000


class Mode(StrEnum):
    SOLO = "solo"
    PACE = "pace"
    TWO_TEAM = "two-team"
    DUET = "duet"

    @classmethod
    def parse(cls, name: str) -> "Mode":
        names = {fold(mode): mode for mode in cls} | {
            "classic": cls.TWO_TEAM,
            "humanpace": cls.PACE,
        }
        if fold(name) not in names:
            raise InvalidInputError(f"{quoted(name)} is not a mode. Use {', '.join(cls)}.")
        return names[fold(name)]


@dataclass(frozen=True)
class Dealer:
    """Where boards come from: a deck of words (by default ours) and, if given, key cards."""

    deck: Sequence[str] | None = None
    key_cards: str | None = None

    def contents(self) -> tuple[object, ...]:
        """The words and the keys themselves, since a file may change under its name."""
        keys = self.key_cards
        listed = keys if keys is None or keys == BUILT_IN else read_key_cards(keys)
        return tuple(self.deck or default_deck()), listed

    def start(self, mode: Mode, seed: int) -> Game:
        """The game that this seed deals. Blue starts, and has the extra card."""
        variant = {Mode.SOLO: Variant.SOLO, Mode.DUET: Variant.DUET}.get(mode, Variant.CLASSIC)
        if self.key_cards is None:
            return Game.deal(self.deck, seed=seed, variant=variant, first=Role.BLUE)
        if variant is Variant.DUET:
            raise InvalidInputError("Duet cannot be dealt from key cards. Play it separately.")
        rng = random.Random(seed)
        for _ in range(_KEY_DRAWS):
            board = deal_from_key_cards(
                self.deck, seed=rng.getrandbits(64), key_cards=self.key_cards
            )
            if board.variant is Variant.CLASSIC and board.starting_team is Role.BLUE:
                return Game.start(replace(board, variant=variant))
        raise InvalidInputError("A tournament needs two-team key cards on which blue starts.")


@dataclass(frozen=True)
class PlayedTurn:
    team: str
    clue: str
    number: Number
    guesses: Sequence[str]
    #: Each guess's role on the giver's key.
    roles: Sequence[str]


@dataclass(frozen=True)
class Outcome:
    #: "blue" for a won solo or Duet game, and None for a lost one.
    winner: str | None
    #: One of `Ending`, or `OUTPACED` or `FORFEIT`.
    ending: str
    #: The team that moved last.
    last: str
    turns: Sequence[PlayedTurn]
    #: Why a player could not move, in a forfeit.
    error: str | None = None


def play_game(
    mode: str,
    seed: int,
    blue: tuple[Generator, Guesser],
    red: tuple[Generator, Guesser] | None = None,
    *,
    exact: bool = False,
    dealer: Dealer | None = None,
) -> Outcome:
    """The game on the board with this seed. `red` defaults to the same players as `blue`.

    With `exact` a guesser takes its likeliest cards up to the number, never fewer or more.
    A team that cannot move, such as a generator with no legal clue, forfeits.
    """
    kind = Mode.parse(mode)
    game = (dealer or Dealer()).start(kind, seed)
    pace = _pace(game, seed)
    while not game.is_over:
        if kind is Mode.PACE and game.team is Role.RED:
            game = _cover(game, *next(pace))
            if not game.board.remaining(Role.RED):
                return Outcome(Role.RED.value, OUTPACED, Role.RED.value, _turns(game))
            continue
        generator, guesser = red if red and game.team is Role.RED else blue
        try:
            if game.phase is Phase.CLUE:
                game = machine_clue(game, generator)
            game = machine_guesses(game, guesser, exact=exact)
        except CodenamesError as error:
            winner = game.team.opponent.value if game.variant is Variant.CLASSIC else None
            return Outcome(winner, FORFEIT, game.team.value, _turns(game), str(error))
    return Outcome(
        game.winner and game.winner.value, str(game.ending), game.team.value, _turns(game)
    )


def _pace(game: Game, seed: int) -> Iterator[tuple[list[str], int]]:
    """Red's order of cards, and its count in each turn: the same whoever plays blue."""
    rng = random.Random(f"pace {seed}")
    order = list(game.board.remaining(Role.RED))
    rng.shuffle(order)
    while True:
        yield order, rng.choices(list(HUMAN_PACE), list(HUMAN_PACE.values()))[0]


def _cover(game: Game, order: Sequence[str], count: int) -> Game:
    """The game after red has found its next cards. It needs no clue, so it leaves no history."""
    board = game.board
    for word in [word for word in order if board.card(word).is_open][:count]:
        board = board.reveal(word)
    return replace(game, boards=(board,), team=Role.BLUE)


def _turns(game: Game) -> list[PlayedTurn]:
    turns = []
    for turn in game.history:
        key = game.initial[-1 if turn.team is Role.RED else 0]
        roles = [key.card(word).role.value for word in turn.guesses]
        clue = turn.clue
        turns.append(PlayedTurn(str(turn.team), clue.word, clue.number, list(turn.guesses), roles))
    return turns
