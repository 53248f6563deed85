"""Judgements as the report takes them: from a study's answers, or from any CSV file."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from codenames.datafiles.reading import name_of, stream_lines
from codenames.datafiles.tables import TableRow, parse_flag, table_rows, whole_number
from codenames.errors import InvalidInputError
from codenames.text import fold
from codenames.versions import check_version
from evaluation.names import name_key
from evaluation.study.answers import Answered, answered_trials, judging_models, signatures
from evaluation.study.design import CONTROL, DEFAULT_MARGIN, HUMAN, Format, check_range
from evaluation.study.export import EXPORT_VERSION
from evaluation.study.screen import called_better
from evaluation.study.studies import State, Study

MAX_ROWS = 1_000_000
MAX_ARMS = 100

_REQUIRED = {
    "judge": ("judge id", "participant", "rater", "subject"),
    "item": ("item id", "board", "stimulus"),
    "generator": ("arm", "source", "model", "condition"),
    "judged_human": ("judged as human", "taken for human", "said human"),
}
_OPTIONAL = (
    *("rival", "clue", "rival_clue", "excluded", "synthetic", "export_version"),
    *("called_better", "judge_model"),
)
_ANSWERS = {"human": 1.0, "person": 1.0, "machine": 0.0, "ai": 0.0, "computer": 0.0, "bot": 0.0}
_NO_ANSWER = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-"})


@dataclass(frozen=True, slots=True)
class Judgement:
    judge: str
    item: str
    generator: str
    #: 1 if it was taken for human, or else 0. In the guessing format, the share of right picks.
    value: float
    rival: str = ""
    clue: str = ""
    rival_clue: str = ""
    confidence: int | None = None
    seconds: float | None = None
    #: 1 if it was called the better clue, 0 if its rival was, and a half for a tie.
    better: float | None = None


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """All that a report is made from."""

    title: str
    format: Format
    margin: float
    judgements: list[Judgement]
    synthetic: bool
    #: Why each judge who is left out is left out.
    exclusions: dict[str, str]
    notes: list[str]
    signatures: list[str] = field(default_factory=list)
    control: str = CONTROL
    #: The same for each language model that judged. The judgements above are people's alone.
    models: dict[str, "Evidence"] = field(default_factory=dict)


def study_evidence(study: Study) -> Evidence:
    """The judgements that count in a study, with its exclusions and notes."""
    models = {model: _evidence(study, model) for model in judging_models(study)}
    return replace(_evidence(study, None), models=models)


def _evidence(study: Study, model: str | None) -> Evidence:
    trials, design = answered_trials(study, model), study.design
    notes = list(study.notes)
    if design.language_note:
        notes.append(design.language_note)
    if study.state is State.OPEN:
        notes.append(
            "Judging is still open. The tests hold for a size chosen in advance: stopping when "
            "the result looks right makes it less sure than it says."
        )
    if study.deleted:
        notes.append(f"Participants whose data was deleted: {study.deleted}.")
    return Evidence(
        title=design.name,
        format=design.format,
        margin=design.margin,
        judgements=[_of_trial(trial) for trial in trials if trial.counts],
        synthetic=design.synthetic,
        exclusions={trial.judge: trial.exclusion for trial in trials if trial.exclusion},
        notes=notes,
        signatures=signatures(study),
    )


def _of_trial(trial: Answered) -> Judgement:
    item, picks = trial.item, trial.answer.picks
    generator, rival, *_ = (*item.sources, "")
    clue, rival_clue, *_ = (*(clue.word for clue in item.clues), "", "")
    value = trial.right_picks / len(picks) if picks else float(bool(trial.judged_human))
    shown = trial.judge, item.board, generator, value, rival, clue, rival_clue
    better = called_better(trial.flipped, trial.answer)
    return Judgement(*shown, trial.answer.confidence, trial.seconds, better)


def read_judgements(
    path: str | Path,
    *,
    format: Format | None = None,
    margin: float = DEFAULT_MARGIN,
    control: str = CONTROL,
) -> Evidence:
    """A CSV of `judge,item,generator,judged_human`, such as a study's export.

    Rows whose generator is "human" are the baseline, and make the format single by default.
    """
    check_range("The margin", margin, 0.01, 0.4)
    if format is Format.GUESSING:
        raise InvalidInputError(
            "A file of judgements holds no guesses. Report on the study itself."
        )
    name = name_of(path)
    # Both are by the model that judged, with people under "".
    judged: dict[str, list[Judgement]] = defaultdict(list)
    exclusions: dict[str, dict[str, str]] = defaultdict(dict)
    blank, synthetic = 0, False
    key = cache(name_key)
    columns = {**_REQUIRED, **dict.fromkeys(_OPTIONAL, ())}
    for count, row in enumerate(table_rows(stream_lines(path), columns, _REQUIRED, name), 1):
        cells, place = row.cells, f"{name}, line {row.line}"
        _check(row, count, place)
        synthetic |= bool(cells["synthetic"]) and parse_flag(cells["synthetic"], place)
        if _is_excluded(cells["excluded"]):
            if cells["judged_human"]:
                exclusions[cells["judge_model"]][cells["judge"]] = cells["excluded"]
        elif cells["judged_human"].lower() in _NO_ANSWER:
            blank += 1
        else:
            judged[cells["judge_model"]].append(
                Judgement(
                    key(cells["judge"]),
                    key(cells["item"]),
                    cells["generator"],
                    _value(cells["judged_human"], place),
                    cells["rival"],
                    cells["clue"],
                    cells["rival_clue"],
                    better=_share(cells["called_better"], place),
                )
            )
    judged = {model: _respelled(own, control) for model, own in judged.items()}
    judgements = [judgement for own in judged.values() for judgement in own]
    arms = {judgement.generator for judgement in judgements}
    if not arms:
        raise InvalidInputError(f"{name} holds no judgement that counts.")
    if len(arms) > MAX_ARMS:
        raise InvalidInputError(f"{name} names {len(arms):,} generators. The limit is {MAX_ARMS}.")
    if format is Format.SINGLE and HUMAN not in arms:
        raise InvalidInputError(f"The single format needs rows whose generator is {HUMAN!r}.")
    notes = ["The margin was given with this file. It means something only if it was chosen first."]
    if blank:
        notes.append(f"Rows with no answer, left out: {blank:,}.")
    if repeats := len(judgements) - len({(j.judge, j.item, j.generator) for j in judgements}):
        notes.append(f"Rows that repeat a judge, item and generator, kept: {repeats:,}.")
    people = Evidence(
        title=Path(name).name,
        format=format or (Format.SINGLE if HUMAN in arms else Format.PAIRED),
        margin=margin,
        judgements=judged.pop("", []),
        synthetic=synthetic,
        exclusions=exclusions[""],
        notes=notes,
        control=control,
    )
    models = {
        model: replace(people, judgements=own, exclusions=exclusions[model])
        for model, own in judged.items()
    }
    return replace(people, models=models)


def _respelled(judgements: list[Judgement], control: str) -> list[Judgement]:
    """The judgements with each generator under its commonest spelling."""
    spellings = Counter(name for one in judgements for name in (one.generator, one.rival))
    names = {name_key(name): name for name, _ in reversed(spellings.most_common())}
    names |= {HUMAN: HUMAN, name_key(control): control}
    usual = {name: names[name_key(name)] for name in spellings}
    return [
        one
        if (usual[one.generator], usual[one.rival]) == (one.generator, one.rival)
        else replace(one, generator=usual[one.generator], rival=usual[one.rival])
        for one in judgements
    ]


def _check(row: TableRow, count: int, place: str) -> None:
    if count > MAX_ROWS:
        raise InvalidInputError(f"{place}: the limit is {MAX_ROWS:,} rows.")
    if row.problem:
        raise InvalidInputError(f"{place}: {row.problem}.")
    for column in ("judge", "item", "generator"):
        if not row.cells[column]:
            raise InvalidInputError(
                f"{place}: the {column} is empty. Fill it in or remove the row."
            )
    if isinstance(version := whole_number(row.cells["export_version"]), int):
        check_version(version, EXPORT_VERSION, "export")


def _is_excluded(cell: str) -> bool:
    """The cell holds a reason, or just yes or no."""
    try:
        return parse_flag(cell, "excluded")
    except InvalidInputError:
        return cell.lower() not in _NO_ANSWER


def _share(cell: str, place: str) -> float | None:
    if cell.lower() in _NO_ANSWER:
        return None
    return 0.5 if cell.replace(",", ".").rstrip("0") == "0.5" else float(parse_flag(cell, place))


def _value(cell: str, place: str) -> float:
    known = _ANSWERS.get(fold(cell))
    return float(parse_flag(cell, place)) if known is None else known
