"""What each companion's page keeps for one player: its choices, and the game in each mode.

The fields are a stored format, so a change to them needs a new version and a migration.
"""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from pydantic import TypeAdapter

from codenames.companions import guess_who, hangman, minesweeper, wordle
from codenames.tables.store import GameStore
from codenames.versions import check_version, stored_row

FORMAT_VERSION = 1

Mode = Literal["play", "help", "compare"]


def new_seed() -> int:
    """Return a seed for a new game."""
    return secrets.randbits(32)


def draw(choices: Sequence[str], seed: int) -> str:
    """Return the secret that `play --seed` deals on the command line."""
    return random.Random(seed).choice(choices)


@dataclass(frozen=True)
class OwnFile:
    """A file that the player gave. `key` finds its text with `load_upload`."""

    name: str
    key: str


@dataclass(frozen=True)
class WordleState:
    """`rows` are the guesses at `answer`, and `copied` those of a game elsewhere.

    `seed` deals the next answer. `colouring` says that the last copied row came without colours.
    """

    seed: int
    mode: Mode = "play"
    length: int = 5
    strategy: str = wordle.STRATEGIES[0]
    hard: bool = False
    weighted: bool = False
    hints: bool = False
    answers: OwnFile | None = None
    allowed: OwnFile | None = None
    answer: str = ""
    rows: tuple[wordle.Row, ...] = ()
    copied: tuple[wordle.Row, ...] = ()
    colouring: bool = False

    @property
    def is_idle(self) -> bool:
        """Whether neither mode has a game under way."""
        return all(not rows or wordle.is_over(rows) for rows in (self.rows, self.copied))


@dataclass(frozen=True)
class HangmanState:
    """`tried` are the guesses at `word`. A game elsewhere is typed as `pattern` and `missed`.

    `seed` deals the next word, and `tree` is the solver's seed, which lasts for a game. `order`
    has the typed letters in the order that they came, since a letter's bits depend on it.
    """

    seed: int
    tree: int
    mode: Mode = "play"
    lives: int = hangman.LIVES
    strategy: str = hangman.STRATEGIES[0]
    hints: bool = False
    words: OwnFile | None = None
    word: str = ""
    tried: str = ""
    pattern: str = ""
    missed: str = ""
    order: str = ""
    compared_length: int | None = None

    @property
    def is_idle(self) -> bool:
        """Whether neither mode has a game under way."""
        over = not self.word or hangman.Position.of(self.word, self.tried).is_over(self.lives)
        return over and not self.pattern


@dataclass(frozen=True)
class Race:
    """A `Duel`, with a name for its cast in place of the cast."""

    cast: str
    secrets: tuple[str, str]
    answers: tuple[tuple[guess_who.Answer, ...], tuple[guess_who.Answer, ...]]
    is_over: bool


@dataclass(frozen=True)
class GuessWhoState:
    """`heard` are the answers in a game elsewhere, about the cast named `heard_of`.

    `seed` deals the next race.
    """

    seed: int
    mode: Mode = "play"
    characters: Literal["monsters", "random", "file"] = "monsters"
    cast_seed: int = 0
    cast: OwnFile | None = None
    strategy: str = guess_who.STRATEGIES[0]
    hints: bool = False
    race: Race | None = None
    heard_of: str = ""
    heard: tuple[guess_who.Answer, ...] = ()
    theirs: int | None = None

    @property
    def cast_name(self) -> str:
        """A name for the cast in use, which no other cast has."""
        if self.characters == "random":
            return f"random {self.cast_seed}"
        return self.cast.key if self.characters == "file" and self.cast else "monsters"

    @property
    def is_idle(self) -> bool:
        """Whether neither mode has a game under way."""
        return (self.race is None or self.race.is_over) and not self.heard


@dataclass(frozen=True)
class MinesweeperState:
    """`copied` is a game elsewhere, and `tapped` the numbers that were put in one by one."""

    game: minesweeper.MinesweeperGame
    copied: minesweeper.Position
    tapped: tuple[minesweeper.Move, ...] = ()
    mode: Mode = "play"
    heat: Literal["exact", "independent", "difference", "off"] = "exact"
    every_move: bool = False

    @property
    def is_idle(self) -> bool:
        """Whether neither mode has a game under way."""
        copying = any(map(str.isdigit, "".join(self.copied.rows)))
        return (self.game.over or not self.game.moves) and not copying


class _Idling(Protocol):
    @property
    def is_idle(self) -> bool: ...


_State = TypeVar("_State", bound=_Idling)


def _store(kind: str, shape: type[_State]) -> GameStore[_State]:
    adapter = TypeAdapter(shape)

    def to_dict(state: _State) -> dict[str, Any]:
        return {"version": FORMAT_VERSION, **adapter.dump_python(state, mode="json")}

    def from_dict(data: dict[str, Any]) -> _State:
        check_version(data.get("version"), FORMAT_VERSION, f"{kind} game")
        with stored_row(f"{kind} game"):
            return adapter.validate_python(data)

    return GameStore(kind, to_dict, from_dict, lambda state: state.is_idle)


WORDLE = _store("wordle", WordleState)
HANGMAN = _store("hangman", HangmanState)
GUESS_WHO = _store("guess-who", GuessWhoState)
MINESWEEPER = _store("minesweeper", MinesweeperState)
