"""The tables. A change to them, or to what their JSON holds, needs a new version."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

VERSION = 2

metadata = MetaData()

settings = Table(
    "study_settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

studies = Table(
    "studies",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("design", JSON, nullable=False),
    Column("state", Text, nullable=False),
    # Keys the hashes of names and Prolific ids, so that two studies' pseudonyms do not match.
    Column("secret", Text, nullable=False),
    Column("judge_code", Text, nullable=False, unique=True),
    Column("writer_code", Text, nullable=False, unique=True),
    # What was left out when the items were frozen, and why.
    Column("notes", JSON, nullable=False),
    Column("scheduled", Integer, nullable=False, default=0),
    Column("deleted", Integer, nullable=False, default=0),
)

participants = Table(
    "study_participants",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("study_id", ForeignKey(studies.c.id), nullable=False, index=True),
    Column("token_hash", Text, nullable=False, unique=True),
    # The keyed hash of the name or Prolific id under which they wrote clues.
    Column("alias", Text),
    Column("writer", Boolean, nullable=False),
    Column("consented_at", Double, nullable=False),
    Column("started_at", Double),
    # The language model that judges, or null for a person.
    Column("model", Text),
    # Whether they judge on a sheet, and not in the app.
    Column("on_sheet", Boolean, nullable=False, server_default=false()),
    sqlite_autoincrement=True,
)

entries = Table(
    "study_entries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("study_id", ForeignKey(studies.c.id), nullable=False),
    Column("board", Text, nullable=False),
    Column("alias", Text),
    # Of imported entries only, so that importing a file again adds nothing.
    Column("digest", Text),
    Column("done", Boolean, nullable=False),
    # Counts a writer's moves, so that one sent twice is made once.
    Column("revision", Integer, nullable=False, default=0),
    Column("content", JSON, nullable=False),
    UniqueConstraint("study_id", "digest"),
    sqlite_autoincrement=True,
)

items = Table(
    "study_items",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("study_id", ForeignKey(studies.c.id), nullable=False, index=True),
    Column("content", JSON, nullable=False),
)

# A trial's row holds its answer, so no trial can have two.
trials = Table(
    "study_trials",
    metadata,
    Column("participant_id", ForeignKey(participants.c.id, ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("item_id", ForeignKey(items.c.id), nullable=False),
    Column("flipped", Boolean, nullable=False),
    Column("shown_at", Double),
    Column("answered_at", Double),
    Column("answer", JSON),
)

#: The columns that each version added. Version 2 also has an answer's `better` and a design's
#: `writing_code`.
ADDED = {2: (participants.c.model, participants.c.on_sheet)}
