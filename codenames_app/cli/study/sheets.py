"""The commands that write blind sheets and read their answers back."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from codenames.datafiles.reading import name_of, read_text
from codenames.datafiles.writing import write_whole
from codenames.errors import InvalidInputError
from codenames.text import counted
from codenames_app.cli.output import Json, print_json, say
from codenames_app.cli.study.options import Database, Name, find

commands = typer.Typer()


@commands.command()
def sheet(
    name: Name,
    model: Annotated[str | None, Option(help="The language model that will answer.")] = None,
    paper: Annotated[bool, Option("--paper", help="People will answer.")] = False,
    count: Annotated[int, Option(help="How many sheets. Each is one judge.")] = 1,
    writer: Annotated[str, Option(help="The judge's name, if they wrote clues.")] = "",
    folder: Annotated[
        Path | None, Option("--output", "-o", help="A folder for them, each named by its id.")
    ] = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Write a judge's trials as a blind sheet, for a language model or for people on paper."""
    from evaluation.study.sheets import hand_out

    if paper == (model is not None):
        raise InvalidInputError("Say who will answer: either --model NAME, or --paper for people.")
    if count > 1 and not (folder or as_json):
        raise InvalidInputError("Several sheets need a folder: add --output FOLDER.")
    study = find(database, name)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    sheets = hand_out(study, model, count, writer)
    for one in sheets:
        if folder:
            write_whole(path := folder / f"{one.id}.txt", one.text)
        if not as_json:
            for line in [str(path)] if folder else one.text.splitlines():
                say(line)
    if as_json:
        print_json({"sheets": [asdict(one) for one in sheets]})


@commands.command()
def answers(
    name: Name,
    files: Annotated[list[str], typer.Argument(help="One file for each sheet, or - for input.")],
    sheet: Annotated[str | None, Option(help="The sheet's id, if the file lacks it.")] = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Read the answers to sheets. If any file has a fault, nothing is stored."""
    from evaluation.study.replies import MAX_REPLY_BYTES
    from evaluation.study.sheets import Reply, take_back

    replies = [Reply(read_text(file, MAX_REPLY_BYTES), name_of(file), sheet) for file in files]
    returned = take_back(find(database, name), replies)
    if as_json:
        print_json({"sheets": [asdict(one) for one in returned]})
        return
    for one in returned:
        whose = f"the model {one.model}'s" if one.model else "a person's"
        stored = f"stored {counted(one.answers, 'answer')}" if one.answers else "already stored"
        say(f"Sheet {one.sheet}: {stored} as {whose}.")
