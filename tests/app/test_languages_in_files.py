"""Board files, decks and commands in a language other than English."""

import json

import pytest

from codenames import Board
from codenames.deal import deal, default_deck
from codenames.errors import InvalidInputError
from codenames.formats import Form, format_board, parse_board, parse_deck, parse_words, read_board
from codenames.tables.saved import load_deck, save_deck

KEY = {"schön": "blue", "schon": "red", "Straße": "neutral", "Bär": "assassin"}
BOARD = Board.from_key(KEY, language="de")
ROWS = "".join(f"{word},{role}\n" for word, role in KEY.items())
RUSSIAN = {"ёж": "blue", "Нью-Йорк": "red", "чайник": "neutral", "белый медведь": "assassin"}
UNSTATED = format_board(Board(deal(seed=3, language="de").cards))


@pytest.mark.parametrize("form", Form)
@pytest.mark.parametrize("key", [KEY, RUSSIAN])
def test_every_form_keeps_the_language_and_the_letters(form, key):
    board = Board.from_key(key, language="de")
    read = parse_board(format_board(board, form))
    assert (set(read.cards), read.language) == (set(board.cards), "de")


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_cyrillic_is_read_as_windows_saves_it(tmp_path, encoding):
    board = Board.from_key(RUSSIAN)
    (tmp_path / "board.csv").write_text(format_board(board, "csv"), encoding)
    assert read_board(tmp_path / "board.csv") == board


@pytest.mark.parametrize(
    "text",
    [
        f"language: de\n{ROWS}",
        f"{ROWS}\nLanguage: Deutsch,,",
        f'"Language: German",\nword,role\n{ROWS}',
        f"# language: de-AT\n{ROWS}",
        "word,role,language\n" + ROWS.replace("\n", ",de\n", 1),
        "Language: de\nschön schon\nStraße Bär\n\nB R\nN A",
        json.dumps({"language": "de", **KEY}),
        json.dumps({"Language": "de", "board": {"words": [*KEY], "key": [*KEY.values()]}}),
        json.dumps([{"word": w, "role": r, "language": "de"} for w, r in KEY.items()]),
    ],
)
def test_a_board_states_its_language_and_another_is_refused(text):
    assert parse_board(text) == parse_board(text, language="German") == BOARD
    assert parse_words(text) == BOARD.view()
    with pytest.raises(InvalidInputError, match="in German, but English was asked for"):
        parse_board(text, language="en")


@pytest.mark.parametrize("text", [ROWS, json.dumps(KEY), Board.from_key(KEY).to_line()])
def test_a_board_that_states_none_takes_the_one_asked_for(text):
    assert parse_board(text, language="de") == BOARD
    assert parse_board(text).language == "en"


@pytest.mark.parametrize("text", ["language: blue\nham: red", '{"language": "b", "ham": "r"}'])
def test_language_is_also_a_card(text):
    assert parse_board(text) == Board.from_key({"language": "blue", "ham": "red"})


def test_an_unknown_language_or_two_are_refused():
    with pytest.raises(InvalidInputError, match=r"Line 1: 'Elvish' is not a language here"):
        parse_board(f"Language: Elvish\n{ROWS}")
    with pytest.raises(InvalidInputError, match="both German and English"):
        parse_board("word,role,language\nHund,blue,de\nham,red,en")


@pytest.mark.parametrize(
    "text",
    [
        "Language: de\n\n" + "\n".join(KEY),
        "# language: de\n" + ", ".join(KEY),
        "word;language\n" + "".join(f"{word};de\n" for word in KEY),
        json.dumps({"language": "de", "words": [*KEY]}),
        json.dumps({"packs": [{"name": "A", "language": "de", "words": [*KEY]}]}),
        json.dumps([{"word": word, "language": "de"} for word in KEY]),
    ],
)
def test_a_deck_keeps_its_language(text, monkeypatch, tmp_path):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    deck = load_deck(save_deck(parse_deck(text)))
    assert (deck, deal(deck, size=4).language) == ([*KEY], "de")
    with pytest.raises(InvalidInputError, match="in German, but English was asked for"):
        parse_deck(text, language="en")


def test_one_language_is_chosen_from_a_deck_of_several():
    table = "word,language\nHund,de\ndog,en\nroch,Elvish"
    assert parse_deck(table, language="de") == ["Hund"]
    packs = [{"name": code, "language": code, "words": [code * 2]} for code in ("de", "en")]
    assert parse_deck(json.dumps(packs), packs=["de"]).language == "de"


@pytest.mark.parametrize("flags", [[], ["--variant=duet"], ["--key-cards=built-in"]])
def test_a_dealt_board_keeps_its_language_through_a_pipe(cli, flags):
    dealt = cli("deal", "--language=de", "--seed=1", *flags).out
    assert set(parse_board(dealt).words) <= set(default_deck("de"))
    answer = cli("clue", "-", "--top=1", "--json", stdin=dealt).json
    assert (answer["language"], answer["likely_language"]) == ("de", None)


def test_commands_follow_the_flag(cli):
    text, flags = "Haus,blue\nHund,red\nApfel,neutral", ("--language=de", "--json")
    assert cli("check", "-", "Häuser", *flags, stdin=text).json["card"] == "Haus"
    assert cli("guess", "-", "Katze", 1, *flags, stdin=text).json["picks"] == ["Hund"]
    assert "Did you mean Katze" in cli("guess", "-", "Kaztze", *flags, stdin=text).err
    assert cli("deck", "check", "-", *flags, stdin="Hund\nqqzv").json["unknown"] == ["qqzv"]
    assert "Hunde" in cli("nearest", "Hund", "--to=Hunde", *flags).out


def test_commands_say_when_cards_are_plainly_in_another_language(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    (board := tmp_path / "board.txt").write_text(UNSTATED, "utf-8")
    (deck := tmp_path / "deck.txt").write_text("\n".join(default_deck("de")), "utf-8")
    for command in (
        ["clue", board],
        ["guess", board, "Tier"],
        ["check", board, "Tier"],
        ["play", "--board", board, "--seat=spymaster"],
        ["deal", "--deck", deck],
        ["deck", "check", deck],
    ):
        assert cli(*command).err.count("These cards look German") == 1, command


def test_a_word_is_no_negative_distance_from_itself(cli):
    assert cli("nearest", "Hund", "--language=de").out.split()[-2:] == ["Hund", "0.0000"]
