"""The commands that set a study up and run it."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from codenames.datafiles.reading import read_text
from codenames_app.cli.output import Json, print_json, print_table, progress, say, warn
from codenames_app.cli.study.options import AnyName, Database, Name, find
from evaluation.study.design import (
    DEFAULT_MARGIN,
    MAX_TEXT,
    Design,
    Format,
)

if TYPE_CHECKING:
    from evaluation.study.studies import Study

commands = typer.Typer()

Address = Annotated[str, Option("--url", help="Where the app is served, for the links.")]
Synthetic = Annotated[bool, Option("--synthetic", help="Mark the study as test data.")]
Who = Annotated[str, typer.Argument(help="An exported id, Prolific id or writer's name.")]

_LOCAL_APP = "http://127.0.0.1:8501"
# UTF-32 takes four bytes a character.
_MAX_TEXT_BYTES = 4 * MAX_TEXT


@commands.command()
def create(
    name: Name,
    format: Annotated[Format, Option(help="What a judge is asked.")] = Format.PAIRED,
    generator: Annotated[
        list[str] | None, Option(help="An arm, such as association:style=bold. Repeat it.")
    ] = None,
    people: Annotated[
        bool, Option(help="Without people, generators meet each other and judging opens at once.")
    ] = True,
    language: Annotated[str | None, Option(help="Of the cards and clues, such as de.")] = None,
    margin: Annotated[float, Option(help="The gap that counts as none.")] = DEFAULT_MARGIN,
    trials: Annotated[int | None, Option(help="Trials for each judge.")] = None,
    controls: Annotated[int | None, Option(help="Controls for each judge.")] = None,
    checks: Annotated[int | None, Option(help="Attention checks for each judge.")] = None,
    boards: Annotated[int | None, Option(help="The most boards to judge.")] = None,
    cards: Annotated[int | None, Option(help="Cards on a dealt board.")] = None,
    per_writer: Annotated[int | None, Option(help="Boards for each writer.")] = None,
    same_number: Annotated[bool, Option(help="Machines use the person's number.")] = True,
    show_targets: Annotated[bool, Option(help="Judges see what each clue was for.")] = True,
    guesser: Annotated[str | None, Option(help="Who guesses in whole games.")] = None,
    min_seconds: Annotated[float | None, Option(help="Exclude faster judges (median).")] = None,
    consent: Annotated[Path | None, Option(help="A file with the consent text.")] = None,
    instructions: Annotated[Path | None, Option(help="A file with more instructions.")] = None,
    completion_code: Annotated[str | None, Option(help="What a judge gets at the end.")] = None,
    writing_code: Annotated[str | None, Option(help="What one who only writes gets.")] = None,
    seed: Annotated[int | None, Option(help="Fixes the boards, sides and order.")] = None,
    synthetic: Synthetic = False,
    url: Address = _LOCAL_APP,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Create a study. Its design cannot be changed afterwards."""
    from evaluation.study.store import open_store
    from evaluation.study.studies import create_study

    design = Design.of(
        name=name,
        format=format,
        generators=generator or None,
        people=people,
        language=language,
        margin=margin,
        trials=trials,
        controls=controls,
        checks=checks,
        boards=boards,
        cards=cards,
        per_writer=per_writer,
        same_number=same_number,
        show_targets=show_targets,
        guesser=guesser,
        min_seconds=min_seconds,
        consent=consent and read_text(consent, _MAX_TEXT_BYTES),
        instructions=instructions and read_text(instructions, _MAX_TEXT_BYTES),
        completion_code=completion_code,
        writing_code=writing_code,
        seed=seed,
        synthetic=synthetic,
    )
    _show_status(create_study(open_store(database), design), url, as_json)


