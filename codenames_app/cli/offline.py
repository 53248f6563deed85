"""`codenames score`, `evaluate` and `tournament`."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import chain, islice, product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from codenames.datafiles.reading import name_of
from codenames.datafiles.tables import safe_cell
from codenames.errors import InvalidInputError
from codenames.registry import GENERATORS
from codenames_app.cli.output import Json, print_json, print_table, progress, say, warn

if TYPE_CHECKING:
    import pandas as pd

    from evaluation.offline.report import Sections
    from evaluation.offline.scoring import BadRow, ScoredClue, Totals

app = typer.Typer()

_PLAYER = "NAME or NAME:OPTION=VALUE,... Repeat it to compare several."
Generators = Annotated[list[str] | None, typer.Option("--generator", help=_PLAYER)]
Guessers = Annotated[list[str] | None, typer.Option("--guesser", help=_PLAYER)]
Report = Annotated[
    Path | None, typer.Option(dir_okay=False, help="Write an HTML report with charts here.")
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same figures.")]


@app.command()
def score(
    file: Annotated[str, typer.Argument(help="CSV or JSON lines of boards and clues, or -.")],
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")] = False,
    as_json: Json = False,
) -> None:
    """Give each clue's legality, likely guesses, expected cards and assassin risk.

    A bad row is reported by line, the others are still scored, and the exit code is 2.
    """
    from evaluation.offline.scoring import Totals, score_file

    if as_csv and as_json:
        raise InvalidInputError("Choose --csv or --json, not both.")
    totals = Totals()
    rows = _counted(score_file(file), totals, name_of(file))
    # A file that cannot be read at all is refused before anything is printed.
    first = list(islice(rows, 1))
    if not first:
        raise InvalidInputError(f"{name_of(file)} has no rows under its header.")
    show = _scores_as_json if as_json else _scores_as_csv if as_csv else _scores_as_text
    show(chain(first, rows), totals)
    if totals.bad:
        raise InvalidInputError(f"Bad rows: {totals.bad:,}. Rows scored: {totals.scored:,}.")


@app.command()
def evaluate(
    turns: Annotated[
        list[str],
        typer.Argument(help="Files of recorded turns, or the fetched prescott or cultural-codes."),
    ],
    guesser: Guessers = None,
    generator: Generators = None,
    detector: Annotated[
        bool, typer.Option("--detector", help="Train a classifier to tell generators from people.")
    ] = False,
    boards: Annotated[
        int | None, typer.Option(min=1, help="Use at most this many boards of each source.")
    ] = None,
    seed: Seed = 0,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Measure guessers against people's guesses, and generators against people's clues.

    With no player named, it compares all four of each.
    """
    from evaluation.offline.evaluate import evaluate as run
    from evaluation.offline.human import read_turns, sample_boards
    from evaluation.offline.players import generator_for, guesser_for
    from evaluation.offline.report import evaluation_sections

    _check_folder(report)
    if not (guesser or generator):
        guesser = generator = list(GENERATORS)
    if detector and not generator:
        raise InvalidInputError("The detector needs a --generator to tell from people.")
    recorded = read_turns(turns)
    recorded = sample_boards(recorded, boards, seed=seed) if boards else recorded
    guessers = {name: guesser_for(name) for name in guesser or ()}
    generators = {name: generator_for(name) for name in generator or ()}
    with progress("Players") as step:
        result = run(recorded, guessers, generators, detector=detector, seed=seed, progress=step)
    tables = {name: _records(table) for name, table in vars(result).items() if name != "notes"}
    data = {"turns": len(recorded), "notes": result.notes, **tables} if as_json else None
    _show("Codenames players against people", evaluation_sections(result), data, report)


