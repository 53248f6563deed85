"""The studies' tables in the database, and their settings."""

import os
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from codenames.database import Database
from codenames.datafiles import default_database
from codenames.versions import check_version
from evaluation.study import schema

_IS_VERSION = schema.settings.c.name == "version"


class Store(Database):
    """The database, with the studies' tables in it. Threads may share it."""

    def __init__(self, location: str) -> None:
        super().__init__(location)
        with self.reading() as db:
            ready = sa.inspect(db).has_table(schema.settings.name)
        if not ready:
            self._create_tables()
        with self.reading() as db:
            current = _version(db) == schema.VERSION
        if not current:
            self._migrate()

    def setting(self, name: str) -> str | None:
        with self.reading() as db:
            query = sa.select(schema.settings.c.value).where(schema.settings.c.name == name)
            value: str | None = db.scalar(query)
        return value

    def set_setting(self, name: str, value: str | None) -> None:
        with self.writing() as db:
            db.execute(schema.settings.delete().where(schema.settings.c.name == name))
            if value is not None:
                db.execute(schema.settings.insert().values(name=name, value=value))

    def purge(self) -> None:
        """Clear deleted rows out of SQLite's log. PostgreSQL's own vacuum does the like."""
        if self._sqlite:
            with self.reading() as db:
                db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _create_tables(self) -> None:
        with self._changing_tables() as db:
            if not sa.inspect(db).has_table(schema.settings.name):
                schema.metadata.create_all(db, checkfirst=False)
                db.execute(
                    schema.settings.insert().values(name="version", value=str(schema.VERSION))
                )

    def _migrate(self) -> None:
        with self._changing_tables() as db:
            for version in range(_version(db) + 1, schema.VERSION + 1):
                for column in schema.ADDED[version]:
                    definition = sa.schema.CreateColumn(column).compile(db)
                    db.exec_driver_sql(f"ALTER TABLE {column.table.name} ADD COLUMN {definition}")
            db.execute(
                schema.settings.update().where(_IS_VERSION).values(value=str(schema.VERSION))
            )


def _version(db: sa.Connection) -> int:
    """The database's version. One that this release cannot know is refused."""
    stored = db.scalar(sa.select(schema.settings.c.value).where(_IS_VERSION)) or ""
    check_version(int(stored) if stored.isdecimal() else stored, schema.VERSION, "study database")
    return int(stored)


def open_store(location: str | Path | None = None) -> Store:
    """The store at a PostgreSQL URL or in a SQLite file. It is created if it is not there."""
    return _shared(str(location or default_database()), os.getpid())


@cache
def _shared(location: str, process: int) -> Store:
    """Kept by process, since a forked one must not use its parent's connections."""
    return Store(location)
