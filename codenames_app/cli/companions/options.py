"""What the commands of the three guessing games share."""

import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Annotated

import typer

from codenames.datafiles.reading import decode
from codenames.errors import CodenamesError, InvalidInputError
from codenames.text import percent
from codenames_app.cli.output import print_table, warn
from codenames_app.companions import text

if TYPE_CHECKING:
    from codenames.companions.information import Step

Top = Annotated[int, typer.Option(min=1, help="How many to show.")]
All = Annotated[bool, typer.Option("--all", help="The strategy plays against every secret.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Deal = Annotated[
    int | None, typer.Option("--seed", min=0, help="Fixes the secret and any random choice.")
]

_LONGEST_LINE = 1000
_BAR_WIDTH = 30


def load_words(source: str | None) -> tuple[str, ...] | None:
    """Read the words of a file or a download, if one is named."""
    from codenames.companions.wordlists import read_words

    if source is None:
        return None
    words = read_words(source)
    if words.skipped:
        warn(f"{source}: {text.skipped(words)}")
    return words.words


def check_one_mode(everything: bool, secret: str | None, option: str) -> None:
    """Refuse `--all` together with the option that names one secret."""
    if everything and secret is not None:
        raise InvalidInputError(f"Give --all or {option}, not both.")


def take_turns(prompt: Callable[[], str | None], move: Callable[[str], None]) -> None:
    """Read a person's moves until there is no prompt, or no more input. A refusal costs no turn."""
    while (question := prompt()) is not None:
        warn(question)
        line = sys.stdin.buffer.readline(_LONGEST_LINE)
        if not line:
            return
        try:
            if typed := decode(line, "That line").strip():
                move(typed)
        except CodenamesError as error:
            warn(str(error))


def print_steps(steps: Sequence["Step"]) -> None:
    """Print what each move has told, if there are any."""
    if steps:
        print_table(text.STEP_HEADINGS, text.step_rows(steps))


def print_suggestions(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table, without the columns that this strategy does not work out."""
    known = [any(row[at] != text.UNKNOWN for row in rows) for at in range(len(headings))]
    print_table([*compress(headings, known)], ([*compress(row, known)] for row in rows))


def print_histogram(heading: str, counts: Mapping[int, int], title: str) -> None:
    """Print how many games had each length, with a bar for each."""
    total, most = sum(counts.values()), max(counts.values())
    rows = [
        (length, f"{games:,}", percent(games / total, 1), "█" * -(-_BAR_WIDTH * games // most))
        for length, games in sorted(counts.items())
    ]
    print_table([heading, "Games", "Share", ""], rows, title)
