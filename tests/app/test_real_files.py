"""Files as people and other programs really save them, which were once refused or misread."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from codenames.datafiles.notes import collecting_notes
from codenames.errors import InvalidInputError
from codenames.formats import (
    parse_board,
    parse_deck,
    parse_words,
    read_board,
    read_deck,
)
from evaluation.offline.journal import open_journal, read_journal
from evaluation.study.imports import read_records
from evaluation.turns import parse_turns, read_turns

FILES = Path(__file__).parent / "samples" / "files"
SQUARES = "whale:b,piano:r,moon:n,apple:a"


def cards(board):
    return board.to_line().rpartition(";")[2].lower()


@pytest.mark.parametrize("name", ["score-assassin-word.csv", "score-pandas-lists.csv"])
def test_score_sees_the_assassin(cli, name):
    clean = 'blue,red,neutral,assassin,clue,number\n"seal, shark",ham,pie,whale,ocean,2\n'
    result = cli("score", FILES / name, "--json").json
    assert result == cli("score", "-", "--json", stdin=clean).json
    assert result["rows"][0]["assassin_chance"] > 0.1


@pytest.mark.parametrize(
    "text",
    ["blue,doom,clue\nseal,whale,ocean\n", '{"blue": "seal", "doom": "whale", "clue": "ocean"}'],
)
def test_score_names_an_unknown_column_and_claims_no_safety(cli, text):
    with collecting_notes() as notes:
        assert "Assassin: none given." in cli("score", "-", stdin=text).out
    assert len(notes) == 1
    assert notes[0].endswith("not used: 'doom'.")


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("import-bystander-black.csv", "seal:b,wave:b,pie:b,ham:r,bank:r,moon:n,ghost:a"),
        ("import-pandas-lists.csv", "seal:b,wave:b,pie:b,ham:r,moon:n,ghost:a"),
        ("import-team-blue-red.csv", "seal:r,wave:r,ham:b,bank:b,moon:n,ghost:a"),
    ],
)
def test_import_keeps_every_card(name, board):
    [turn] = read_records(str(FILES / name))
    assert cards(turn.to_board()) == board
    assert {turn.key[word] for word in turn.targets} == {"own"}


@pytest.mark.parametrize(
    ("cell", "guesses"),
    [
        ("['ham', 'pie']", (("ham", "pie"),)),
        ("[['ham'], ['pie']]", (("ham",), ("pie",))),
        ("[]", ()),
    ],
)
def test_guesses_as_pandas_writes_them(cell, guesses):
    assert parse_turns(f'words,clue,guesses\n"ham, pie",food,"{cell}"')[0].guesses == guesses


@pytest.mark.parametrize("cell", ["['ham', 'pi...", "['ham', 'pie'] or so", "['ham', pie]"])
def test_a_broken_list_is_refused(cell):
    with pytest.raises(InvalidInputError, match="not a whole list"):
        parse_turns(f'words,clue\n"{cell}",food')


def test_evaluate_leaves_out_a_bad_turn_and_says_so(cli):
    path = FILES / "prescott-target-off-board.json"
    result = cli("evaluate", path, "--guesser", "association", "--json").json
    assert (result["turns"], result["notes"][0]) == (1, "Left out 1 bad turn of 2.")
    assert "'star' is not one of the cards" in result["notes"][1]


def test_the_public_sets_read_in_their_own_layouts(reference):
    turns = read_turns(sorted((reference / "originals").iterdir()))
    assert {turn.source for turn in turns} == {"prescott", "cultural-codes"}


def test_a_deck_s_other_columns_are_named_and_not_dealt():
    with collecting_notes() as notes:
        words = read_deck(FILES / "deck-categories.csv")
    assert (len(words), words[:2]) == (30, ["africa", "agent"])
    assert notes[0].endswith("columns not used: 'category'.")


@pytest.mark.parametrize(
    "text",
    [
        (FILES / "deck-numbers.txt").read_text(),
        "007, 1984, 7 Up, 50 Cent, whale, piano",
        "1. 007\n2. 1984\n3. 7 Up\n4. 50 Cent\n5. whale\n6. piano",
        "1 007\n2 1984\n3 7 Up\n4 50 Cent\n5 whale\n6 piano",
        "1,007\n2,1984\n3,7 Up\n4,50 Cent\n5,whale\n6,piano",
        "Genre;Word\nfilm;007\nbook;1984\ndrink;7 Up\nrap;50 Cent\nsea;whale\nmusic;piano",
    ],
)
def test_numbers_in_a_deck_are_cards(text):
    assert parse_deck(text) == ["007", "1984", "7 Up", "50 Cent", "whale", "piano"]


def test_a_pack_is_chosen_after_the_file_s_name(cli):
    path = FILES / "deck-named-packs.json"
    assert "'Animals', 'Music'" in cli("deal", "--deck", path, "--size", 4).err
    dealt = cli("deal", "--deck", f"{path}#music", "--size", 4, "--json").json
    assert {card["word"] for card in dealt["cards"]} == {"piano", "drum", "flute", "opera"}
    assert len(read_deck(f"{path}#Animals,Music")) == 8
    with pytest.raises(InvalidInputError, match="no pack 'Food'"):
        read_deck(f"{path}#Food")


@pytest.mark.parametrize(
    "data",
    [
        {"title": "ours", "packs": {"Sea": ["seal"], "Food": ["ham"]}},
        [{"name": "Sea", "words": ["seal"]}, {"name": "Food", "words": [{"word": "ham"}]}],
        {"Sea": {"words": ["seal"]}, "Food": {"cards": ["ham"]}},
    ],
)
def test_packs_in_other_layouts(data):
    assert parse_deck(json.dumps(data), packs=["Food"]) == ["ham"]


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("board.xlsx", "whale:b,shark:b,castle:b*,new york:r,piano:r,glove:n,spider:a"),
        ("board-g-for-grey.txt", "whale:b,moon:b,piano:r,castle:n,apple:n,spider:a"),
        ("board-layout-revealed-flags.json", "whale:b,piano:r*,castle:b,moon:n,apple:r,glove:a"),
        ("board-square-before-word.txt", SQUARES),
    ],
)
def test_boards(name, board):
    assert cards(read_board(FILES / name)) == board


@pytest.mark.parametrize(
    "text",
    [
        "Friday\n🟦 whale 🟥 piano\n⬜\ufe0f moon ⬛ apple",
        "🔵whale, 🔴piano, ⚪moon, ⚫apple",
        "whale 🟦\tpiano 🟥\nmoon 🟨\tapple 💀",
        "🟦 whale\n🟥 piano\n⬜ moon\n⬛ apple",
        "🟦whale\n🟥piano\n⬜moon\n⬛apple",
        "whale piano\nmoon apple\n\nBR\nGK",
        "whale,blue\npiano,red\nmoon,green\napple,black",
        '{"words": ["whale", "piano", "moon", "apple"], "colors": ["b", "r", "g", "a"]}',
        '{"blueWords": ["whale"], "red_cards": ["piano"], "tan": "moon", "assassin_word": "apple"}',
    ],
)
def test_keys_in_other_hands(text):
    assert cards(parse_board(text)) == SQUARES


def test_g_is_green_in_duet_and_refused_in_doubt():
    assert cards(parse_board("whale g\nmoon n\napple a")) == "whale:b,moon:n,apple:a"
    with pytest.raises(InvalidInputError, match="both blue and 'g'"):
        parse_board("whale g\nmoon n\napple b")


@pytest.mark.parametrize(
    "text",
    [
        (FILES / "board-dashes-for-covered.txt").read_text(),
        "whale - castle\n- moon apple\nglove train drum",
        "whale,___,castle\n___,moon,apple\nglove,train,drum",
        "whale XXX castle\nXXX moon apple\nglove train drum",
    ],
)
def test_dashes_keep_the_places_of_covered_cards(text):
    view = parse_words(text)
    assert view.visible == ("whale", "castle", "moon", "apple", "glove", "train", "drum")
    assert [place for place, face in enumerate(view.cards) if face.covered] == [1, 3]


def test_nearest_reads_the_english_words_of_conceptnet_s_keys(cli):
    out = cli("nearest", "whale", "--vectors", FILES / "vectors-uri-keys.txt").out
    assert re.findall("shark|ocean|piano|wal", out) == ["shark", "ocean", "piano"]


def test_no_label_aborts_a_chart(tmp_path):
    # In a process of its own, since the failure would end this one.
    path, page = tmp_path / "judgements.csv", tmp_path / "report.html"
    text = (FILES / "judgements-soft-break.csv").read_bytes().decode()
    path.write_text(text + "".join(f"c,3,a{odd}b,1\n" for odd in "\x1b\x7f\ufffe\uffff"), "utf-8")
    command = ["study", "report", "--judgements", path, "--html", page]
    subprocess.run([sys.executable, "-m", "codenames_app.cli", *command], check=True)
    assert r"gpt\x0b4" in page.read_text("utf-8").partition("<svg")[2]


def test_games_before_a_tail_of_zeros_are_kept_and_more_can_follow(tmp_path):
    path = Path(shutil.copy(FILES / "games-zero-tail.jsonl", tmp_path))
    games = read_journal(path)
    assert [game.seed for game in games] == [0, 1]
    game, outcome = games.popitem()
    with open_journal(path) as add:
        add(replace(game, seed=2), outcome)
    assert [game.seed for game in read_journal(path)] == [0, 1, 2]
