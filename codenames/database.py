"""The one database, of studies and games: SQLite in the user's folder, or PostgreSQL by URL."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from codenames.errors import InvalidInputError, UnavailableError
from codenames.extras import extra_command
from codenames.versions import stored_row

# A writer waits this long for its turn before it gives up.
_WAIT_SECONDS = 60
# A host's idle database takes a while to wake.
_CONNECT_SECONDS = 30
# Any number, so long as every process that creates the tables locks the same one.
_SCHEMA_LOCK = 0xC0DE
# An address may hold a password, so no message repeats it.
_WRONG_ADDRESS = "The database must be a file, or postgresql://USER:PASSWORD@HOST:PORT/NAME."
# Settings such as "host=… password=…", and URLs that have lost some of their start.
_SERVER_ADDRESS = re.compile(
    r"(^|[\s;'\"])(host|hostaddr|server|dbname|user|password|service)\s*="
    r"|^\s*postgres(ql)?:|^[^/\\:]+:[^/\\].*@",
    re.IGNORECASE,
)


class Database:
    """Connections to one database. Threads may share it."""

    def __init__(self, location: str) -> None:
        self.engine = _engine(location)
        self._sqlite = self.engine.dialect.name == "sqlite"

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection whose failures become `UnavailableError`."""
        try:
            with self.engine.connect() as db:
                yield db
        except (sa.exc.DatabaseError, sa.exc.InterfaceError, sa.exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            if not self._sqlite:
                # The error may reach a stranger's page, and the cause names the host and user.
                logging.getLogger(__name__).error("PostgreSQL: %s", cause)
                cause = "the cause is in the program's own output"
            raise UnavailableError(
                f"The database cannot be used: {cause}. Check its address and try again."
            ) from error

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, which is on disk when the block ends."""
        with self.reading() as db, db.begin():
            if self._sqlite:
                # A transaction that reads first and locks later fails at once, without waiting.
                db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def one_statement(self) -> Iterator[sa.Connection]:
        """A connection that commits each statement, which saves two round trips to a server."""
        with self.reading() as db:
            yield db.execution_options(isolation_level="AUTOCOMMIT")

    @contextmanager
    def _changing_tables(self) -> Iterator[sa.Connection]:
        """A transaction that one process holds at a time."""
        if self._sqlite:
            with self.reading() as db:
                db.exec_driver_sql("PRAGMA journal_mode=WAL")
        with self.writing() as db:
            if not self._sqlite:
                db.execute(sa.select(sa.func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
            yield db


def _engine(location: str) -> sa.Engine:
    scheme, is_url, rest = location.strip().partition("://")
    if not is_url or scheme == "sqlite":
        path = Path(rest.removeprefix("/") if is_url else location).expanduser()
        if not is_url and _SERVER_ADDRESS.search(location) and not path.is_file():
            raise InvalidInputError(_WRONG_ADDRESS)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UnavailableError(
                f"The database cannot be made: {error.strerror}. "
                "Set CODENAMES_HOME to a folder that can be written to."
            ) from error
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _WAIT_SECONDS},
            max_overflow=-1,
            json_deserializer=stored_row("row")(json.loads),
        )
        sa.event.listen(engine, "connect", _set_up_sqlite)
        return engine
    if scheme not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise InvalidInputError(_WRONG_ADDRESS)
    try:
        return sa.create_engine(
            f"postgresql+psycopg://{_with_one_at(rest)}",
            # Hosts put a pooler in front, which drops idle connections and prepared statements.
            connect_args={"connect_timeout": _CONNECT_SECONDS, "prepare_threshold": None},
            pool_pre_ping=True,
            pool_timeout=_WAIT_SECONDS,
        )
    except ImportError:
        message = f"PostgreSQL needs psycopg. Install it with: {extra_command('postgres')}"
        raise UnavailableError(message) from None
    except (ValueError, sa.exc.ArgumentError):
        raise InvalidInputError(_WRONG_ADDRESS) from None


def _with_one_at(address: str) -> str:
    """Escape each @ of the user and password, or the rest of the password is taken for the host."""
    before_options = re.split(r"\?\w+=", address)[0]
    return address.replace("@", "%40", max(0, before_options.count("@") - 1))


def _set_up_sqlite(connection: Any, _record: object) -> None:
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
