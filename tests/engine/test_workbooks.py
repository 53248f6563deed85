"""Every reader of tables takes .xlsx, and names what it did not use."""

import io
import zipfile

import openpyxl
import pytest

from codenames.datafiles.notes import collecting_notes
from codenames.datafiles.reading import decode, stream_lines
from codenames.datafiles.tables import table_rows
from codenames.errors import InvalidInputError
from codenames.formats import parse_board, read_board, read_deck

BOARD = [["word", "role", "revealed"], ["whale", "blue", False], ["new york", "red", True]]
GRID = [["whale", "new york"], ["glove", "spider"], [], ["B", "R"], ["N", "A"]]


def saved(folder, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize("margin", [0, 2])
@pytest.mark.parametrize(
    ("rows", "text"),
    [(BOARD, "whale,blue\nnew york*,red"), (GRID, "whale,new york\nglove,spider\n\nBR\nNA")],
)
def test_a_board_may_lie_anywhere_on_a_sheet(tmp_path, rows, text, margin):
    rows = [[]] * margin + [[None] * margin + row for row in rows]
    assert read_board(saved(tmp_path, board=rows)) == parse_board(text)


def test_cells_are_read_as_they_show(tmp_path):
    book = openpyxl.Workbook()
    for word in ["word", 7, 1984.0, "żółw", "Monsters, Inc."]:
        book.active.append([word])
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "deck.xlsx")
    assert "".join(stream_lines(tmp_path / "deck.xlsx")) == (
        'word\n007\n1984\nżółw\n"Monsters, Inc."\n'
    )


def test_other_sheets_are_named(tmp_path):
    with collecting_notes() as notes:
        words = read_deck(saved(tmp_path, sea=[["seal"], ["whale"]], land=[["horse"]]))
    assert words == ["seal", "whale"]
    assert notes == [f"{tmp_path / 'book.xlsx'}: sheets not used: 'land'."]


def test_commands_take_a_workbook(cli, tmp_path):
    rows = [["blue", "red", "clue", "number"], ["seal, shark", "ham", "ocean", 2]]
    text = 'blue,red,clue,number\n"seal, shark",ham,ocean,2\n'
    from_sheet = cli("score", saved(tmp_path, clues=rows), "--json").json
    assert from_sheet == cli("score", "-", "--json", stdin=text).json


def test_a_damaged_or_huge_workbook_is_refused(tmp_path):
    data = saved(tmp_path, board=BOARD).read_bytes()
    with pytest.raises(InvalidInputError, match="damaged workbook"):
        decode(data[: len(data) // 2])
    book = openpyxl.Workbook()
    book.active["XFD200"] = "far"
    book.save(far := io.BytesIO())
    with pytest.raises(InvalidInputError, match="limit of 2,000,000 cells"):
        decode(far.getvalue())
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "seal")
    with pytest.raises(InvalidInputError, match=r"not an \.xlsx workbook"):
        decode(other.getvalue())


def test_unused_columns_are_named():
    lines = [",word,pack,\n", "0,seal,sea,\n", "1,ham,food,pie\n"]
    with collecting_notes() as notes:
        assert len(list(table_rows(lines, {"word": ()}, ["word"]))) == 2
    assert notes == [
        "The file: columns not used: 'pack'.",
        "The file: cells under no heading not used: 'pie'.",
    ]
