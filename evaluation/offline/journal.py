"""Finished games, kept one a line so that a tournament can resume."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from codenames.datafiles.notes import note
from codenames.datafiles.writing import write_whole
from codenames.errors import InvalidInputError, UnavailableError
from codenames.generators import Generator
from codenames.guessers import Guesser
from codenames.language import ENGLISH
from codenames.registry import generators, guessers
from codenames.text import counted
from codenames.versions import check_version
from evaluation.offline.games import GENERATOR, Outcome, PlayedTurn

FORMAT_VERSION = 2
_KIND = "codenames tournament"
_HEADER = {"kind": _KIND, "version": FORMAT_VERSION}


@dataclass(frozen=True, init=False)
class Team:
    """Two players, each a name as the registry reads it. An object is kept under a new name."""

    generator: str
    guesser: str

    def __init__(self, generator: str | Generator, guesser: str | Guesser) -> None:
        object.__setattr__(self, "generator", generators.name_of(generator))
        object.__setattr__(self, "guesser", guessers.name_of(guesser))


@dataclass(frozen=True)
class Fixture:
    """Everything that decides one game, so that a stored game is reused only for the same one."""

    mode: str
    seed: int
    blue: Team
    #: Blue's rival in a two-team game.
    red: Team | None
    exact: bool
    #: A digest of the words and key cards that are dealt from.
    deck: str
    #: The signatures of blue's players and then red's.
    signatures: tuple[str, ...]
    language: str = ENGLISH

    def team(self, side: str) -> Team:
        """The team that plays this colour. In Duet, blue's players play both."""
        return self.red if self.red and side == "red" else self.blue

    def player(self, side: str, seat: str) -> str:
        """The name of this colour's `GENERATOR` or `GUESSER`."""
        return self.team(side).generator if seat == GENERATOR else self.team(side).guesser


def read_journal(path: str | Path) -> dict[Fixture, Outcome]:
    """The games in the file, if it exists. Damaged lines are passed over, and counted.

    Of a game that was played again, the last line counts.
    """
    path = Path(path)
    if not path.exists() or not path.stat().st_size:
        return {}
    # After a power cut, what had not reached the disk reads as zeros.
    first, *lines = path.read_bytes().replace(b"\0", b"\n").splitlines()
    try:
        header = json.loads(first)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("kind") != _KIND:
        raise InvalidInputError(f"{path} is not a file of tournament games. Name another file.")
    check_version(header.get("version"), FORMAT_VERSION, "file of games")
    games = [_read_game(line) for line in lines if line.strip()]
    if damaged := games.count(None):
        note(f"{path}: passed over {counted(damaged, 'damaged line')}.")
    return dict(filter(None, games))


@contextmanager
def open_journal(path: Path) -> Iterator[Callable[[Fixture, Outcome], None]]:
    """Yields the function that adds a game. Each is on disk before the call returns."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _upgrade(path)
    with path.open("a+b", buffering=0) as file:

        def write(record: object) -> None:
            file.write(json.dumps(record).encode() + b"\n")

        if not file.tell():
            write(_HEADER)
        file.seek(-1, 2)
        if file.read(1) != b"\n":
            file.write(b"\n")
        yield lambda game, outcome: write({"game": asdict(game), "outcome": asdict(outcome)})


def _upgrade(path: Path) -> None:
    """Raise an older file's version, or an older release would take new games for damaged lines."""
    stored = path.read_bytes().replace(b"\0", b"\n") if path.exists() else b""
    first, _, games = stored.partition(b"\n")
    if first and json.loads(first) != _HEADER:
        write_whole(path, f"{json.dumps(_HEADER)}\n{games.decode(errors='replace')}")


def _read_game(line: bytes) -> tuple[Fixture, Outcome] | None:
    try:
        record = json.loads(line)
        game, outcome = record["game"], record["outcome"]
        game["blue"], game["red"] = Team(**game["blue"]), game["red"] and Team(**game["red"])
        game["signatures"] = tuple(game["signatures"])
        outcome["turns"] = [PlayedTurn(**turn) for turn in outcome["turns"]]
        return Fixture(**game), Outcome(**outcome)
    except (ValueError, TypeError, KeyError, RecursionError, UnavailableError):
        return None
