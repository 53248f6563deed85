"""How a command names a study."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from codenames.datafiles import DATABASE_VARIABLE

if TYPE_CHECKING:
    from evaluation.study.studies import Study

Name = Annotated[str, typer.Argument(help="The study's name.")]
AnyName = Annotated[str | None, typer.Argument(help="The study's name.")]
Database = Annotated[
    str | None, Option(help=f"A SQLite file or a PostgreSQL URL. Or set {DATABASE_VARIABLE}.")
]


def find(database: str | None, name: str) -> "Study":
    """The study with this name, in this database or the default one."""
    from evaluation.study.store import open_store
    from evaluation.study.studies import find_study

    return find_study(open_store(database), name)
