import csv
import io
import json
from pathlib import Path

import pytest

from codenames import Generator, Guesser, Weights

SAMPLES = Path(__file__).parents[1] / "evaluation" / "offline_samples"
CLUES, TURNS = SAMPLES / "clues-v1.csv", SAMPLES / "turns-v1.jsonl"

FOUR = ["association", "centroid", "wordnet", "codebook"]


def test_score_prints_text_json_and_csv(cli):
    result = cli("score", CLUES, "--json").json
    assert [row["legal"] for row in result["rows"]] == [True, True, False, True]
    assert (result["scored"], result["means"][0]["value"]) == (4, 0.75)
    assert "version:" in result["signature"]
    assert "Line 4: seals 1 for blue is ILLEGAL" in cli("score", CLUES).out
    rows = csv.DictReader(io.StringIO(cli("score", CLUES, "--csv").out))
    expected = [row["expected_cards"] for row in result["rows"]]
    assert [float(row["expected_cards"]) for row in rows] == expected


def test_score_reports_a_bad_row_and_keeps_the_rest(cli):
    result = cli("score", "-", "--json", stdin=CLUES.read_text().replace("city,1", "city,one?"))
    assert result.code == 2
    assert "Standard input, line 3: 'one?' is not a clue's number" in result.err
    assert ["error" in row for row in json.loads(result.out)["rows"]] == [False, True, False, False]


def test_a_clue_stays_text_in_a_spreadsheet(cli):
    result = cli("score", "-", "--csv", stdin="blue,red,clue\nseal,ham,=1+1\n")
    assert next(csv.DictReader(io.StringIO(result.out)))["clue"] == "'=1+1"


OWN = """,model,own,assassin,clue,number,reason,logprob
0,big,"seal, shark",ghost,ocean,2,=wet,-1.5
1,BIG,"seal, shark",ghost,zzqxv,2,,-9
2,small,"seal, shark",ghost,haunted,1,,-2
"""


def test_score_keeps_the_other_columns_even_of_a_bad_row(cli):
    result = cli("score", "-", "--csv", stdin=f"{OWN}3,small,seal,ghost,,1,none,0\n")
    first, *_, bad = csv.DictReader(io.StringIO(result.out))
    kept = {"column 1": "0", "model": "big", "input_reason": "'=wet", "logprob": "-1.5"}
    assert dict(list(first.items())[-4:]) == kept
    assert (bad["error"], bad["input_reason"]) == ("It has no clue.", "none")
    lines = (
        '{"own": "seal", "clue": "sea"}\n{"own": "seal", "clue": "sea", "board": "g1", "x": [1]}'
    )
    rows = cli("score", "-", "--json", stdin=lines).json["rows"]
    assert [row["columns"] for row in rows] == [{}, {"board": "g1", "x": [1]}]
    assert cli("score", "-", "--csv", stdin=lines).out.endswith(",g1,[1]\n")


def test_score_groups_by_a_column_and_sets_unknown_clues_apart(cli):
    result = cli("score", "-", "--json", "--by", "Model", stdin=OWN).json
    ocean, _, haunted = (row["expected_cards"] for row in result["rows"])
    assert result["means"][1]["value"] == pytest.approx((ocean + haunted) / 2)
    assert [
        (group["group"], group["scored"], group["unknown_clues"], group["means"][1]["value"])
        for group in result["groups"]
    ] == [("big", 2, 1, ocean), ("small", 1, 0, haunted)]
    assert "model 'small': 1 row scored" in cli("score", "-", "--by", "model", stdin=OWN).out


class Backwards(Guesser):
    def weigh(self, request):
        cards = len(request.view.open_cards)
        return Weights({"ocean": range(cards, 0, -1), "haunted": range(cards)}[request.clue])


def test_score_lets_a_guesser_play_and_its_error_costs_one_row(cli):
    result = cli("score", "-", "--json", "--guesser", f"{__name__}:Backwards", stdin=OWN)
    ocean, failed, haunted = (found := json.loads(result.out))["rows"]
    assert (ocean["guesses"], ocean["expected_cards"]) == ({"seal": 1, "shark": 1}, 2)
    assert (haunted["guesses"], haunted["assassin_chance"]) == ({"ghost": 1}, 1)
    assert failed["error"].startswith("The guesser failed: KeyError: 'zzqxv'")
    assert found["signature"].startswith("Backwards|")


