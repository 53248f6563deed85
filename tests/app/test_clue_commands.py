import os
import subprocess
import sys

import pytest

from codenames import check_clue
from codenames.datafiles import data_path
from codenames.formats import Form, format_board, read_board

EXAMPLE = data_path("examples", "board.txt")
BOARD = read_board(EXAMPLE)


def suggestions(cli, *options, **keywords):
    return cli("clue", *options, "--json", **keywords).json["suggestions"]


@pytest.mark.parametrize("team", ["red", "blue"])
def test_clues_are_legal_and_for_the_team(cli, team):
    found = suggestions(cli, EXAMPLE, "--team", team, "--top", 3)
    assert len(found) == 3
    for clue in found:
        assert check_clue(clue["word"], BOARD.visible).legal
        assert clue["number"] == len(clue["targets"])
        assert set(clue["targets"]) <= set(BOARD.remaining(team))


@pytest.mark.parametrize("form", Form)
def test_standard_input_in_any_form(cli, form):
    text = format_board(BOARD, form).encode("utf-16")
    assert (
        suggestions(cli, "-", "--top", 1, stdin=text)[0]["word"]
        == (suggestions(cli, "--example", "--top", 1)[0]["word"])
    )


@pytest.mark.parametrize("role", ["assassin", "red"])
def test_a_finished_board_gets_no_clue(cli, role):
    result = cli("clue", EXAMPLE, "--team", "blue", "--reveal", ",".join(BOARD.remaining(role)))
    assert (result.code, "game is over" in result.err) == (2, True)


def test_targets_number_reveal_and_avoid(cli):
    (best,) = suggestions(cli, EXAMPLE, "--team", "red", "--targets", "new york, apple", "--top", 1)
    assert sorted(best["targets"]) == ["APPLE", "NEW YORK"]
    assert suggestions(cli, EXAMPLE, "--number", "unlimited")[0]["number"] == "unlimited"
    first = suggestions(cli, EXAMPLE)[0]
    assert first["word"] not in [
        clue["word"] for clue in suggestions(cli, EXAMPLE, "--avoid", first["word"])
    ]
    after = suggestions(cli, EXAMPLE, "--reveal", ",".join(first["targets"]))
    assert not any(set(clue["targets"]) & set(first["targets"]) for clue in after)


@pytest.mark.parametrize(
    ("model", "options"),
    [("centroid", ["--metric", "euclidean"]), ("codebook", ["--codebook", "dictionary"])],
)
def test_a_models_options_reach_it(cli, model, options):
    clue = cli("clue", EXAMPLE, "--generator", model, *options, "--json").json
    word = clue["suggestions"][0]["word"]
    guess = cli("guess", EXAMPLE, word, "--guesser", model, *options, "--json").json
    assert options[1] in clue["generator"]
    assert options[1] in guess["guesser"]


def test_a_note_is_shown_once_on_standard_error(cli):
    result = cli("clue", EXAMPLE, "--generator", "codebook", "--json")
    assert result.err.count(result.json["suggestions"][0]["notes"][0]) == 1


def test_the_board_and_the_table_fit_80_columns(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = cli("clue", "--example", "--reveal", "piano").out
    assert all(text in out for text in ("● WHALE", "◆ [PIANO]", "✖ SPIDER", "◆ red 7", "Riskiest"))
    assert max(map(len, out.splitlines())) <= 80


def test_an_unknown_card_stops_the_clue_until_it_has_a_stand_in(cli):
    board = "seal,blue\nxqzzyx,blue\nham,red\nghoost,assassin"
    result = cli("clue", "-", stdin=board)
    assert (result.code, result.out) == (2, "")
    assert all(word in result.err for word in ("xqzzyx", "ghoost", "ghost"))
    stand_ins = ["--stand-in", "xqzzyx=walrus", "--stand-in", "ghoost=ghost"]
    found = suggestions(cli, "-", *stand_ins, "--targets", "xqzzyx", stdin=board)
    assert found[0]["targets"] == ["xqzzyx"]


def test_an_odd_key_warns_on_standard_error(cli):
    result = cli("clue", "-", "--json", stdin=format_board(BOARD, "csv").replace("assassin", "red"))
    assert result.json["suggestions"]
    assert "0 assassin" in result.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "Give one board"),
        ([EXAMPLE, "--example"], "Give one board"),
        (["missing.txt"], "Cannot read missing.txt"),
        (["-"], "Standard input: The board is empty"),
        ([EXAMPLE, "--team", "purple"], "not a team"),
        ([EXAMPLE, "--top", 0], "Ask for 1 to"),
        ([EXAMPLE, "--targets", "piano"], "is red, not blue"),
        ([EXAMPLE, "--reveal", "walrus"], "not on the board"),
        ([EXAMPLE, "--turns-left", 3], "Only a Duet board"),
        ([EXAMPLE, "--generator", "nope"], "no generator 'nope'"),
        ([EXAMPLE, "--metric", "cosine"], "no option 'metric'"),
    ],
)
def test_bad_input_exits_with_2(cli, options, cause):
    result = cli("clue", *options)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_guess_needs_no_key(cli):
    words = "whale, piano, [castle], drum, lemon"
    result = cli("guess", "-", "music", 2, "--reveal", "lemon", "--json", stdin=words).json
    assert [card["word"] for card in result["cards"]][2:] == ["whale"]
    assert sum(card["probability"] for card in result["cards"]) == pytest.approx(1)
    assert result["picks"][0] == result["cards"][0]["word"]
    assert cli("guess", "-", "ocean", stdin=words).out.startswith("Pick whale")


