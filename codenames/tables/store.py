"""The one store of games in progress, in the database that studies use.

A game is reached only through a seat's random token. A move is saved only on the revision that it
was made on, so one that is repeated, or that lost a race, changes nothing.
"""

import json
import os
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, TypeVar

import sqlalchemy as sa

from codenames.database import Database
from codenames.datafiles import default_database
from codenames.errors import (
    InvalidInputError,
    NoSuchGameError,
    StaleMoveError,
    UnavailableError,
    WrongSeatError,
)
from codenames.versions import check_version

#: Of the tables. A game's own JSON carries the version of its kind.
FORMAT_VERSION = 1
#: A game is deleted this long after its last move.
KEPT_DAYS = 30
#: Of each kind. Finished games make room for new ones; unfinished ones never do.
MAX_GAMES = 10_000
MAX_GAME_BYTES = 1_000_000
#: The seat that every game has, for following it. It cannot move, and must be shown no key.
WATCHER = "watcher"

_TOKEN_BYTES = 16
_TOKEN = re.compile(r"[0-9a-f]{32}")

_metadata = sa.MetaData()
_format = sa.Table("game_format", _metadata, sa.Column("version", sa.Integer, nullable=False))
_games = sa.Table(
    "games",
    _metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("is_over", sa.Boolean, nullable=False),
    sa.Column("moved_at", sa.Double, nullable=False, index=True),
    sa.Column("state", sa.Text, nullable=False),
)
_seats = sa.Table(
    "game_seats",
    _metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column(
        "game_id", sa.ForeignKey(_games.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("seat", sa.Text, nullable=False),
)

State = TypeVar("State")


@dataclass(frozen=True)
class Kept(Generic[State]):
    """One revision of a game, as opened from one seat. `state` is whole, with any key."""

    id: str
    seat: str
    token: str
    revision: int
    state: State

    def at(self, revision: int) -> "Kept[State]":
        """This game, if it is at the revision that a move names. Any other is refused as stale."""
        if revision != self.revision:
            raise StaleMoveError(self.revision)
        return self


@dataclass(frozen=True)
class GameStore(Generic[State]):
    """The games of one kind. Each change is on disk when its method returns."""

    kind: str
    #: A state as values for JSON that include a format version, and the way back.
    to_dict: Callable[[State], Any]
    from_dict: Callable[[Any], State]
    is_over: Callable[[State], bool]

    def create(self, state: State, *seats: str, token: str | None = None) -> Kept[State]:
        """Keep a new game with these seats and a watcher's, and open it from the first.

        `token` is for that seat, if an address has been handed out already.
        """
        tokens = {seat: secrets.token_hex(_TOKEN_BYTES) for seat in (*seats, WATCHER)}
        first = next(iter(tokens))
        tokens[first] = token or tokens[first]
        game_id = secrets.token_hex(_TOKEN_BYTES)
        kept = Kept(game_id, first, tokens[first], 0, state)
        rows = [{"token": each, "game_id": game_id, "seat": seat} for seat, each in tokens.items()]
        with _database().writing() as db:
            self._make_room(db)
            db.execute(_games.insert(), {"id": game_id, "kind": self.kind, **self._row(kept)})
            db.execute(_seats.insert(), rows)
        return kept

    def open(self, token: str) -> Kept[State]:
        """The game as it is now."""
        row = self._find(token, *_games.c, _seats.c.seat)
        return Kept(row.id, row.seat, token, row.revision, self.from_dict(json.loads(row.state)))

    def revision(self, token: str) -> int:
        """The game's revision alone, for a page that asks often."""
        return int(self._find(token, _games.c.revision).revision)

    def holds(self, game_id: str) -> bool:
        """Whether a game has this id. An id opens nothing, so it need not be kept secret."""
        if not _TOKEN.fullmatch(game_id):
            return False
        query = sa.select(_games.c.id).where(_games.c.id == game_id, ~_expired())
        with _database().one_statement() as db:
            return db.scalar(query) is not None

    def tokens(self, kept: Kept[State]) -> dict[str, str]:
        """Every seat's token. The caller decides who may be shown which."""
        query = sa.select(_seats).where(_seats.c.game_id == kept.id).order_by(_seats.c.seat)
        with _database().one_statement() as db:
            return {row.seat: row.token for row in db.execute(query)}

    def save(self, kept: Kept[State], state: State) -> Kept[State]:
        """Make `state` the next revision. `StaleMoveError` says that another move came first."""
        if kept.seat == WATCHER:
            raise WrongSeatError("This link only watches the game.")
        saved = replace(kept, state=state, revision=kept.revision + 1)
        unmoved = _games.c.id == kept.id, _games.c.revision == kept.revision
        with _database().one_statement() as db:
            written = db.execute(_games.update().where(*unmoved), self._row(saved)).rowcount
        if not written:
            raise StaleMoveError(self.revision(kept.token))
        return saved

    def _row(self, kept: Kept[State]) -> dict[str, object]:
        state = json.dumps(self.to_dict(kept.state), separators=(",", ":"))
        if len(state) > MAX_GAME_BYTES:
            raise InvalidInputError(f"This game is over the limit of {MAX_GAME_BYTES:,} bytes.")
        return {
            "revision": kept.revision,
            "is_over": self.is_over(kept.state),
            "moved_at": time.time(),
            "state": state,
        }

    def _find(self, token: str, *columns: sa.ColumnElement[Any]) -> sa.Row[Any]:
        if not _TOKEN.fullmatch(token):
            raise NoSuchGameError("This address names no game. It may have been cut short.")
        query = (
            sa.select(*columns)
            .join_from(_games, _seats)
            .where(_seats.c.token == token, _games.c.kind == self.kind, ~_expired())
        )
        with _database().one_statement() as db:
            row = db.execute(query).first()
        if row is None:
            raise NoSuchGameError(
                f"This game is not kept here any more. Games last {KEPT_DAYS} days from a move."
            )
        return row

    def _make_room(self, db: sa.Connection) -> None:
        db.execute(_games.delete().where(_expired()))
        ours = _games.c.kind == self.kind
        if db.execute(sa.select(sa.func.count()).where(ours)).scalar_one() < MAX_GAMES:
            return
        finished = sa.select(_games.c.id).where(ours, _games.c.is_over).order_by(_games.c.moved_at)
        oldest = db.scalar(finished.limit(1))
        if oldest is None:
            raise UnavailableError(
                f"This server has its limit of {MAX_GAMES:,} unfinished games. Try again later."
            )
        db.execute(_games.delete().where(_games.c.id == oldest))


class _GameDatabase(Database):
    def __init__(self, location: str) -> None:
        super().__init__(location)
        with self._changing_tables() as db:
            if not sa.inspect(db).has_table(_format.name):
                _metadata.create_all(db, checkfirst=False)
                db.execute(_format.insert().values(version=FORMAT_VERSION))
            check_version(db.scalar(sa.select(_format.c.version)), FORMAT_VERSION, "game database")


def _database() -> Database:
    return _shared(default_database(), os.getpid())


@cache
def _shared(location: str, process: int) -> Database:
    """Kept by process, since a forked one must not use its parent's connections."""
    return _GameDatabase(location)


def _expired() -> sa.ColumnElement[bool]:
    return _games.c.moved_at < time.time() - KEPT_DAYS * 24 * 60 * 60