@commands.command("import")
def import_clues(
    name: Name,
    sources: Annotated[
        list[str], typer.Argument(help="CSV, JSON lines, saved games, prescott or cultural-codes.")
    ],
    author: Annotated[str | None, Option(help="Who gave them, and so may not judge them.")] = None,
    people_only: Annotated[
        bool, Option("--people-only", help="Leave programs' clues out.")
    ] = False,
    synthetic: Synthetic = False,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Add people's clues. Each outside program's clues become an arm."""
    from evaluation.study.imports import import_records, read_records

    study = find(database, name)
    records = read_records(*sources, language=study.design.language)
    done = import_records(
        study, records, author=author, people_only=people_only, synthetic=synthetic
    )
    if as_json:
        print_json(asdict(done))
    else:
        say(str(done))


@commands.command("open")
def open_study(
    name: Name, url: Address = _LOCAL_APP, database: Database = None, as_json: Json = False
) -> None:
    """Freeze the machines' clues and let judges in."""
    from evaluation.study.studies import open_judging
    from evaluation.study.writers import reasons_to_wait

    study = find(database, name)
    if reasons := reasons_to_wait(study):
        warn(" ".join(reasons))
        if sys.stdin.isatty() and not typer.confirm("Open judging anyway?", err=True):
            return
    with progress("Making the machines' clues") as advance:
        study = open_judging(study, advance)
    _show_status(study, url, as_json)


@commands.command()
def close(name: Name, database: Database = None, as_json: Json = False) -> None:
    """Take no more answers."""
    from evaluation.study.studies import close_judging

    _show_status(close_judging(find(database, name)), _LOCAL_APP, as_json)


@commands.command()
def status(
    name: AnyName = None,
    url: Address = _LOCAL_APP,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Show a study's progress and its link, or list the studies."""
    from evaluation.study import answers
    from evaluation.study.store import open_store
    from evaluation.study.studies import list_studies

    if name is not None:
        _show_status(find(database, name), url, as_json)
        return
    found = [answers.status(study) for study in list_studies(open_store(database))]
    if as_json:
        print_json({"studies": found})
    elif not found:
        say("There are no studies yet. Make one with: codenames study create NAME")
    else:
        columns = ("name", "format", "state", "finished", "answers")
        print_table([*map(str.title, columns)], ([one[c] for c in columns] for one in found))


@commands.command()
def link(
    name: Name,
    judge: Who,
    url: Address = _LOCAL_APP,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Give a participant's own link again, for one who has lost it."""
    from evaluation.study.participants import spare_link

    found = spare_link(find(database, name), judge, url)
    if as_json:
        print_json({"link": found})
    else:
        say(found)


@commands.command("delete-judge")
def delete_judge(
    name: Name,
    judge: Who,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Delete one person's data for good."""
    from evaluation.study.participants import delete_participant

    answers = delete_participant(find(database, name), judge)
    if as_json:
        print_json({"deleted_answers": answers})
    else:
        say(f"Deleted, with {answers} answers.")


@commands.command()
def passphrase(
    remove: Annotated[bool, Option("--remove", help="Unlock the app again.")] = False,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Lock the app for hosting: all but the participants' links then need the passphrase."""
    from evaluation.study.passphrase import LONGEST, remove_passphrase, set_passphrase
    from evaluation.study.store import open_store

    store = open_store(database)
    if remove:
        remove_passphrase(store)
    elif sys.stdin.isatty():
        typed = typer.prompt("Passphrase", hide_input=True, confirmation_prompt=True, err=True)
        set_passphrase(store, typed)
    else:
        set_passphrase(store, read_text("-", 4 * LONGEST).strip("\n"))
    if as_json:
        print_json({"locked": not remove})
    else:
        say("The passphrase is removed." if remove else "The passphrase is set.")


def _show_status(study: "Study", url: str, as_json: bool) -> None:
    from evaluation.study import answers

    found = {**answers.status(study), **study.links(url)}
    if "writers_link" in found:
        found["writing_code"] = study.design.writing_code
    if as_json:
        print_json({**found, "design": study.design.to_dict()})
        return
    for label, value in found.items():
        if isinstance(value, dict):
            between = " " if label == "exclusions" else " by "
            value = ", ".join(f"{count}{between}{what}" for what, count in value.items())
        lines = value if isinstance(value, list) else [value] if value else []
        heading = label.replace("_link", "' link").replace("_", " ").capitalize()
        for place, line in enumerate(lines):
            say(f"{'' if place else heading:<15}{'yes' if line is True else line}")
    if advice := answers.next_step(study):
        warn(advice)
