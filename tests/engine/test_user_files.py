"""The reading of text and tables that every user's file goes through."""

import io
import random
import sys

import pytest

from codenames.datafiles.lists import list_entries
from codenames.datafiles.reading import decode, parse_json, read_text, stream_lines
from codenames.datafiles.tables import parse_flag, safe_cell, table_rows, whole_number
from codenames.deal import default_deck
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.formats import read_board, read_deck

COLUMNS = {"judge": ["rater"], "item": [], "note": []}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]


def rows(text):
    return list(table_rows(text.splitlines(keepends=True), COLUMNS, ["judge", "item"]))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_tidy_text(tmp_path, encoding):
    path = tmp_path / "file.txt"
    path.write_bytes("café\u00a0noir\r\nham\rpie\n".encode(encoding))
    assert read_text(path, 100) == "café noir\nham\npie\n"
    assert list(stream_lines(path)) == ["café noir\n", "ham\n", "pie\n"]


# Words for these tests, with what Windows saves each language in.
LANGUAGES = {
    "german": ("cp1252", "bär brücke schlüssel käse löwe könig mühle hund baum wasser stern nadel"),
    "french": ("cp1252", "château école forêt rivière café étoile île chien arbre lune porte main"),
    "spanish": ("cp1252", "araña león árbol montaña avión muñeca río perro luna puerta mano playa"),
    "polish": ("cp1250", "żółw łódź księżyc wąż koń śnieg gwóźdź pies drzewo woda zamek ręka"),
    "hungarian": ("cp1250", "erdő tűz kő felhő madár híd kígyó kutya alma hajó csillag ablak"),
    "russian": ("cp1251", "ёлка море рыба замок звезда ключ поезд собака луна дверь рука мост"),
}
ROLES = ["blue", "red", "neutral", "blue", "red", "neutral", "blue", "red", "assassin"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_small_boards_and_decks_read_in_every_encoding(tmp_path, language, case):
    windows, listed = LANGUAGES[language]
    path, rng = tmp_path / "cards.txt", random.Random(0)
    for encoding in [*[windows] * 5, *ENCODINGS[:-1]]:
        words = rng.sample(case(listed).split(), len(ROLES))
        path.write_bytes("\r\n".join(words).encode(encoding))
        assert read_deck(path) == words
        sheet = "".join(f"{word};{role}\r\n" for word, role in zip(words, ROLES, strict=True))
        path.write_bytes(f"word;role\r\n{sheet}".encode(encoding))
        assert list(read_board(path).words) == words


@pytest.mark.parametrize("card", ["café", "PIÑATA", "jalapeño", "naïve", "über", "rock\u2019n"])
def test_one_accent_among_english_words_is_western(card):
    text = f"seal,blue\n{card},red\nham,neutral\nghost,assassin\nshark,blue\npiano,red\n"
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("card", ["piñata", "el niño", "crème", "déjà vu"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_one_accent_in_a_dealt_board_is_western(card, case):
    rng = random.Random(0)
    for size in [8, 24] * 10:
        text = case("\n".join([*rng.sample(default_deck(), size), card]))
        assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
def test_unicode_is_never_taken_for_a_code_page(encoding):
    text = "ЁЛКА, СЕЛЬДЬ; Рыбалка\n🟥 🟦 💀 😀\nŁÓDŹ, 東京, 한국\nseal, seal\n" * 3
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["seal, ham, piano, Zoë", "Bugle, Flute, Hood, Café"])
def test_a_file_may_end_in_an_accent(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("first", ["BMW", "OTTO", "MZ", "dex", "ID3"])
@pytest.mark.parametrize("last", ["ham", "café"])
def test_a_first_card_is_not_taken_for_the_mark_of_another_kind_of_file(first, last):
    assert decode(f"{first}\nseal\n{last}\n\x1a".encode()) == f"{first}\nseal\n{last}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_may_be_far_down(tmp_path, encoding):
    path = tmp_path / "long.csv"
    path.write_bytes(("seal,ocean\n" * 30_000 + "café,drink\n").encode(encoding))
    assert list(stream_lines(path))[-1] == "café,drink\n"


def test_a_pipe_is_utf_8_if_it_starts_as_ascii(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(("seal,ocean\n" * 30_000 + "café,drink\n").encode()))
    monkeypatch.setattr(sys, "stdin", pipe)
    assert list(stream_lines("-"))[-1] == "café,drink\n"


def test_a_pipe_that_changes_encoding_is_refused_and_left_open(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(b"seal,ocean\n" * 30_000 + b"caf\xe9,drink\n"))
    monkeypatch.setattr(sys, "stdin", pipe)
    with pytest.raises(InvalidInputError, match="Standard input is not in one encoding"):
        list(stream_lines("-"))
    assert not pipe.closed


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\x03\x04..", "workbook"), (b"\x89PNG\r\n", "picture"), (b"ab\0\0cdefgh", "not text")],
)
def test_other_kinds_of_file_are_named(data, cause):
    with pytest.raises(InvalidInputError, match=cause):
        decode(data)


def test_limits_and_missing_files(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("x" * 1_000_001)
    with pytest.raises(InvalidInputError, match="limit of 1,000 bytes"):
        read_text(path, 1000)
    with pytest.raises(InvalidInputError, match="line 1: longer than"):
        list(stream_lines(path))
    for missing in (tmp_path / "none.txt", tmp_path, "a\0b"):
        with pytest.raises(InvalidInputError, match="Cannot read"):
            read_text(missing, 10)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{\n"a" 1}', "line 2, column 5"), ('{"a": 1, "a": 2}', "'a' twice"), ("9" * 5000, "large")],
    ids=["syntax", "repeat", "size"],
)
def test_bad_json(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_json(text)


@pytest.mark.parametrize(
    "text",
    [
        'judge,item\nAnn,"a, b"',
        "Our study;\n;\n ITEM ;Rater;Extra\na, b; Ann ;x\n;;",
        "judge\titem\n\njudge\titem\nAnn\ta, b",
        "| judge | item |\n|---|:--:|\n| Ann | a, b |",
    ],
)
def test_every_layout_gives_the_same_row(text):
    (row,) = rows(text)
    assert (row.cells, row.problem) == ({"judge": "Ann", "item": "a, b", "note": ""}, None)


def test_a_row_knows_its_line_and_its_problem():
    first, second = rows('title\njudge,item\nAnn,"two\nlines"\nBob,a,b')
    assert (first.line, second.line) == (3, 5)
    assert "3 cells under 2 headings" in second.problem


def test_bad_headers():
    with pytest.raises(InvalidInputError, match="no column named item"):
        rows("judge,thing\nAnn,a")
    with pytest.raises(InvalidInputError, match="is empty"):
        rows("\n")
    with pytest.raises(AmbiguousInputError, match="two columns could be 'item'"):
        rows("judge,item,Item\nAnn,a,b")


def test_flags():
    assert all(parse_flag(value, "Here") for value in (True, 1, "1.0", " Yes", "WAHR"))
    assert not any(parse_flag(value, "Here") for value in (False, 0, "0,0", "no", "FALSE"))
    with pytest.raises(InvalidInputError, match="Here: '2' is not yes or no"):
        parse_flag(2, "Here")


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Word\n\nseal\nham", [(3, "seal"), (4, "ham")]),
        ("card\nseal", [(1, "card"), (2, "seal")]),
        ("cap,card\nseal,ham", [(1, "cap"), (1, "card"), (2, "seal"), (2, "ham")]),
        ("word,count\nseal,3\nham,9", [(2, "seal"), (3, "ham")]),
    ],
)
def test_list_entries(text, entries):
    assert list_entries(text) == entries


def test_formulas_become_text():
    assert [*map(safe_cell, ["=1", " @a", "-x", "ok", -1])] == ["'=1", "' @a", "'-x", "ok", -1]


@pytest.mark.parametrize("written", [2, 2.0, "2", " 2 ", "2,00", "2.000000", "2E+00", "2.00e+00"])
def test_a_whole_number_is_read_as_spreadsheets_write_it(written):
    assert whole_number(written) == 2


@pytest.mark.parametrize("written", ["2,000", "2.5", "2E+01", "-2", "two", "9" * 5000, True, None])
def test_anything_else_is_left_to_be_refused(written):
    assert whole_number(written) is written


@pytest.mark.parametrize("ending", ["", ".0", ",000", "E+00", ".00E+00"])
def test_a_flag_may_be_written_as_a_number(ending):
    assert [parse_flag(digit + ending, "here") for digit in "10"] == [True, False]


def test_code_fences_round_a_table_are_no_rows():
    rows = table_rows(["```csv", "word,role", "seal,blue", "```"], {"word": ()}, ["word"])
    assert [row.cells for row in rows] == [{"word": "seal"}]
