"""The commands that plan a study's size, export its data and report on it."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from codenames.datafiles.writing import write_whole
from codenames.errors import InvalidInputError
from codenames_app.cli.output import Json, print_json, say, warn
from codenames_app.cli.reports import check_folder, show_report
from codenames_app.cli.study.options import AnyName, Database, Name, find
from evaluation.study.design import (
    CONTROL,
    DEFAULT_MARGIN,
    DEFAULT_TRIALS,
    Export,
    Format,
    Population,
)

commands = typer.Typer()


@commands.command()
def export(
    name: Name,
    table: Annotated[Export, Option(help="Answers, or clues with their guesses.")] = Export.ANSWERS,
    output: Annotated[Path | None, Option("--output", "-o", help="A .csv or .jsonl file.")] = None,
    jsonl: Annotated[bool, Option("--jsonl", help="JSON lines in place of CSV.")] = False,
    model: Annotated[str | None, Option(help="This model's answers, and not people's.")] = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Export as CSV or JSON lines. `codenames evaluate` reads the clues' JSON lines."""
    from evaluation.study.export import as_csv, as_json_lines, export_rows

    check_folder(output)
    rows = export_rows(find(database, name), table, model)
    jsonl |= output is not None and output.suffix.lower() in (".jsonl", ".ndjson", ".json")
    data = (as_json_lines(rows) if jsonl else as_csv(rows, table)).encode()
    if output:
        write_whole(output, data)
        warn(f"Wrote {len(rows):,} rows to {output}.")
    if as_json:
        print_json({table.value: rows})
    elif not output:
        sys.stdout.buffer.write(data)


@commands.command()
def report(
    name: AnyName = None,
    judgements: Annotated[
        str | None, Option(help="A CSV of judge,item,generator,judged_human, in place of a study.")
    ] = None,
    html: Annotated[Path | None, Option(help="Write the report, with charts, here.")] = None,
    format: Annotated[Format | None, Option(help="The file's format.")] = None,
    margin: Annotated[float | None, Option(help="The file's margin (0.1).")] = None,
    control: Annotated[str | None, Option(help=f"The file's control arm ({CONTROL}).")] = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Report how often each generator was taken for human."""
    from evaluation.study.analysis import analyse
    from evaluation.study.judgements import read_judgements, study_evidence
    from evaluation.study.report import study_report

    check_folder(html)
    given = {"format": format, "margin": margin, "control": control}
    options = {option: value for option, value in given.items() if value is not None}
    if name is None and judgements is not None:
        found = analyse(read_judgements(judgements, **options))  # type: ignore[arg-type]
    elif name is None or judgements is not None:
        raise InvalidInputError("Give either a study's name or --judgements FILE.")
    elif options:
        raise InvalidInputError(f"A study fixed its {', '.join(options)} when it was created.")
    else:
        found = analyse(study_evidence(find(database, name)))
    show_report(study_report(found), found.to_dict() if as_json else None, html)


@commands.command()
def plan(
    margin: Annotated[float, Option(help="Plan to show equivalence within this.")] = DEFAULT_MARGIN,
    difference: Annotated[float | None, Option(help="Or plan to find this gap, as 0.15.")] = None,
    format: Annotated[Format, Option(help="What a judge is asked.")] = Format.PAIRED,
    generators: Annotated[int, Option(help="How many arms share the trials.")] = 1,
    trials: Annotated[int, Option(help="Trials for each judge.")] = DEFAULT_TRIALS,
    items: Annotated[int | None, Option(help="The boards that you have.")] = None,
    judge_sd: Annotated[float, Option(help="Judges' spread in log-odds.")] = Population.judge_sd,
    item_sd: Annotated[float, Option(help="Items' spread in log-odds.")] = Population.item_sd,
    seed: Annotated[int, Option(min=0, help="Seeds the simulation.")] = 0,
    as_json: Json = False,
) -> None:
    """Simulate how many judges and items give 80% power."""
    from evaluation.study import planner

    goal = planner.Goal(
        format, margin, difference, generators, trials, Population(judge_sd, item_sd)
    )
    found = planner.plan(goal, items=items, seed=seed)
    if as_json:
        print_json(asdict(found))
    else:
        say(str(found))
