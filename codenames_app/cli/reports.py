"""Reports in the terminal, and in the file that a command was asked to write."""

from pathlib import Path
from typing import TYPE_CHECKING

from codenames.datafiles.writing import write_whole
from codenames.errors import InvalidInputError
from codenames_app.cli.output import print_json, print_table, say, warn

if TYPE_CHECKING:
    from evaluation.reporting import Report


def check_folder(file: Path | None) -> None:
    """Refuse a file whose folder is missing, so that no long run ends with nowhere to write."""
    if file and not file.parent.is_dir():
        raise InvalidInputError(f"There is no folder {file.parent} for {file.name}. Create it.")


def show_report(report: "Report", data: object, file: Path | None) -> None:
    """Print the data as JSON if there is any, or else the report. Then write its HTML file."""
    if data:
        print_json(data)
    else:
        _print_report(report)
    if file:
        write_report(report, file)


def write_report(report: "Report", file: Path) -> None:
    """Write the report as an HTML page, and say so."""
    write_whole(file, report.to_html())
    warn(f"Wrote {file}.")


def _print_report(report: "Report") -> None:
    """Everything but the title and the charts."""
    import pandas as pd

    from evaluation.reporting import Verbatim, text_rows

    for heading, blocks in report.sections.items():
        if heading:
            say(f"\n{heading}\n{'=' * len(heading)}")
        for block in blocks:
            if isinstance(block, str):
                say(block)
            elif isinstance(block, Verbatim):
                say("\n".join(block.lines))
            elif isinstance(block, pd.DataFrame):
                print_table(list(block.columns), text_rows(block))
