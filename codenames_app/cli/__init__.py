"""The `codenames` command."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from codenames.errors import CodenamesError
from codenames.text import printable
from codenames.version import __version__

# Each module's `app` holds the commands listed. Only the one that is asked for is imported,
# which keeps `codenames clue` quick to start.
_MODULES = {
    "clues": ("clue", "guess", "check"),
    "photo": ("photo",),
    "games": ("deal", "play"),
    "decks": ("deck",),
    "servers": ("app", "serve"),
    "classics": ("decode", "nearest", "fetch"),
    "offline": ("score", "evaluate", "tournament"),
    "study": ("study",),
    "companions.wordle": ("wordle",),
    "companions.hangman": ("hangman",),
    "companions.guess_who": ("guess-who",),
    "companions.minesweeper": ("minesweeper",),
}
_BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that cannot show a card's letters must not stop the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _build(arguments[0] if arguments else "")(arguments, prog_name="codenames")
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CodenamesError, OSError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        raise SystemExit(_BAD_INPUT) from None
    finally:
        # It is imported only if a language model was used.
        if chat := sys.modules.get("codenames.chat"):
            for model, used in chat.take_usage().items():
                print(printable(chat.describe_usage(model, used)), file=sys.stderr)


def _build(command: str) -> typer.Typer:
    root = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @root.callback()
    def codenames(
        version: bool = typer.Option(
            False, "--version", is_eager=True, callback=_show_version, help="Show the version."
        ),
    ) -> None:
        """Codenames clues, the studies that test them, and solvers for four other games."""

    wanted = [module for module, commands in _MODULES.items() if command in commands]
    for module in wanted or _MODULES:
        root.add_typer(import_module(f"{__name__}.{module}").app)
    return root


def _show_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit
