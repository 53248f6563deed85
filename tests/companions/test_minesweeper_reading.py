import pytest
from hypothesis import given
from hypothesis import strategies as st

from codenames.companions.minesweeper import Position, parse_position, read_position
from codenames.errors import InvalidInputError
from tests.minefields import positions

POSITION = Position(["01F?", "02??", "01??"], 3)


@pytest.mark.parametrize(
    "text",
    [
        "01F?\n02??\n01??",
        "4x3x3\n01FH\n02HH\n01HH\n",
        "\ufeff4 X 3 X 3\r\n01fh\r\n\r\n02hh\r\n01hh\r\n\r\n",
        "  0 1 F ?\n  0 2 ? ?\n  0 1 ? ?",
        "0\t1\tF\t?\n0\t2\t?\t?\n0\t1\t?\t?\t\n",
        'sep=;\n4x3x3;;;\n"0";"1";"F";"?"\n0;2;?;?\n0;1;?;?\n;;;\n',
        "My game on Friday\n\n# row 1 is the top\n0,1,F,?\n0,2,?,?\n0,1,?,?",
        "|0|1|F|?|\n|---|---|---|---|\n|0|2|?|?|\n|0|1|?|?|",
        "0.0,1.00,F,?\n0,2E+00,?,?\n0,1.0,?,?",
        ".1F?\n.2??\n.1??",
        "01F.\n02..\n01..",
        ".1Fx\n.2XX\n.1xx",
        "01F#\n02##\n01##",
        ",1,F,?\n,2,?,?\n,1,?,?",
        "\t1\tF\t?\n\t2\t?\t?\n\t1\t?\t?",
        "| |1|F|?|\n| |2|?|?|\n| |1|?|?|",
        ",,,,,\n,0,1,F,?,\n,0,2,?,?,\n,0,1,?,?,",
        ",,,,\n,1,F,?,\n,2,?,?,\n,1,?,?,\n,,,,",
        "```\n01🚩?\n02\uff1f?\n\uff101??\n```",
        '{"rows": ["01F?", "02??", "01??"], "mines": 3}',
        '```json\n// saved\n{"Rows": ["01F?", "02??", "01??"], "mines": "3"}\n```',
    ],
)
def test_one_position_however_it_is_written(text):
    assert parse_position(text, 3) == POSITION


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_mine_file_gives_its_own_total(tmp_path, encoding):
    path = tmp_path / "game.mine"
    path.write_text("4x3x3\n01FH\n02HH\n01HH\n", encoding)
    assert read_position(path) == POSITION


@pytest.mark.parametrize(
    ("text", "mines", "message"),
    [
        ("", 1, "holds no board"),
        ("1?\n??", None, "how many mines"),
        ("1?\n??", -1, "whole number"),
        ("1?\n??", 10**30, "whole number"),
        ("2x2x1\n1?\n??", 2, "are 1 mines, but 2"),
        ("3x2x1\n1?\n??", None, "3 wide and 2 high, but it is 2 wide"),
        ("2x3x1\n1?\n??", None, "2 wide and 2 high"),
        ("1?\n???", 1, "Row 2 has 3 cells, but row 1 has 2"),
        ("1?\n?9", 1, "Row 2, column 2 holds '9'"),
        ("xxx\n1??", 1, "Row 1, column 1 holds 'x'"),
        ("###\n1??", 1, "Row 1, column 1 holds '#'"),
        ("#N/A,1,?\n0,1,?", 1, "Row 1, column 1 holds '#'"),
        ("about 0,1,?\n0,1,?", 1, "Row 1, column 1 holds 'a'"),
        (",,#DIV/0!,?\n,,1,?", 1, "holds '#'"),
        ("1..\n...", 1, "Row 1, column 2 holds '.'"),
        ("1x.\n...", 1, "Row 1, column 3 holds '.'"),
        ("1x#\n###", 1, "Row 1, column 2 holds 'x'"),
        ("1??\n---", 1, "Row 2, column 1 holds '-'"),
        ("\n# top\n1,,?\n?,,?", 1, "line 3 has an empty cell"),
        ('{"rows": [[1, 2]]}', 1, "list of texts"),
        ('{"rows": ["1?"], "mines": "one"}', None, "whole number"),
        pytest.param(("?" * 201 + "\n") * 200, 1, "limit of 40,000 cells", id="many cells"),
        pytest.param("?" * 2_000_000, 1, "longer than the limit", id="long text"),
    ],
)
def test_a_refusal_names_its_cause(text, mines, message):
    with pytest.raises(InvalidInputError, match=message):
        parse_position(text, mines)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("..1x\n..1x\n111x\nxxxx", ["001?", "001?", "111?", "????"]),
        (",,1,?\n,,1,?\n,,1,?", ["001?"] * 3),
        ("?;1;;\n?;1;;", ["?100"] * 2),
        (",,\n1,1,\n?,1,", ["000", "110", "?10"]),
        ("?,1,,1,?", ["?101?"]),
        (",?,1\n,?,1", ["?1"] * 2),
    ],
)
def test_dots_and_empty_cells_keep_their_places(text, rows):
    assert parse_position(text, 1) == Position(rows, 1)


@given(positions())
def test_a_position_reads_back_from_its_text(position):
    assert parse_position(str(position)) == position


@given(st.text('0129?FHx.,;|"{}# \t\n-é', max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        position = parse_position(text, 1)
    except InvalidInputError as error:
        assert str(error).startswith("The position")
    else:
        assert set("".join(position.rows)) <= set("012?F")
