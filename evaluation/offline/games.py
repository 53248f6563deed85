"""Play one seeded game between machines."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from codenames.card import Role, Variant
from codenames.clue import Number
from codenames.codebook.key_cards import BUILT_IN, deal_from_key_cards
from codenames.codebook.key_file import read_key_cards
from codenames.deal import default_deck
from codenames.errors import CodenamesError, InvalidInputError
from codenames.game import Game, Phase
from codenames.generators import Generator
from codenames.guessers import Guesser
from codenames.match import Mover, machine_clue, machine_guesses, play
from codenames.rules import HUMAN_PACE, Ending
from codenames.text import fold, quoted

OUTPACED, FORFEIT = "outpaced", "forfeit"
# Blue starts on half of a usual deck of key cards, so this many draws find one.
_KEY_DRAWS = 1000


class Mode(StrEnum):
    """A kind of tournament game. In `PACE`, red finds its cards at the pace of human teams."""

    SOLO = "solo"
    PACE = "pace"
    TWO_TEAM = "two-team"
    DUET = "duet"

    @classmethod
    def parse(cls, name: str) -> "Mode":
        """The mode with this name, in any case or spacing."""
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
        """The deck's words and the keys, for a digest: a file may change under its name."""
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
    """A turn as a tournament's file holds it."""

    team: str
    clue: str
    number: Number
    guesses: Sequence[str]
    #: Each guess's role on the giver's key.
    roles: Sequence[str]


@dataclass(frozen=True)
class Outcome:
    """How a game went, as a tournament's file holds it."""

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
    """Play the board that this seed deals. `red` defaults to the same players as `blue`.

    With `exact` a guesser takes its likeliest cards up to the number, never fewer or more.
    A team that cannot move, such as a generator with no legal clue, forfeits.
    """
    kind = Mode.parse(mode)
    game = (dealer or Dealer()).start(kind, seed)
    paced = kind is Mode.PACE
    rival = _at_human_pace(game, seed) if paced else partial(_move, *(red or blue), exact)
    try:
        for position in play(game, partial(_move, *blue, exact), rival):
            game = position
    except CodenamesError as error:
        winner = game.team.opponent.value if game.variant is Variant.CLASSIC else None
        return Outcome(winner, FORFEIT, game.team.value, _turns(game), str(error))
    outpaced = paced and game.ending is Ending.ALL_FOUND and game.winner is Role.RED
    ending = OUTPACED if outpaced else str(game.ending)
    return Outcome(game.winner and game.winner.value, ending, game.team.value, _turns(game))


def _move(generator: Generator, guesser: Guesser, exact: bool, game: Game) -> Game:
    if game.phase is Phase.CLUE:
        return machine_clue(game, generator)
    return machine_guesses(game, guesser, exact=exact)


def _at_human_pace(start: Game, seed: int) -> Mover:
    """Red, whose order of cards and count in each turn are the same whoever plays blue."""
    rng = random.Random(f"pace {seed}")
    order = list(start.board.remaining(Role.RED))
    rng.shuffle(order)

    def move(game: Game) -> Game:
        [count] = rng.choices(list(HUMAN_PACE), list(HUMAN_PACE.values()))
        return game.find([word for word in order if game.board.card(word).is_open][:count])

    return move


def _turns(game: Game) -> list[PlayedTurn]:
    turns = []
    for turn in game.history:
        team, clue = str(turn.team), turn.clue
        roles = [game.dealt_role(word, team).value for word in turn.guesses]
        turns.append(PlayedTurn(team, clue.word, clue.number, list(turn.guesses), roles))
    return turns
