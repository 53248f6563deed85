"""A study's answers and clues, as CSV or JSON lines."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from codenames.board import Board
from codenames.card import Role
from codenames.datafiles.tables import safe_cell
from codenames.errors import InvalidInputError
from codenames.text import quoted
from evaluation.study.answers import answered_trials, judging_models
from evaluation.study.design import Export
from evaluation.study.material import AimedClue, GameEntry, Item, Kind, boards_before
from evaluation.study.screen import called_better
from evaluation.study.studies import Study
from evaluation.turns.record import SYNTHETIC, sided_key
from evaluation.turns.rows import row_version

EXPORT_VERSION = 1

#: A clue with its board's name, the board as it stood, the team and the giver.
_Given = tuple[str, Board, Role, str, AimedClue]

_ANSWER_COLUMNS = (
    *("judge", "item", "generator", "judged_human", "rival", "format", "kind", "position", "side"),
    *("clue", "number", "rival_clue", "confidence", "seconds", "reason", "picks", "right_picks"),
    *("excluded", "answered_at", "signature", "synthetic", "export_version"),
    *("called_better", "judge_model"),
)
_CLUE_COLUMNS = (
    *("version", "source", "board", "words", "key", "giver", "clue", "number", "targets"),
    *("guesses", "language"),
)


def export_rows(study: Study, table: Export, model: str | None = None) -> list[dict[str, Any]]:
    """One row for each of people's answers, or of one model's, or for each of the clues."""
    if model is not None and table is Export.CLUES:
        raise InvalidInputError("The clues hold only people's guesses. Export a model's answers.")
    if model is not None and model not in (models := judging_models(study)):
        known = ", ".join(models) or "none"
        raise InvalidInputError(f"No model {quoted(model)} has judged. Those that have: {known}.")
    return list(_answer_rows(study, model) if table is Export.ANSWERS else _clue_rows(study))


def as_json_lines(rows: Sequence[dict[str, Any]]) -> str:
    """The rows as JSON, one object a line."""
    return "".join(json.dumps(row) + "\n" for row in rows)


def as_csv(rows: Sequence[dict[str, Any]], table: Export) -> str:
    """The rows as CSV, with no cell that runs as a formula and a byte-order mark for Excel."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _ANSWER_COLUMNS if table is Export.ANSWERS else _CLUE_COLUMNS)
    writer.writeheader()
    writer.writerows({name: safe_cell(_flat(cell)) for name, cell in row.items()} for row in rows)
    return f"\ufeff{text.getvalue()}"


def _flat(value: Any) -> object:
    match value:
        case bool():
            return int(value)
        case dict():
            return ", ".join(value.values())
        case [list(), *_]:
            return "; ".join(str(_flat(part)) for part in value)
        case list():
            return ", ".join(value)
    return value


def _answer_rows(study: Study, model: str | None) -> Iterator[dict[str, Any]]:
    for trial in answered_trials(study, model):
        item, answer = trial.item, trial.answer
        paired, scored = len(item.sources) > 1, item.kind is Kind.TRIAL
        yield {
            "judge": trial.judge,
            "item": item.board,
            "generator": item.sources[0],
            "judged_human": trial.judged_human if scored else None,
            "rival": item.sources[1] if paired else None,
            "format": study.design.format.value,
            "kind": item.kind.value,
            "position": trial.position,
            "side": (("blue", "red") if item.turns else "AB")[trial.flipped] if paired else None,
            "clue": item.clues[0].word if item.clues else None,
            "number": item.clues[0].number if item.clues else None,
            "rival_clue": item.clues[1].word if item.clues and paired else None,
            "confidence": answer.confidence,
            "seconds": trial.seconds and round(trial.seconds, 2),
            "reason": answer.reason,
            "picks": list(answer.picks),
            "right_picks": trial.right_picks if answer.picks and scored else None,
            "excluded": trial.exclusion if scored else item.kind.value,
            "answered_at": datetime.fromtimestamp(trial.at, UTC).isoformat(timespec="seconds"),
            "signature": item.signatures[0],
            "synthetic": study.design.synthetic,
            "export_version": EXPORT_VERSION,
            "called_better": called_better(trial.flipped, answer) if scored else None,
            "judge_model": model,
        }


def _clues_of(item: Item) -> Iterator[_Given]:
    """A game's picks are left behind, since a machine may have made them."""
    for giver, clue in zip(item.sources, item.clues, strict=False):
        yield item.board, item.position, item.team, giver, clue
    for turn, board in zip(item.turns, boards_before(item.position, item.turns), strict=False):
        team = turn.team or item.team
        giver = item.sources[0 if team is item.team else 1]
        yield item.board, board, team, giver, AimedClue(turn.clue.word, turn.clue.number)


def _clue_rows(study: Study) -> Iterator[dict[str, Any]]:
    """The frozen clues with the guesses that count or, before judging opens, those collected."""
    items = [item for item in study.items().values() if item.kind is Kind.TRIAL]
    guesses: dict[_Given, list[list[str]]] = {}
    for item in items:
        guesses |= {given: [] for given in _clues_of(item)}
    for entry in [] if items else study.entries():
        if isinstance(entry, GameEntry):
            guesses |= {given: [] for given in _clues_of(entry.to_item())}
        elif entry.clue:
            guesses[entry.board, entry.position, entry.team, entry.giver, entry.clue] = []
    for trial in answered_trials(study):
        if trial.counts and trial.answer.picks:
            item = trial.item
            key = item.board, item.position, item.team, item.sources[0], item.clues[0]
            guesses[key].append(list(trial.answer.picks))
    for (board, position, team, giver, clue), picks in guesses.items():
        roles = sided_key(position, team)
        yield {
            "version": row_version(position.language),
            "source": SYNTHETIC if study.design.synthetic else study.design.name,
            "board": board,
            "words": list(roles),
            "key": None if set(roles.values()) == {"own"} else roles,
            "giver": giver,
            "clue": clue.word,
            "number": clue.number,
            "targets": list(clue.targets) or None,
            "guesses": picks,
            "language": position.language,
        }
