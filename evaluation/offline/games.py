"""Play one seeded game between machines."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial

from codenames.card import Role, Variant
from codenames.chat import counting_usage
from codenames.clue import Number
from codenames.codebook.key_cards import BUILT_IN, deal_from_key_cards
from codenames.codebook.key_file import read_key_cards
from codenames.deal import deck_language, default_deck
from codenames.errors import InvalidInputError
from codenames.game import Game, Phase
from codenames.generators import Generator
from codenames.guessers import Guesser
from codenames.match import Mover, best_clue, machine_guesses, play
from codenames.rules import HUMAN_PACE, Ending
from codenames.text import fold, quoted
from evaluation.offline.failures import FAILURES, cause_of, is_breakdown

OUTPACED, FORFEIT = "outpaced", "forfeit"
GENERATOR, GUESSER = "generator", "guesser"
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
    """Where boards come from: a deck of words (by default the language's) and any key cards."""

    deck: Sequence[str] | None = None
    key_cards: str | None = None
    #: If it is not given, the deck's own, or English.
    language: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", deck_language(self.deck, self.language or None))

    def contents(self) -> tuple[object, ...]:
        """The deck's words and the keys, for a digest: a file may change under its name."""
        keys = self.key_cards
        listed = keys if keys is None or keys == BUILT_IN else read_key_cards(keys)
        return tuple(self.deck or default_deck(self.language)), listed

    def start(self, mode: Mode, seed: int) -> Game:
        """The game that this seed deals. Blue starts, and has the extra card."""
        variant = {Mode.SOLO: Variant.SOLO, Mode.DUET: Variant.DUET}.get(mode, Variant.CLASSIC)
        if self.key_cards is None:
            return Game.deal(
                self.deck, seed=seed, variant=variant, first=Role.BLUE, language=self.language
            )
        if variant is Variant.DUET:
            raise InvalidInputError("Duet cannot be dealt from key cards. Play it separately.")
        rng = random.Random(seed)
        for _ in range(_KEY_DRAWS):
            board = deal_from_key_cards(
                self.deck or default_deck(self.language),
                seed=rng.getrandbits(64),
                key_cards=self.key_cards,
            )
            if board.variant is Variant.CLASSIC and board.starting_team is Role.BLUE:
                return Game.start(replace(board, variant=variant, language=self.language))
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
    #: What the generator meant, and why. Version 1 has neither these nor the times.
    targets: Sequence[str] = field(default_factory=list)
    reason: str = ""
    #: By the clock, so two runs of one game are equal without them.
    clue_seconds: float | None = field(default=None, compare=False)
    guess_seconds: float | None = field(default=None, compare=False)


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
    #: Which of that team's players it was: `GENERATOR` or `GUESSER`.
    failed: str | None = None
    #: The player raised an error or its endpoint failed, so the next run plays this game again.
    breakdown: bool = False
    #: The board as dealt, as `Board.to_line` writes it; in Duet, blue's side and then red's.
    boards: Sequence[str] = field(default_factory=list)
    #: Duet: the picks that were made after the last turn.
    sudden_death: Sequence[str] = field(default_factory=list)
    #: What language models used, by seat, such as "blue generator". See `chat.take_usage`.
    usage: Mapping[str, Mapping[str, int]] = field(default_factory=dict, compare=False)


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
    A team forfeits if a player has no legal move, or raises any error.
    """
    kind = Mode.parse(mode)
    game = (dealer or Dealer()).start(kind, seed)
    paced, log = kind is Mode.PACE, _Log(exact)
    rival = _at_human_pace(game, seed) if paced else partial(log.move, *(red or blue))
    try:
        for position in play(game, partial(log.move, *blue), rival):
            game = position
    except FAILURES as error:
        winner = game.team.opponent if game.variant is Variant.CLASSIC else None
        return replace(
            log.outcome(game, winner, FORFEIT),
            error=cause_of(error),
            failed=_to_move(game),
            breakdown=is_breakdown(error),
        )
    outpaced = paced and game.ending is Ending.ALL_FOUND and game.winner is Role.RED
    return log.outcome(game, game.winner, OUTPACED if outpaced else str(game.ending))


class _Log:
    """Makes the machines' moves, and notes what a `Game` does not hold."""

    def __init__(self, exact: bool) -> None:
        self._exact = exact
        self._turns: list[PlayedTurn] = []
        self._usage: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def move(self, generator: Generator, guesser: Guesser, game: Game) -> Game:
        with counting_usage(self._usage[f"{game.team} {_to_move(game)}"]):
            if game.phase is Phase.CLUE:
                return self._give_clue(generator, game)
            return self._guess(guesser, game)

    def outcome(self, game: Game, winner: Role | None, ending: str) -> Outcome:
        return Outcome(
            winner and winner.value,
            ending,
            game.team.value,
            self._turns,
            boards=[board.to_line() for board in game.initial],
            sudden_death=[pick.word for pick in game.sudden_death_picks],
            usage={seat: dict(used) for seat, used in self._usage.items() if used},
        )

    def _give_clue(self, generator: Generator, game: Game) -> Game:
        start = time.perf_counter()
        clue = best_clue(game, generator)
        seconds, moved = _seconds_since(start), game.give_clue(clue.word, clue.number)
        # A plug-in may put anything in these, and the file must still be written.
        meant = list(map(str, clue.targets or ())), str(clue.reason or "")
        turn = PlayedTurn(game.team.value, clue.word, clue.number, [], [], *meant, seconds)
        self._turns.append(turn)
        return moved

    def _guess(self, guesser: Guesser, game: Game) -> Game:
        start = time.perf_counter()
        moved = machine_guesses(game, guesser, exact=self._exact)
        if game.phase is Phase.GUESS:
            guesses = list(moved.history[-1].guesses)
            roles = [game.dealt_role(word, game.team).value for word in guesses]
            self._turns[-1] = replace(
                self._turns[-1], guesses=guesses, roles=roles, guess_seconds=_seconds_since(start)
            )
        return moved


def _to_move(game: Game) -> str:
    return GENERATOR if game.phase is Phase.CLUE else GUESSER


def _seconds_since(start: float) -> float:
    return round(time.perf_counter() - start, 4)


def _at_human_pace(start: Game, seed: int) -> Mover:
    """Red, whose order of cards and count in each turn are the same whoever plays blue."""
    rng = random.Random(f"pace {seed}")
    order = list(start.board.remaining(Role.RED))
    rng.shuffle(order)

    def move(game: Game) -> Game:
        [count] = rng.choices(list(HUMAN_PACE), list(HUMAN_PACE.values()))
        return game.find([word for word in order if game.board.card(word).is_open][:count])

    return move
