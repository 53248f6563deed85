"""The Wordle, Hangman and Guess Who commands."""

import random

import openpyxl
import pytest

from codenames.companions.guess_who import play_all, read_cast

ANSWERS = ["bill", "fill", "hill", "mill"]


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "answers.txt").write_text("\n".join(ANSWERS))
    (tmp_path / "allowed.txt").write_text("bfhz\ntill\n")
    return "--answers", tmp_path / "answers.txt", "--allowed", tmp_path / "allowed.txt"


@pytest.fixture
def words(tmp_path):
    (tmp_path / "words.txt").write_text("bat\ncat\nfat\nit's\n")
    return "--words", tmp_path / "words.txt"


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
def test_wordle_plays_every_answer(cli, lists, strategy):
    options = ("--strategy", strategy, "--opener", "TILL", *lists, "--json")
    games = cli("wordle", "play", "--all", *options).json["games"]
    assert sorted(games) == ANSWERS
    assert all(game[0] == "till" and game[-1] == answer for answer, game in games.items())
    result = cli("wordle", "benchmark", *options)
    assert result.json["total"] == sum(map(len, games.values())) == 12
    assert "Playing" in result.err


def test_wordle_advice_from_arguments_or_input(cli):
    typed = cli("wordle", "suggest", "salet", "BYBBG", "--json").json
    assert typed == cli("wordle", "suggest", "-", "--json", stdin="SALET ⬛🟨⬛⬛🟩\n").json
    assert "about" in typed["candidates"]
    shown = cli("wordle", "suggest", "salet:BYBBG").out
    assert typed["suggestions"][0]["word"] in shown
    assert f"{typed['steps'][0]['gained_bits']:.2f}" in shown


def test_wordle_says_what_is_known_of_an_unlisted_word(cli):
    result = cli("wordle", "suggest", "xqzjv", "GGBBB")
    assert (result.code, result.err) == (0, "")
    assert "X Q _ _ _, without J V Z. It is not in our lists" in result.out


def test_wordle_takes_its_length_from_the_guesses(cli):
    assert "planet" in cli("wordle", "suggest", "planes", "GGGGGB", "--json").json["candidates"]


def test_wordle_openers_by_bits_and_by_score(cli, lists):
    ranked = cli("wordle", "openers", *lists, "--json").json["openers"]
    assert ranked[0] == {"word": "bfhz", "bits": 2, "chance": 0, "mean_guesses": 2}
    ranked = cli("wordle", "openers", "till", "bill", "--by", "score", *lists, "--json").json
    assert [(o["word"], o["mean_guesses"]) for o in ranked["openers"]] == [
        ("bill", (1 + 3 + 3 + 3) / 4),
        ("till", 3),
    ]


def test_a_person_plays_wordle(cli, lists):
    answer = random.Random(1).choice(ANSWERS)
    moves = f"zzzz\n?\nbfhz\n{answer}\nextra\n"
    result = cli("wordle", "play", "--seed", 1, *lists, "--json", stdin=moves)
    assert result.json["games"] == {answer: ["bfhz", answer]}
    assert "ZZZZ is not in the list" in result.err
    assert "Try BFHZ" in result.err


def test_hangman_plays_every_word(cli, words):
    result = cli("hangman", "play", "--all", "--strategy", "lookahead", *words, "--json")
    assert result.json["games"] == {"bat": "atb", "cat": "atbc", "fat": "atbcf"}
    assert '"it\'s" (line 4)' in result.err


@pytest.mark.parametrize("pattern", [["_at"], ["-at"], ["_", "A", "T"]])
def test_hangman_advice(cli, words, pattern):
    advice = cli(
        "hangman", "suggest", *pattern, "--missed", "b", "--lives", 2, *words, "--json"
    ).json
    assert (advice["candidates"], advice["win"]) == (["cat", "fat"], 0.5)


@pytest.mark.parametrize("pattern", [["_at ___"], ["-at", "---"], [*"_at/___"]])
def test_hangman_advice_on_a_phrase(cli, words, pattern):
    shown = cli("hangman", "suggest", *pattern, "--missed", "b", *words).out
    assert "Word 1: 2 candidates left: cat, fat." in shown
    assert "Word 2: not in the list." in shown


def test_hangman_says_when_it_leaves_the_list(cli, words):
    result = cli("hangman", "suggest", "_ox", *words)
    assert (result.code, "No listed word fits" in result.err) == (0, True)
    assert "The word was FOX" in cli("hangman", "play", "--word", "Fox", *words).out


