"""The answers so far: who is excluded and why, and how far the study has come."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from evaluation.study import schema
from evaluation.study.design import HUMAN, Design
from evaluation.study.freezing import how_to_get_clues
from evaluation.study.material import ClueEntry, Item, Kind
from evaluation.study.participants import pseudonym
from evaluation.study.screen import JudgeAnswer, passed, right_picks, taken_for_human
from evaluation.study.studies import State, Study
from evaluation.study.writers import reasons_to_wait, still_writing

UNFINISHED, INATTENTIVE, HASTY = "did not finish", "failed an attention check", "answered too fast"
REPEATED = "had judged already"


@dataclass(frozen=True)
class Answered:
    judge: str
    position: int
    item: Item
    flipped: bool
    answer: JudgeAnswer
    #: None on a sheet.
    seconds: float | None
    at: float
    #: None in the guessing format.
    judged_human: bool | None
    #: Why all of this judge's answers are excluded, if they are.
    exclusion: str = ""

    @property
    def counts(self) -> bool:
        """Whether it is a real trial, and not excluded."""
        return self.item.kind is Kind.TRIAL and not self.exclusion

    @property
    def right_picks(self) -> int:
        return right_picks(self.item, self.answer)


def answered_trials(
    study: Study, model: str | None = None, *, participant: int | None = None
) -> list[Answered]:
    """People's answers, or else one model's, judge by judge and in the order given."""
    people, trials, items = schema.participants, schema.trials, study.items()
    query = sa.select(trials, people.c.token_hash, people.c.alias).join(people)
    query = query.where(people.c.study_id == study.id, people.c.model == model)
    if participant is not None:
        query = query.where(people.c.id == participant)
    with study.store.reading() as db:
        rows = db.execute(query.order_by(people.c.id, trials.c.position)).all()
    found: list[Answered] = []
    aliases: set[str] = set()
    for token_hash, group in groupby(rows, lambda row: row.token_hash):
        given = list(group)
        done = [row for row in given if row.answered_at is not None]
        own = [_read(study.design, token_hash, row, items[row.item_id]) for row in done]
        exclusion = _exclusion(study.design, own) if len(done) == len(given) else UNFINISHED
        # A version 1 database let a writer in a second time, by name.
        if given[0].alias in aliases:
            exclusion = REPEATED
        elif given[0].alias and own:
            aliases.add(given[0].alias)
        found += [replace(trial, exclusion=exclusion) for trial in own]
    return found


def judging_models(study: Study) -> dict[str, int]:
    """The language models that have judged, each with its number of answered sheets."""
    people, trials = schema.participants, schema.trials
    query = sa.select(people.c.model, sa.func.count(people.c.id.distinct())).join(trials)
    answered = people.c.model.is_not(None), trials.c.answered_at.is_not(None)
    query = query.where(people.c.study_id == study.id, *answered).group_by(people.c.model)
    with study.store.reading() as db:
        return dict(sorted((model, sheets) for model, sheets in db.execute(query)))


def _read(design: Design, token_hash: str, row: Any, item: Item) -> Answered:
    answer = JudgeAnswer.from_dict(row.answer)
    judged = None if answer.picks else taken_for_human(design.format, row.flipped, answer)
    return Answered(
        judge=pseudonym(token_hash),
        position=row.position,
        item=item,
        flipped=row.flipped,
        answer=answer,
        seconds=None if row.shown_at is None else row.answered_at - row.shown_at,
        at=row.answered_at,
        judged_human=judged,
    )


def _exclusion(design: Design, own: Sequence[Answered]) -> str:
    """Controls play no part: keeping only those who caught them would prove nothing."""
    if not all(passed(t.item, t.flipped, t.answer) for t in own if t.item.kind is Kind.CHECK):
        return INATTENTIVE
    times = [t.seconds for t in own if t.item.kind is Kind.TRIAL and t.seconds is not None]
    return HASTY if times and statistics.median(times) < design.min_seconds else ""


def status(study: Study) -> dict[str, Any]:
    """How far the study has come. It gives no rates, so that looking cannot sway when it stops."""
    entries, trials = study.entries(), answered_trials(study)
    judges = Counter({trial.judge: trial.exclusion for trial in trials}.values())
    givers = (entry.giver if isinstance(entry, ClueEntry) else HUMAN for entry in entries)
    items = [item for item in study.items().values() if item.kind is Kind.TRIAL]
    return {
        "name": study.design.name,
        "format": study.design.format.value,
        "language": study.design.language,
        "state": study.state.value,
        "synthetic": study.design.synthetic,
        "clues": dict(Counter(givers)),
        "still_writing": still_writing(study),
        "boards": len({one.board for one in items or entries}),
        "judges": judges.total(),
        "finished": judges.total() - judges[UNFINISHED],
        "counted": judges[""],
        "excluded": judges.total() - judges[""],
        "exclusions": {reason: count for reason, count in judges.items() if reason},
        "answers": sum(trial.item.kind is Kind.TRIAL for trial in trials),
        "model_sheets": judging_models(study),
        "signatures": signatures(study),
        "notes": list(study.notes),
    }


def signatures(study: Study) -> list[str]:
    """The signatures of the machines whose clues are judged."""
    items = (item for item in study.items().values() if item.kind is Kind.TRIAL)
    return sorted({signature for item in items for signature in item.signatures} - {HUMAN})


def next_step(study: Study) -> str:
    """What the researcher should do before judging can begin, if anything."""
    if study.state is not State.COLLECTING:
        return ""
    if not study.entries():
        return how_to_get_clues(study.design)
    advice = "Open judging once the clues are in. None can be added after that."
    return " ".join([advice, *reasons_to_wait(study)])
