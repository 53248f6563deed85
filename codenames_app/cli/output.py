"""What every command shares: results go to standard output, the rest to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from codenames.text import printable

if TYPE_CHECKING:
    from rich.console import Console

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def console(*, stderr: bool = False) -> "Console":
    """A console that shows text as it is, never as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))


def say(text: str) -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None
) -> None:
    from rich import box
    from rich.table import Table

    table = Table(title=title and printable(title), box=box.SIMPLE_HEAD, title_justify="left")
    for heading in headings:
        table.add_column(printable(heading), overflow="fold")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    screen = console()
    if screen.measure(table).maximum >= screen.width:
        # The margins go first, so that fewer words and figures are broken.
        table.show_edge, table.pad_edge, table.collapse_padding = False, False, True
    screen.print(table)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int, int | None], None]]:
    """A progress bar. Call what it yields with the steps done and the steps in all."""
    from rich.progress import Progress

    with Progress(console=console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done, steps: bar.update(task, completed=done, total=steps)
