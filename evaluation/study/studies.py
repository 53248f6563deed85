"""A study's life: it collects clues, is open for judging, and is closed."""

import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.text import fold, printable, quoted
from codenames.versions import stored_row
from evaluation.study import JUDGE_LINK, WRITER_LINK, schema
from evaluation.study.design import Design
from evaluation.study.freezing import freeze
from evaluation.study.material import Entry, Item, read_entry
from evaluation.study.players import with_players
from evaluation.study.store import Store


class State(StrEnum):
    COLLECTING = "collecting clues"
    OPEN = "open for judging"
    CLOSED = "closed"


@dataclass(frozen=True)
class Study:
    """A study as it stood when it was read."""

    store: Store
    id: int
    design: Design
    state: State
    secret: str = field(repr=False)
    judge_code: str
    writer_code: str
    notes: tuple[str, ...]
    #: How many participants have been deleted.
    deleted: int

    def links(self, address: str) -> dict[str, str]:
        """The links to hand out now, for an app served at this address."""
        home = address.rstrip("/")
        links = {}
        if self.state is not State.CLOSED:
            links["judges_link"] = f"{home}/?{JUDGE_LINK}={self.judge_code}"
        if self.state is State.COLLECTING:
            links["writers_link"] = f"{home}/?{WRITER_LINK}={self.writer_code}"
        return links

    def keyed_hash(self, purpose: str, name: str) -> str:
        """What is stored in place of a name or a Prolific id."""
        message = f"{purpose}:{fold(name)}".encode(errors="replace")
        return hmac.new(self.secret.encode(), message, "sha256").hexdigest()

    def alias(self, name: str) -> str:
        """What is stored in place of a writer's name."""
        return self.keyed_hash("alias", name)

    def lock(self, db: sa.Connection, *states: State) -> sa.Row[Any]:
        """Hold the study's row until the transaction ends, and insist on one of these states."""
        query = schema.studies.select().where(schema.studies.c.id == self.id)
        row = db.execute(query.with_for_update(key_share=True)).one()
        if row.state not in states:
            raise IllegalMoveError(
                f"That needs a study that is {' or '.join(states)}. This one is {row.state}."
            )
        return row

    def update(self, db: sa.Connection, **values: object) -> None:
        """Set these columns of the study's row."""
        db.execute(schema.studies.update().where(schema.studies.c.id == self.id).values(values))

    def entries(self) -> list[Entry]:
        """The finished clues and games, oldest first."""
        with self.store.reading() as db:
            return _entries(db, self)

    def items(self) -> dict[int, Item]:
        """The frozen items, by their ids."""
        return {} if self.state is State.COLLECTING else _items(self.store, self.id, self.secret)


def create_study(store: Store, design: Design) -> Study:
    """A new study that is collecting clues or, if it needs none from people, is already open."""
    design = with_players(design)
    frozen = None if design.people else freeze(design, [])
    with store.writing() as db:
        if db.scalar(sa.select(schema.studies.c.id).where(schema.studies.c.name == design.name)):
            raise InvalidInputError(f"There is a study {quoted(design.name)}. Choose another name.")
        db.execute(
            schema.studies.insert().values(
                name=design.name,
                design=design.to_dict(),
                state=State.COLLECTING.value,
                secret=secrets.token_hex(32),
                judge_code=secrets.token_hex(8),
                writer_code=secrets.token_hex(8),
                notes=[],
            )
        )
    study = find_study(store, design.name)
    return _open(study, [], *frozen) if frozen else study


def list_studies(store: Store, *conditions: sa.ColumnElement[bool]) -> list[Study]:
    """The studies that meet these conditions, the newest first."""
    query = schema.studies.select().where(*conditions).order_by(schema.studies.c.id.desc())
    with store.reading() as db, stored_row("study"):
        return [
            Study(
                store=store,
                id=row.id,
                design=Design.from_dict(row.design),
                state=State(row.state),
                secret=row.secret,
                judge_code=row.judge_code,
                writer_code=row.writer_code,
                notes=tuple(row.notes),
                deleted=row.deleted,
            )
            for row in db.execute(query)
        ]


def find_study(store: Store, name: str) -> Study:
    """The study with this name. If there is none, the error lists those that exist."""
    if found := list_studies(store, schema.studies.c.name == printable(name.strip())):
        return found[0]
    names = ", ".join(quoted(study.design.name) for study in list_studies(store)[:10])
    fix = f"The studies are {names}." if names else "Make one with: codenames study create NAME"
    raise InvalidInputError(f"There is no study {quoted(name)}. {fix}")


def invited_to(store: Store, code: str, *, writer: bool) -> Study | None:
    """The study behind a judges' or a writers' link."""
    column = schema.studies.c.writer_code if writer else schema.studies.c.judge_code
    return next(iter(list_studies(store, column == printable(code))), None)


def open_judging(study: Study, progress: Callable[[int, int], object] | None = None) -> Study:
    """Make the machines' clues and freeze every item. A closed study just opens again."""
    if study.state is not State.COLLECTING:
        return _move(study, State.OPEN)
    # Freezing takes a while. If a clue arrives or is deleted meanwhile, it is done again.
    while study.state is State.COLLECTING:
        entries = study.entries()
        study = _open(study, entries, *freeze(study.design, entries, progress))
    return study


def close_judging(study: Study) -> Study:
    """Stop taking answers."""
    return _move(study, State.CLOSED)


def _entries(db: sa.Connection, study: Study) -> list[Entry]:
    table = schema.entries
    query = table.select().where(table.c.study_id == study.id, table.c.done).order_by(table.c.id)
    return [read_entry(row.content, imported=bool(row.digest)) for row in db.execute(query)]


def _open(study: Study, entries: list[Entry], items: list[Item], notes: list[str]) -> Study:
    rows = [{"study_id": study.id, "content": item.to_dict()} for item in items]
    with study.store.writing() as db:
        # A second click may have got here first.
        if study.lock(db, *State).state == State.COLLECTING and _entries(db, study) == entries:
            db.execute(schema.items.insert(), rows)
            study.update(db, state=State.OPEN.value, notes=notes)
    return find_study(study.store, study.design.name)


def _move(study: Study, state: State) -> Study:
    with study.store.writing() as db:
        study.lock(db, State.OPEN, State.CLOSED)
        study.update(db, state=state.value)
    return find_study(study.store, study.design.name)


@lru_cache(maxsize=16)
def _items(store: Store, study_id: int, _secret: str) -> dict[int, Item]:
    """Items never change. The secret tells this study from one that a restored backup replaced."""
    query = schema.items.select().where(schema.items.c.study_id == study_id)
    with store.reading() as db:
        rows = db.execute(query.order_by(schema.items.c.id))
        return {row.id: Item.from_dict(row.content) for row in rows}
