"""An Excel workbook as the CSV that Excel would save, so that every reader of tables takes it."""

import csv
import io
import re
import warnings
import zipfile
from datetime import datetime, time
from typing import Any

from codenames.datafiles.notes import note_unused
from codenames.errors import InvalidInputError
from codenames.text import quoted

#: A small file may unpack to a huge one. This is about a million cells, or ten seconds' reading.
MAX_UNPACKED_BYTES = 50_000_000
#: Empty cells take no room in the file, so they need a limit of their own.
MAX_CELLS = 2_000_000


def workbook_csv(data: bytes, name: str) -> str:
    """The first visible sheet that holds anything. Any other such sheet is named in a note."""
    try:
        _check_archive(data, name)
        with warnings.catch_warnings(action="ignore"):
            rows = _first_sheet(data, name)
    except InvalidInputError:
        raise
    except Exception as error:
        # openpyxl has no error of its own for damage: it lets through whatever it meets.
        raise InvalidInputError(
            f"{name} is a damaged workbook or zip archive: {quoted(error)}. Save it again."
        ) from None
    width = max(map(len, rows), default=0)
    _check_cells(width * len(rows), name)
    text = io.StringIO()
    padded = (row + [""] * (width - len(row)) if row else row for row in rows)
    csv.writer(text, lineterminator="\n").writerows(padded)
    return text.getvalue()


def _check_archive(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise InvalidInputError(
            f"{name} is a zip archive or a document, not an .xlsx workbook. "
            "Save it as .xlsx, CSV or plain text."
        )
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise InvalidInputError(
            f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes. "
            "Save it as CSV."
        )


def _check_cells(count: int, name: str) -> None:
    if count > MAX_CELLS:
        raise InvalidInputError(f"{name} is over the limit of {MAX_CELLS:,} cells. Save it as CSV.")


def _first_sheet(data: bytes, name: str) -> list[list[str]]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    filled = [(sheet.title, rows) for sheet in visible if (rows := _rows(sheet, name))]
    note_unused(name, "sheets", (title for title, _ in filled[1:]))
    return filled[0][1] if filled else []


def _rows(sheet: Any, name: str) -> list[list[str]]:
    """The sheet's cells from A1, without the empty ones to the right and below."""
    # Some programs write a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    rows, count = [], 0
    for cells in sheet.iter_rows():
        count += len(cells) or 1
        _check_cells(count, name)
        rows.append(_trimmed(list(map(_shown, cells))))
    return _trimmed(rows)


def _trimmed(items: list[Any]) -> list[Any]:
    while items and not items[-1]:
        items.pop()
    return items


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, bool):
        return str(value).upper()
    # 007 is the number 7 in the format 000.
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value)
