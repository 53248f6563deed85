"""Scored clues as text, CSV or JSON, each written a row at a time."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import fields

from codenames.datafiles.tables import safe_cell
from codenames.text import percent
from codenames_app.cli.output import say, warn
from evaluation.offline.scoring import BadRow, ScoredClue, ScoreTotals


def counted(
    rows: Iterable[ScoredClue | BadRow], totals: ScoreTotals, name: str
) -> Iterator[ScoredClue | BadRow]:
    """Pass the rows on, adding each to the totals and warning of the bad ones."""
    for row in rows:
        totals.add(row)
        if isinstance(row, BadRow):
            warn(f"{name}, line {row.line}: {row.error}")
        yield row


def as_json(rows: Iterable[ScoredClue | BadRow], totals: ScoreTotals) -> None:
    """Print one JSON object with the rows and their means."""
    print('{"rows": [')
    for place, row in enumerate(rows):
        print(("," if place else "") + json.dumps(vars(row)))
    rest = {"scored": totals.scored, "bad": totals.bad, "means": totals.figures()}
    print("], " + json.dumps(rest | {"signature": totals.signature})[1:])


def as_csv(rows: Iterable[ScoredClue | BadRow], totals: ScoreTotals) -> None:
    """Print every row as CSV, a bad one with its error."""
    # Programs may count on the place of each column, so the newest comes last.
    *earlier, newest = (field.name for field in fields(ScoredClue))
    names = [*earlier, "error", "signature", newest]
    writer = csv.DictWriter(sys.stdout, names, lineterminator="\n")
    writer.writeheader()
    mark = {"signature": totals.signature}
    for row in rows:
        cells = vars(row) | mark
        if isinstance(row, ScoredClue):
            cells |= {"guesses": _guesses(row), "unknown": ", ".join(row.unknown)}
        writer.writerow({name: safe_cell(value) for name, value in cells.items()})


def as_text(rows: Iterable[ScoredClue | BadRow], totals: ScoreTotals) -> None:
    """Print each scored row in sentences, and then the means."""
    for row in rows:
        if isinstance(row, ScoredClue):
            clue = row.clue if row.number is None else f"{row.clue} {row.number}"
            verdict = "legal." if row.legal else f"ILLEGAL. {row.reason}"
            unknown = f" Unknown: {', '.join(row.unknown)}." if row.unknown else ""
            say(f"Line {row.line}: {clue} for {row.team} is {verdict}{unknown}")
            say(f"  Likely guesses: {_guesses(row)}")
            risk = percent(row.assassin_chance, 1) if row.has_assassin else "none given"
            say(f"  Expected cards: {row.expected_cards:.2f}. Assassin: {risk}.")
    say(f"\nRows scored: {totals.scored:,}. Their means, with 95% intervals:")
    for mean in totals.figures():
        interval = "" if mean["low"] is None else f" ({mean['low']:.3f}–{mean['high']:.3f})"
        say(f"  {mean['figure'].replace('_', ' ')}: {mean['value']:.3f}{interval}")
    say(totals.signature)


def _guesses(row: ScoredClue) -> str:
    return ", ".join(f"{word} {percent(chance)}" for word, chance in row.guesses.items())