@app.command()
def tournament(
    generator: Generators = None,
    guesser: Guessers = None,
    mode: Annotated[
        list[str] | None,
        typer.Option(help="solo (the default), pace, two-team or duet. Repeat it for several."),
    ] = None,
    boards: Annotated[int, typer.Option(min=1, help="How many boards to deal.")] = 100,
    seed: Seed = 0,
    exact: Annotated[
        bool, typer.Option("--exact", help="Guessers take just the number: no pass, no extra.")
    ] = False,
    deck: Annotated[str | None, typer.Option(help="A file of words to deal from.")] = None,
    key_cards: Annotated[
        str | None, typer.Option(help="Deal keys from a file of key cards, or from built-in.")
    ] = None,
    games: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Keep every game in this file, and reuse it."),
    ] = None,
    jobs: Annotated[int, typer.Option(help="Processes to use; -1 is every core.")] = -1,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Play each generator with each guesser on the same seeded boards.

    The default is all four generators, each with its own guesser. After an interruption, the same
    command resumes.
    """
    from codenames.formats import read_deck
    from evaluation.offline.games import Dealer
    from evaluation.offline.journal import Team
    from evaluation.offline.players import own_guesser
    from evaluation.offline.report import tournament_sections
    from evaluation.offline.standings import game_table, standings
    from evaluation.offline.tournament import Tournament

    _check_folder(report)
    givers = generator or list(GENERATORS)
    pairs = product(givers, guesser) if guesser else [(g, own_guesser(g)) for g in givers]
    dealer = Dealer(read_deck(deck) if deck else None, key_cards)
    plan = Tournament([Team(*two) for two in pairs], mode or ["solo"], boards, seed, exact, dealer)
    try:
        with progress("Games") as step:
            played = plan.run(journal=games, jobs=jobs, scheduler=scheduler, progress=step)
    except KeyboardInterrupt:
        warn("Interrupted. The finished games are kept: run the same command to resume.")
        raise
    data = None
    if as_json:
        data = {"figures": _records(standings(played)), "games": _records(game_table(played))}
    _show("Codenames tournament", tournament_sections(played), data, report)


def _check_folder(report: Path | None) -> None:
    """Before the work, not after it."""
    if report and not report.parent.is_dir():
        raise InvalidInputError(f"There is no folder {report.parent} for the report. Create it.")


def _records(table: "pd.DataFrame") -> Any:
    return json.loads(table.to_json(orient="records"))


def _show(title: str, sections: "Sections", data: object, report: Path | None) -> None:
    """Print the data as JSON if there is any, or else the sections. Then write the report."""
    import pandas as pd

    from evaluation.html import render_report

    if data:
        print_json(data)
    for heading, blocks in () if data else sections.items():
        if heading:
            say(f"\n{heading}\n{'=' * len(heading)}")
        for block in blocks:
            if isinstance(block, str):
                say(block)
            elif isinstance(block, pd.DataFrame):
                print_table(list(block.columns), block.itertuples(index=False))
    if report:
        report.write_text(render_report(title, sections), "utf-8")
        warn(f"Wrote {report}")


def _counted(
    rows: "Iterable[ScoredClue | BadRow]", totals: "Totals", name: str
) -> "Iterator[ScoredClue | BadRow]":
    from evaluation.offline.scoring import BadRow

    for row in rows:
        totals.add(row)
        if isinstance(row, BadRow):
            warn(f"{name}, line {row.line}: {row.error}")
        yield row


def _scores_as_json(rows: "Iterable[ScoredClue | BadRow]", totals: "Totals") -> None:
    """One JSON document, written a row at a time."""
    print('{"rows": [')
    for place, row in enumerate(rows):
        print("," * bool(place) + json.dumps(vars(row)))
    rest = {"scored": totals.scored, "bad": totals.bad, "means": totals.figures()}
    print("], " + json.dumps(rest | {"signature": totals.signature})[1:])


def _scores_as_csv(rows: "Iterable[ScoredClue | BadRow]", totals: "Totals") -> None:
    from evaluation.offline.scoring import ScoredClue

    names = [*(field.name for field in fields(ScoredClue)), "error", "signature"]
    writer = csv.DictWriter(sys.stdout, names, lineterminator="\n")
    writer.writeheader()
    mark = {"signature": totals.signature}
    for row in rows:
        cells = vars(row) | mark
        if isinstance(row, ScoredClue):
            cells |= {"guesses": _guesses(row), "unknown": ", ".join(row.unknown)}
        writer.writerow({name: safe_cell(value) for name, value in cells.items()})


def _scores_as_text(rows: "Iterable[ScoredClue | BadRow]", totals: "Totals") -> None:
    from evaluation.offline.scoring import ScoredClue

    for row in rows:
        if isinstance(row, ScoredClue):
            clue = row.clue if row.number is None else f"{row.clue} {row.number}"
            verdict = "legal." if row.legal else f"ILLEGAL. {row.reason}"
            unknown = f" Unknown: {', '.join(row.unknown)}." if row.unknown else ""
            say(f"Line {row.line}: {clue} for {row.team} is {verdict}{unknown}")
            say(f"  Likely guesses: {_guesses(row)}")
            say(f"  Expected cards: {row.expected_cards:.2f}. Assassin: {row.assassin_chance:.1%}.")
    say(f"\nRows scored: {totals.scored:,}. Their means, with 95% intervals:")
    for mean in totals.figures():
        interval = "" if mean["low"] is None else f" ({mean['low']:.3f}–{mean['high']:.3f})"
        say(f"  {mean['figure'].replace('_', ' ')}: {mean['value']:.3f}{interval}")
    say(totals.signature)


def _guesses(row: "ScoredClue") -> str:
    return ", ".join(f"{word} {chance:.0%}" for word, chance in row.guesses.items())