def test_guess_has_no_favourite_for_a_clue_that_it_cannot_read(cli):
    assert "no favourite" in cli("guess", "-", "xqzzyx", 1, stdin="spider, bond").out
    assert cli("guess", "-", "007", 1, stdin="spider, bond, ham").out.startswith("Pick bond")


def test_clue_plays_on_when_unknown_cards_are_allowed(cli):
    result = cli("clue", "-", "--unknown", "allow", stdin="seal,blue\nxqzzyx,assassin")
    assert "Clues for blue" in result.out and "XQZZYX" in result.err


def test_guess_names_what_it_does_not_know(cli):
    result = cli("guess", "-", "muzsic", "--json", stdin="whale, xqzzyx")
    assert (result.json["unknown_clue"], result.json["unknown_cards"]) == (True, ["xqzzyx"])
    assert all(word in result.err for word in ("muzsic", "music", "xqzzyx"))


def test_check_gives_a_verdict_and_a_forecast(cli):
    result = cli("check", EXAMPLE, "ocean", 2, "--json").json
    assert result["legal"]
    assert set(result["forecast"]["first"]) == set(BOARD.words)
    assert cli("check", EXAMPLE, "whales", "--json").json["card"] == "WHALE"
    assert cli("check", EXAMPLE, "whales").out.startswith("Not legal.")
    assert cli("check", EXAMPLE, "whales", "--reveal", "whale").out.startswith("Legal.")
    assert cli("check", EXAMPLE, "Loch Ness").out.startswith("Not legal.")
    assert cli("check", EXAMPLE, "Loch Ness", "--two-word-names").out.startswith("Legal.")


def test_a_cold_clue_imports_nothing_heavy_and_suits_an_ascii_terminal():
    command = [sys.executable, "-X", "importtime", "-m", "codenames_app.cli", "clue", "--example"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=environment)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert not imported & {"scipy", "pandas", "gensim", "nltk", "sklearn", "numba", "wordfreq"}
    assert "X SPIDER" in done.stdout


def test_targets_may_have_only_spaces_between(cli):
    (best,) = suggestions(cli, EXAMPLE, "--targets", "moon rocket", "--top", 1)
    assert sorted(best["targets"]) == ["MOON", "ROCKET"]


def test_the_commands_take_earlier_clues(cli, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(
        "Blue: piano, violin, seal\nRed: sock, pen, fork\nBystanders: ham\nAssassin: ghost"
    )
    history = ("--team", "blue", "--history", "orchestra 2: piano, ham")
    assert cli("guess", path, "walrus", 1, *history, "--json").json["picks"] == ["seal", "violin"]
    mindful, fresh = (
        cli("check", path, "bow", 1, *more, "--json").json["forecast"]["first"]["violin"]
        for more in (history, ("--team", "blue", "--reveal", "piano,ham"))
    )
    assert mindful > fresh
    best = suggestions(cli, path, *history, "--targets", "seal")[0]
    assert "extra guess can take VIOLIN" in best["reason"]
    assert "has no clue" in cli("guess", path, "walrus", "--history", ": ham").err


def test_the_human_style_takes_a_seed_and_shows_its_links(cli):
    found = cli("clue", EXAMPLE, "--style", "human", "--seed", 3, "--json").json
    assert "style:human|seed:3" in found["generator"]
    for clue in found["suggestions"]:
        assert [link["card"] for link in clue["links"]] == clue["targets"]


def test_deck_check_lists_what_is_unknown_or_read_in_parts(cli):
    deck = "seal\nzzqx\nqqzv = giant, beard\npurple walrus\n"
    found = cli("deck", "check", "-", "--json", stdin=deck).json
    assert found == {
        "cards": 4,
        "unknown": ["zzqx"],
        "in_parts": ["purple walrus"],
        "guesses": {},
        "language": "en",
        "likely_language": None,
    }
    assert "3 of 4" in cli("deck", "check", "-", stdin=deck).out


def test_a_stand_in_may_be_several_words(cli):
    asked = ("guess", "-", "moustache", "--stand-in", "zzqx=giant,beard")
    assert cli(*asked, stdin="seal, zzqx").out.startswith("Pick zzqx")