def test_hangman_analysis_and_benchmark(cli, words):
    assert cli("hangman", "analyse", "--lives", 2, *words, "--json").json["never"] == ["fat"]
    assert "Never found (1): fat" in cli("hangman", "analyse", "--lives", 2, *words).out
    figures = cli("hangman", "benchmark", "--lives", 2, *words, "--json").json["strategies"]
    assert figures["entropy"] == pytest.approx({"win_rate": 2 / 3, "worst": 2 / 3, "never": 0})


def test_a_person_plays_hangman(cli, words):
    result = cli("hangman", "play", "--lives", 2, *words, stdin="a\na\nzz\n?\nx\ny\n")
    assert "A was tried already" in result.err
    assert "Try T" in result.err
    assert "not found, with 2 misses" in result.out


def test_guess_who_odds(cli):
    assert cli("guess-who", "odds", 24, 24, "--json").json == {
        "win": 91 / 144,
        "exact": "91/144",
        "split": 12,
    }


def test_guess_who_with_a_cast_of_ones_own(cli, tmp_path):
    (tmp_path / "cast.csv").write_text("name,hat,colour\nAnt,y,red\nBee,n,blue\n\x1b[2J,y,blue")
    cast = ("--cast", tmp_path / "cast.csv")
    assert "It is Ant." in cli("guess-who", "suggest", "--yes", "colour=red", *cast).out
    assert "\x1b[2J" not in cli("guess-who", "cast", *cast).out
    advice = cli("guess-who", "suggest", "--theirs", 2, *cast, "--json").json
    assert advice["suggestions"][0]["win"] == pytest.approx(1 / 3)
    assert len(cli("guess-who", "play", "--all", *cast, "--json").json["games"]) == 3
    assert "It was Bee." in cli("guess-who", "play", "--character", "bee", *cast).out


def test_guess_who_answers_for_a_large_cast_in_a_workbook(cli, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["name", *(f"bit {bit}" for bit in range(8))])
    for number in range(256):
        book.active.append([f"No. {number}", *(bool(number >> bit & 1) for bit in range(8))])
    book.save(tmp_path / "cast.xlsx")
    advice = cli("guess-who", "suggest", "--cast", tmp_path / "cast.xlsx", "--json")
    assert (advice.json["suggestions"][0]["bits"], advice.json["estimated"]) == (1, True)
    played = cli("guess-who", "play", "--all", "--cast", tmp_path / "cast.xlsx", "--json")
    assert set(map(len, played.json["games"].values())) == {8}
    assert all("too large to search" in result.err for result in (advice, played))


def test_a_person_plays_guess_who(cli):
    secret = random.Random(1).choice(read_cast().names)
    questions = [answer.question for answer in play_all(read_cast())[secret]]
    result = cli("guess-who", "play", "--seed", 1, "--json", stdin="\n".join(["tail", *questions]))
    assert [answer["question"] for answer in result.json["games"][secret]] == questions
    assert "no question 'tail'" in result.err


def test_guess_who_benchmark_plots_each_strategy(cli):
    options = ("guess-who", "benchmark", "--random-casts", "--rounds", 3)
    figures = cli(*options, "--json").json["strategies"]
    assert [sum(figure["counts"].values()) for figure in figures.values()] == [60] * 3
    assert "█" in cli(*options).out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("wordle suggest crane GBBBB moist GBBBB", "contradicts itself"),
        ("wordle suggest cecum GBYBB candy GBBBB --hard", "Hard mode refuses CANDY"),
        ("wordle play --all --opener zzzzz", "ZZZZZ is not in the list"),
        ("wordle play --all --answer crane", "not both"),
        ("wordle benchmark --answers missing.txt", "Cannot read missing.txt"),
        ("hangman suggest _a__ --missed a", "among the misses"),
        ("hangman suggest _a__ --mised e", "No such option"),
        ("hangman play --all --strategy best", "no strategy"),
        ("guess-who suggest --yes hat --no hat", "Nobody fits"),
        ("guess-who odds 0 4", "cannot happen"),
    ],
)
def test_bad_input_exits_with_2(cli, command, cause):
    result = cli(*command.split())
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_a_column_that_nothing_fills_is_left_out(cli):
    assert "Wins the race" not in cli("guess-who", "suggest").out
    assert "Wins the race" in cli("guess-who", "suggest", "--theirs", 4).out
