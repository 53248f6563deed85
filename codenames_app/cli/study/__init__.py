"""`codenames study`: run a blind study from the terminal. Judges take part in the app."""

import typer

from codenames_app.cli.study import analysis, judge, running, sheets

app = typer.Typer()
_study = typer.Typer(no_args_is_help=True, help="Test whether people can tell clues apart.")
_study.add_typer(running.commands)
_study.add_typer(sheets.commands)
_study.add_typer(judge.commands)
_study.add_typer(analysis.commands)
app.add_typer(_study, name="study")
