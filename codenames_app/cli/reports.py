"""Reports in the terminal, and in the file that a command was asked to write."""

from pathlib import Path
from typing import TYPE_CHECKING

from codenames.errors import InvalidInputError
from codenames_app.cli.output import print_json, print_table, say, warn

if TYPE_CHECKING:
    from evaluation.offline.report import Sections


def check_folder(file: Path | None) -> None:
    """Before the work, not after it."""
    if file and not file.parent.is_dir():
        raise InvalidInputError(f"There is no folder {file.parent} for {file.name}. Create it.")


def show_report(title: str, sections: "Sections", data: object, report: Path | None) -> None:
    """Print the data as JSON if there is any, or else the sections. Then write the report."""
    import pandas as pd

    from evaluation.reporting import render_report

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
        warn(f"Wrote {report}.")