def test_evaluate_compares_all_four_and_writes_a_report(cli, tmp_path):
    result = cli("evaluate", TURNS, "--json", "--report", tmp_path / "r.html").json
    for table, label in (("guessers", "guesser"), ("generators", "generator")):
        assert list(dict.fromkeys(row[label] for row in result[table]))[:4] == FOUR
        assert all(row["low"] <= row["value"] <= row["high"] for row in result[table] if row["low"])
        assert all("data:" in row["signature"] for row in result[table])
    assert (tmp_path / "r.html").read_text().count("<figure>") == 4


def test_evaluate_says_that_the_fitted_sets_are_in_sample(cli, reference):
    path = reference / "originals" / "prescott-combined-data.json"
    result = cli("evaluate", path, "--generator", "wordnet", "--detector", "--boards", 8)
    assert "in-sample" in result.out
    assert "AUC" in result.out


def test_tournament_marks_self_play_and_writes_a_report(cli, tmp_path):
    players = ["--generator", "codebook", "--guesser", "codebook", "--guesser", "wordnet"]
    run = ["tournament", *players, "--boards", 2, "--jobs", 1]
    result = cli(*run, "--json", "--report", tmp_path / "r.html").json
    first, second = (row for row in result["figures"] if row["figure"] == "solo score")
    assert (first["partner"], first["value"]) == ("self-play", 1)
    assert (second["partner"], second["value"] > 1) == ("independent", True)
    assert len(result["games"]) == 4
    assert "<svg" in (tmp_path / "r.html").read_text()
    assert "self-play" in cli(*run).out


class Mute(Generator):
    def propose(self, request):
        return []


def test_tournament_says_why_a_team_forfeited(cli):
    players = ["--generator", f"{__name__}:Mute", "--guesser", "wordnet"]
    said = cli("tournament", *players, "--boards", 1, "--jobs", 1).out
    assert ":Mute forfeited 1: The generator Mute" in said and "has no clue" in said


def test_standings_break_no_name_or_interval_in_80_columns(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    said = cli("tournament", "--generator", "association", "--boards", 2, "--jobs", 1).out
    rows = [line.split() for line in said.splitlines() if line.lstrip().startswith("associatio")]
    assert [row[:2] for row in rows[:2]] == [["association", "association"]] * 2
    assert all(word.endswith(")") for word in said.split() if word.startswith("(0."))


def test_tournament_warns_of_unknown_cards_and_plays_on(cli, tmp_path):
    (tmp_path / "deck").write_text(
        "\n".join(f"zqx{letter}" for letter in "abcdefghijklmnopqrstuvwxy")
    )
    options = ["--deck", tmp_path / "deck", "--boards", 1, "--jobs", 1]
    result = cli("tournament", "--generator", "wordnet", *options)
    assert "unknown cards: zqxa" in result.err and "forfeited" not in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "missing.csv", "--json"], "Cannot read"),
        (["score", CLUES, "--json", "--csv"], "not both"),
        (["score", CLUES, "--by", "model"], "cannot be grouped by 'model'. Use team"),
        (["score", CLUES, "--guesser", "nobody"], "no guesser 'nobody'"),
        (["evaluate", "prescott"], "codenames fetch prescott"),
        (["evaluate", CLUES.with_name("README.md")], "no column named clue"),
        (["evaluate", TURNS, "--guesser", "wordnet", "--detector"], "needs a --generator"),
        (["evaluate", TURNS, "--guesser", "wordnet:depth=2"], "Its options: none"),
        (["tournament", "--report", "missing/r.html"], "no folder"),
        (["tournament", "--jobs", 0], "1 or more jobs"),
    ],
)
def test_bad_input_exits_with_2_and_prints_no_result(cli, arguments, message):
    result = cli(*arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
