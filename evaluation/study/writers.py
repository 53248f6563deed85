"""People write the clues: one for each board or, for the game format, a whole game's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from codenames.card import Role
from codenames.datafiles.reading import tidy
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.game import Game
from codenames.legality import check_clue
from codenames.text import counted
from evaluation.study import schema
from evaluation.study.design import HUMAN, Design, Format
from evaluation.study.material import AimedClue, ClueEntry, Entry, GameEntry, read_entry
from evaluation.study.participants import Participant, boards_seen
from evaluation.study.players import board_name, dealt, play_machines, signature_of
from evaluation.study.studies import State, Study

_entries = schema.entries
# Only imported entries have a digest.
_DEALT = _entries.c.digest.is_(None)


@dataclass(frozen=True)
class Task:
    """A board that waits for this writer's clue: their `place`th, of `total`."""

    id: int
    revision: int
    entry: Entry
    place: int
    total: int


def current_task(writer: Participant) -> Task | None:
    """The writer's unfinished board, or else a new one: whichever has been written for least."""
    study, design = writer.study, writer.study.design
    total = _share(design)
    written = _entries.c.study_id == study.id, _DEALT
    theirs = _entries.select().where(*written, _entries.c.alias == writer.alias)
    with study.store.writing() as db:
        study.lock(db, State.COLLECTING)
        # A new game may be over before the writer's first turn, and then another is needed.
        while not (own := db.execute(theirs.order_by(_entries.c.id)).all()) or own[-1].done:
            if len(own) >= total:
                return None
            taken = db.execute(sa.select(_entries.c.board, _entries.c.done).where(*written))
            # A board that is still being thought about may be abandoned, so it counts for less.
            load = Counter(board for board, done in taken for _ in range(1 + done))
            seen = {row.board for row in own}
            fresh = (n for n in range(design.boards) if board_name(n) not in seen)
            entry = _new_entry(design, min(fresh, key=lambda n: load[board_name(n)]))
            row = {"board": entry.board, "done": entry.is_done, "content": entry.to_dict()}
            db.execute(_entries.insert().values(study_id=study.id, alias=writer.alias, **row))
    return Task(own[-1].id, own[-1].revision, read_entry(own[-1].content), len(own), total)


def write_clue(writer: Participant, task: Task, word: str, targets: Sequence[str]) -> bool:
    """Commit a legal clue. False means that this one had already been given, which stands."""
    entry, design = task.entry, writer.study.design
    if not targets or not set(targets) <= set(entry.position.remaining(entry.team)):
        raise InvalidInputError(f"Tap the {entry.team} cards that your clue is for.")
    if not word.strip():
        raise InvalidInputError("Type your clue: one word.")
    clue = AimedClue(tidy(word).strip(), len(set(targets)), tuple(dict.fromkeys(targets)))
    verdict = check_clue(clue.word, entry.position)
    if not verdict.legal:
        raise IllegalMoveError(verdict.reason)
    if isinstance(entry, ClueEntry):
        entry = replace(entry, clue=clue)
    else:
        entry = _played_on(
            design, replace(entry, game=entry.game.give_clue(clue.word, clue.number))
        )
    unchanged = _entries.c.id == task.id, _entries.c.revision == task.revision
    row = {"content": entry.to_dict(), "done": entry.is_done, "revision": task.revision + 1}
    with writer.study.store.writing() as db:
        writer.study.lock(db, State.COLLECTING)
        return bool(db.execute(_entries.update().where(*unchanged).values(row)).rowcount)


def written_by(writer: Participant) -> list[Entry]:
    """The boards that the study dealt this writer, in order. The last may be unfinished."""
    if writer.alias is None:
        return []
    query = sa.select(_entries.c.content).where(_entries.c.alias == writer.alias, _DEALT)
    with writer.study.store.reading() as db:
        return list(map(read_entry, db.scalars(query.order_by(_entries.c.id))))


def still_writing(study: Study) -> int:
    """How many writers have joined, and have boards left while clues are being collected."""
    if study.state is not State.COLLECTING:
        return 0
    finished = sa.select(_entries.c.alias).where(_entries.c.study_id == study.id, _entries.c.done)
    with study.store.reading() as db:
        done = Counter(db.scalars(finished.where(_DEALT)))
        return sum(done[alias] < _share(study.design) for alias in _joined(db, study))


def reasons_to_wait(study: Study) -> list[str]:
    """What the researcher should know before opening judging, which cannot be undone."""
    if study.state is not State.COLLECTING:
        return []
    reasons = []
    if writing := still_writing(study):
        reasons.append(f"{counted(writing, 'writer')} still writing: opening cuts them short.")
    by_people = (e for e in study.entries() if isinstance(e, GameEntry) or e.giver == HUMAN)
    boards = {entry.board for entry in by_people}
    with study.store.reading() as db:
        unseen = [boards - boards_seen(db, study, alias) for alias in _joined(db, study)]
    if boards and unseen and not any(unseen):
        reasons.append(
            "None of the writers can judge, since each has seen every board with a clue. It needs "
            "clues for other boards, or judges who wrote none."
        )
    return reasons


def _joined(db: sa.Connection, study: Study) -> list[str]:
    people = schema.participants
    query = sa.select(people.c.alias).where(people.c.study_id == study.id, people.c.writer)
    return list(db.scalars(query))


def _share(design: Design) -> int:
    return min(design.per_writer, design.boards)


def _new_entry(design: Design, number: int) -> Entry:
    if design.format is not Format.GAME:
        return ClueEntry(board_name(number), dealt(design, number), Role.BLUE)
    # Each generator gets two boards in a row, and starts on one of them.
    rival = design.generators[number // 2 % len(design.generators)]
    game = Game.start(dealt(design, number, first=(Role.BLUE, Role.RED)[number % 2]))
    entry = GameEntry(board_name(number), game, Role.BLUE, rival, signature_of(design, rival))
    return _played_on(design, entry)


def _played_on(design: Design, entry: GameEntry) -> GameEntry:
    return replace(
        entry, game=play_machines(design, entry.game, {entry.team.opponent: entry.generator})
    )
