"""One judge's way through a study: the schedule, each trial and its answer, and the score."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from codenames.errors import IllegalMoveError
from evaluation.study import schema
from evaluation.study.answers import answered_trials
from evaluation.study.design import CONTROL, HUMAN, Format
from evaluation.study.material import Item, Kind
from evaluation.study.participants import Participant, boards_seen
from evaluation.study.schedule import Slot, schedule
from evaluation.study.screen import JudgeAnswer, Screen, checked, screen
from evaluation.study.studies import State, Study

# After this long a judge has probably left, and the trials that they hold go to others too.
_HELD_SECONDS = 3600

_trials, _people = schema.trials, schema.participants


@dataclass(frozen=True)
class Trial:
    #: The practice trial is 0, and the rest count from 1 to `last`.
    position: int
    last: int
    screen: Screen


def can_judge(person: Participant) -> bool:
    """Whether the study has a board that this person was not shown as a writer."""
    with person.study.store.reading() as db:
        seen = boards_seen(db, person.study, person.alias)
    return any(i.kind is Kind.TRIAL and i.board not in seen for i in person.study.items().values())


def start(judge: Participant) -> None:
    """Give the judge their trials, unless they have them."""
    study, items = judge.study, judge.study.items()
    with study.store.writing() as db:
        study.lock(db, State.OPEN)
        waiting = _people.select().where(_people.c.id == judge.id, _people.c.started_at.is_(None))
        if row := db.execute(waiting).first():
            assign_trials(db, study, items, row)


def assign_trials(
    db: sa.Connection, study: Study, items: Mapping[int, Item], judge: sa.Row[Any]
) -> None:
    """Schedule the trials of the participant with this row. A sheet has no practice trial."""
    number = study.lock(db, State.OPEN).scheduled
    given, seen = _given(db, study, judge.model), boards_seen(db, study, judge.alias)
    slots = schedule(study.design, items, given, seen, number)
    if not slots:
        raise IllegalMoveError("This writer has seen every board, so has none to judge.")
    rows = [
        {"participant_id": judge.id, "position": place, "item_id": id, "flipped": flipped}
        for place, (id, flipped) in enumerate(slots)
        if not (judge.on_sheet and items[id].kind is Kind.PRACTICE)
    ]
    db.execute(_trials.insert(), rows)
    db.execute(_people.update().where(_people.c.id == judge.id).values(started_at=time.time()))
    study.update(db, scheduled=number + 1)


def has_finished(judge: Participant) -> bool:
    """Whether the judge has started, and has answered every trial."""
    left = _trials.c.participant_id == judge.id, _trials.c.answered_at.is_(None)
    with judge.study.store.reading() as db:
        return judge.started and not db.scalar(sa.select(sa.func.count()).where(*left))


def current_trial(judge: Participant) -> Trial | None:
    """The first trial without an answer. Its clock starts when it is first asked for."""
    own = _trials.c.participant_id == judge.id
    with judge.study.store.reading() as db:
        left = _trials.select().where(own, _trials.c.answered_at.is_(None))
        rows = db.execute(left.order_by(_trials.c.position)).all()
    if not rows:
        return None
    row = rows[0]
    if row.shown_at is None:
        unseen = own, _trials.c.position == row.position, _trials.c.shown_at.is_(None)
        with judge.study.store.writing() as db:
            db.execute(_trials.update().where(*unseen).values(shown_at=time.time()))
    shown = screen(judge.study.design, judge.study.items()[row.item_id], row.flipped)
    return Trial(row.position, rows[-1].position, shown)


def record(judge: Participant, trial: Trial, answer: JudgeAnswer) -> bool:
    """Commit the answer. False means that the trial already had one, which stands."""
    values = {"answer": asdict(checked(trial.screen, answer)), "answered_at": time.time()}
    state = sa.select(schema.studies.c.state).where(schema.studies.c.id == judge.study.id)
    unanswered = _trials.update().where(
        _trials.c.participant_id == judge.id,
        _trials.c.position == trial.position,
        _trials.c.answered_at.is_(None),
    )
    with judge.study.store.writing() as db:
        if db.scalar(state) != State.OPEN:
            raise IllegalMoveError("This study has closed, and takes no more answers.")
        return bool(db.execute(unanswered.values(values)).rowcount)


def score(judge: Participant) -> tuple[int, int]:
    """How many the judge got right, and of how many. It is told only once they have finished.

    Between two generators there is no right answer, so there only the controls count.
    """
    if not has_finished(judge):
        raise IllegalMoveError("The score comes after the last trial.")
    trials = answered_trials(judge.study, participant=judge.id)
    scored = [trial for trial in trials if trial.item.kind is Kind.TRIAL]
    design = judge.study.design
    if design.format is Format.GUESSING:
        return sum(t.right_picks for t in scored), sum(len(t.answer.picks) for t in scored)
    scored = [t for t in scored if design.people or t.item.sources[0] == CONTROL]
    return sum(t.judged_human == (t.item.sources[0] == HUMAN) for t in scored), len(scored)


def _given(db: sa.Connection, study: Study, model: str | None) -> Counter[Slot]:
    """What people, or else this model, have been given. Each is balanced apart from the rest."""
    held = _trials.c.answered_at.is_not(None) | (_people.c.started_at > time.time() - _HELD_SECONDS)
    slot = _trials.c.item_id, _trials.c.flipped
    query = sa.select(*slot, sa.func.count()).join(_people).group_by(*slot)
    rows = db.execute(query.where(_people.c.study_id == study.id, _people.c.model == model, held))
    return Counter({(id, flipped): count for id, flipped, count in rows})
