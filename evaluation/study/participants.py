"""Judges and writers. Each is known by the token in their own link, and by nothing else."""

import hashlib
import hmac
import re
import secrets
import time
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from codenames.errors import InvalidInputError
from codenames.text import quoted
from evaluation.study import OWN_LINK, schema
from evaluation.study.design import check_line
from evaluation.study.store import Store
from evaluation.study.studies import State, Study, list_studies

_TOKEN_BYTES = 16
_PSEUDONYM_LENGTH = 10
_SPARE = re.compile(r"([0-9]{1,9})-[0-9a-f]+")


@dataclass(frozen=True)
class Participant:
    study: Study
    id: int
    pseudonym: str
    alias: str | None
    writer: bool
    #: Whether they have been given their trials.
    started: bool
    on_sheet: bool


def new_token(study: Study, prolific_id: str | None = None) -> str:
    """The secret for a personal link. A Prolific id always gets the same one, and so resumes."""
    if prolific_id:
        return study.keyed_hash("token", prolific_id)[: 2 * _TOKEN_BYTES]
    return secrets.token_hex(_TOKEN_BYTES)


def join(
    study: Study, token: str, *, writer: bool = False, name: str = "", prolific_id: str = ""
) -> Participant:
    """Record that someone consents. Joining again with the same token changes nothing.

    `name` is what they write, or wrote, clues under. It keeps them from judging those boards.
    """
    known_as = check_line("The Prolific id in this link", prolific_id) if prolific_id else ""
    known_as = known_as or (check_line("Your name", name) if writer or name.strip() else "")
    alias = study.alias(known_as) if known_as else None
    table = schema.participants
    with study.store.writing() as db:
        study.lock(db, State.COLLECTING if writer else State.OPEN)
        if not db.scalar(sa.select(table.c.id).where(table.c.token_hash == _hashed(token))):
            # A name proves nothing, so it neither opens a second run nor leads to the first.
            if alias and db.scalar(sa.select(table.c.id).where(table.c.alias == alias)):
                other = " If not, choose another name." if writer else ""
                raise InvalidInputError(
                    f"Someone already takes part as {quoted(known_as)}. If it is you, go back to "
                    f"your own link, or ask the researcher for it.{other}"
                )
            if alias and not (writer or prolific_id or boards_seen(db, study, alias)):
                raise InvalidInputError(
                    f"Nobody wrote clues as {quoted(name)}. Type the name just as you did then, "
                    "or leave it empty if you wrote none."
                )
            enrol(db, study, token, alias=alias, writer=writer)
    joined = resume(study.store, token)
    assert joined is not None
    return joined


def enrol(db: sa.Connection, study: Study, token: str, **columns: object) -> sa.Row[Any]:
    """Add a participant, and give their row."""
    table = schema.participants
    row = {"study_id": study.id, "token_hash": _hashed(token), "consented_at": time.time()}
    db.execute(table.insert().values({**row, "writer": False, **columns}))
    return db.execute(table.select().where(table.c.token_hash == row["token_hash"])).one()


def resume(store: Store, token: str) -> Participant | None:
    """The participant with this token, or with this spare one, if there is one."""
    table, spare = schema.participants, _SPARE.fullmatch(token)
    theirs = table.c.id == int(spare[1]) if spare else table.c.token_hash == _hashed(token)
    with store.reading() as db:
        row = db.execute(table.select().where(theirs)).first()
    if row is None:
        return None
    [study] = list_studies(store, schema.studies.c.id == row.study_id)
    if spare and not hmac.compare_digest(token, _spare(study, row)):
        return None
    name, started = pseudonym(row.token_hash), row.started_at is not None
    return Participant(study, row.id, name, row.alias, row.writer, started, row.on_sheet)


def spare_link(study: Study, who: str, address: str) -> str:
    """Another own link for someone who has lost theirs. `who` is as for `delete_participant`."""
    with study.store.reading() as db:
        if not (found := _named(db, study, who)):
            raise _nobody(who)
    return f"{address.rstrip('/')}/?{OWN_LINK}={_spare(study, found[0])}"


def boards_seen(db: sa.Connection, study: Study, alias: str | None) -> set[str]:
    """The boards that someone was shown as a writer, whether or not they gave a clue."""
    if alias is None:
        return set()
    theirs = schema.entries.c.study_id == study.id, schema.entries.c.alias == alias
    return set(db.scalars(sa.select(schema.entries.c.board).where(*theirs)))


def writers(study: Study) -> set[str]:
    """The alias of everyone who has seen one of the study's boards as a spymaster."""
    table = schema.entries
    query = sa.select(table.c.alias).where(table.c.study_id == study.id, table.c.alias.is_not(None))
    with study.store.reading() as db:
        return set(db.scalars(query.distinct()))


def delete_participant(study: Study, who: str) -> int:
    """Delete someone by pseudonym, Prolific id or writer's name. Gives the answers deleted.

    Their clues go too, unless they are frozen for others to judge: then only the tie to them goes.
    """
    people, entries, trials = schema.participants, schema.entries, schema.trials
    with study.store.writing() as db:
        state = study.lock(db, *State).state
        found = _named(db, study, who)
        aliases = {study.alias(who), *(row.alias for row in found if row.writer)}
        theirs = (entries.c.study_id == study.id, entries.c.alias.in_(aliases))
        forget = (
            entries.delete() if state == State.COLLECTING else entries.update().values(alias=None)
        )
        if not db.execute(forget.where(*theirs)).rowcount and not found:
            raise _nobody(who)
        ids = [row.id for row in found]
        answered = trials.c.participant_id.in_(ids), trials.c.answered_at.is_not(None)
        answers = db.execute(trials.delete().where(*answered)).rowcount
        db.execute(people.delete().where(people.c.id.in_(ids)))
        study.update(db, deleted=schema.studies.c.deleted + len(ids))
    study.store.purge()
    return answers


def pseudonym(token_hash: str) -> str:
    """The letter keeps a spreadsheet from reading it as a number."""
    return f"j{token_hash[:_PSEUDONYM_LENGTH]}"


def _named(db: sa.Connection, study: Study, who: str) -> list[sa.Row[Any]]:
    people, alias = schema.participants, study.alias(who)
    rows = db.execute(people.select().where(people.c.study_id == study.id).order_by(people.c.id))
    return [row for row in rows if pseudonym(row.token_hash) == who.strip() or row.alias == alias]


def _nobody(who: str) -> InvalidInputError:
    return InvalidInputError(
        f"Nobody in this study is {quoted(who)}. Give an id from the export, a Prolific id or a "
        "writer's name."
    )


def _spare(study: Study, row: sa.Row[Any]) -> str:
    """Only the first token's hash is stored, so this one is derived from the study's secret."""
    return f"{row.id}-{study.keyed_hash('spare', row.token_hash)[: 2 * _TOKEN_BYTES]}"


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
