import re

import pytest

from codenames.deal import deal, deal_duet
from codenames.formats import Form, parse_board

KEY = "whale,blue\npass,blue\npiano,red\nlemon,neutral\nspider,assassin\n"


@pytest.fixture
def board(tmp_path):
    path = tmp_path / "board.csv"
    path.write_text(KEY)
    return path


@pytest.mark.parametrize("form", Form)
def test_a_dealt_board_reads_back(cli, form):
    out = cli("deal", "--seed", 4, "--size", 12, "--first", "red", "--format", form).out
    assert set(parse_board(out).cards) == set(deal(seed=4, size=12, first="red").cards)


def test_a_deal_without_a_seed_can_be_repeated(cli):
    result = cli("deal", "--json")
    assert cli("deal", "--json", "--seed", re.search(r"\d+", result.err)[0]).json == result.json


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_clue_reads_either_side_of_a_duet_deal(cli, options):
    dealt = cli("deal", "--seed", 4, "--variant", "duet", *options).out
    for team, side in zip(("blue", "red"), deal_duet(seed=4), strict=True):
        result = cli("clue", "-", "--team", team, "--turns-left", 3, "--json", stdin=dealt).json
        assert result["team"] == team
        assert set(result["suggestions"][0]["targets"]) <= set(side.remaining(team))


def test_deal_takes_a_deck_and_never_overwrites(cli, tmp_path):
    deck, output = tmp_path / "deck.txt", tmp_path / "board.txt"
    deck.write_text("seal\nham\nnew york\nhagrid=giant")
    assert cli("deal", "--deck", deck, "--size", 4, "--output", output).code == 0
    written = output.read_text()
    assert parse_board(written).card("hagrid").meaning == "giant"
    assert "already exists" in cli("deal", "--output", output).err
    assert output.read_text() == written


def test_deal_from_key_cards(cli):
    result = cli("deal", "--seed", 1, "--key-cards", "built-in")
    assert parse_board(result.out).key_warning() is None
    options = ["--generator", "codebook", "--codebook", "key-cards", "--json"]
    assert cli("clue", "-", *options, stdin=result.out).json["suggestions"]


@pytest.mark.parametrize("variant", ["classic", "solo", "duet"])
def test_watching_a_whole_game(cli, variant):
    result = cli("play", "--seat", "watch", "--variant", variant, "--seed", 1, "--json")
    assert result.json["over"]
    assert all(turn["clue"].upper() in result.err for turn in result.json["turns"])


def test_a_guesser_sees_no_key_and_can_pick_a_card_named_like_a_command(cli, board):
    out = cli("play", "--board", board, stdin="walrus\n/end\nwhale\npass\n").out
    before, after = out.split("whale: ")
    assert not set("●◆○✖") & set(before)
    assert "not on the board" in before
    assert "at least one card" in before
    assert "Every agent is found. Blue wins." in after


def test_a_spymaster_is_asked_again_after_a_bad_clue(cli, board):
    typed = "ocean\nwhales 1\nxqzzyx 1\nocean two\nocean 1\n"
    result = cli("play", "--board", board, "--seat", "spymaster", "--json", stdin=typed)
    assert result.json["turns"][0]["clue"] == "ocean"
    for text in ("✖ spider", "a word and a number", "does not know", "not a clue's number"):
        assert text in result.err


def test_undo_save_and_resume(cli, board, tmp_path):
    save = tmp_path / "game.json"
    typed = "lemon\nundo\nwhale\n/quit\n"
    first = cli(
        "play", "--board", board, "--variant", "solo", "--save", save, "--json", stdin=typed
    )
    assert (first.json["over"], first.json["turns"][0]["guesses"]) == (False, ["whale"])
    assert "already exists" in cli("play", "--save", save).err
    assert "won in 1 turn." in cli("play", "--resume", save, stdin="pass\n").out


def test_leaving_without_a_file_still_saves(cli, board):
    path = re.search(r'--resume "(.+)"', cli("play", "--board", board, stdin="whale\n").err)[1]
    assert cli("play", "--resume", path, "--json").json["turns"][0]["guesses"] == ["whale"]


def test_duet_with_a_person_through_sudden_death(cli, board):
    side = "Turns left: 1\nwhale,{}\npiano,{}\nlemon,n\n"
    board.write_text(side.format("g", "n") + "Other side:\n" + side.format("n", "g"))
    out = cli("play", "--board", board, stdin="ocean 1\npiano\n").out
    playing, _ = out.split("Sudden death")
    assert "○ piano" in playing
    assert "◆" not in playing
    assert "The game is won" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal", "--size", 3], "4 to 100"),
        (["deal", "--key-cards", "built-in", "--size", 12], "fixes the key"),
        (["play", "--variant", "solo", "--team", "red"], "Red never moves"),
        (["play", "--resume", "game.json", "--seed", 0], "only --resume"),
        (["play", "--board", "board.txt", "--seed", 0], "leave out"),
        (["play", "--guesser", "nope"], "no guesser 'nope'"),
        (["play", "--generator", "nope", "--seat", "spymaster"], "no generator 'nope'"),
    ],
)
def test_bad_input_exits_with_2(cli, arguments, cause):
    result = cli(*arguments)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
