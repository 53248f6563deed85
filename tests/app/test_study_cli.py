"""Every clue and answer here is synthetic."""

import json

import pytest

from evaluation.study import DATABASE_VARIABLE, passphrase
from evaluation.study.participants import join, resume
from evaluation.study.store import open_store
from evaluation.study.studies import find_study
from tests.evaluation.study.made_up import filled_in, judge_all, knowing, new_judge, turn, write_all

ANSWERS = [(f"j{j}", f"i{i}", "g", (j * i + j) % 3 == 0) for j in range(6) for i in range(7)]
HEADER = "judge,item,generator,judged_human"


@pytest.fixture(autouse=True)
def _own_database(tmp_path, monkeypatch):
    monkeypatch.setenv(DATABASE_VARIABLE, str(tmp_path / "studies.sqlite"))
    monkeypatch.chdir(tmp_path)


def table(no="0", yes="1", separator=","):
    rows = [HEADER.split(","), *([*row[:3], yes if row[3] else no] for row in ANSWERS)]
    return "\n".join(map(separator.join, rows))


def report_on(cli, text, *options):
    return cli("study", "report", "--judgements", "-", "--json", *options, stdin=text)


def run_study(cli, *options):
    clues = [turn(number) for number in range(12)]
    lines = "\n".join(json.dumps(vars(clue)) for clue in clues)
    created = cli("study", "create", "s", "--generator=centroid", "--min-seconds=0", *options)
    assert "codenames fetch prescott" in created.err
    assert cli("study", "import", "s", "-", "--json", stdin=lines).json["added"] == {"human": 12}
    opened = cli("study", "open", "s", "--url=https://example.org/", "--json").json
    assert opened["judges_link"].startswith("https://example.org/?judge=")
    return find_study(open_store(), "s")


def test_a_study_from_creation_to_its_report(cli, tmp_path):
    study = run_study(cli)
    judges = [new_judge(study) for _ in range(7)]
    for judge in judges:
        judge_all(judge, knowing)
    assert cli("study", "delete-judge", "s", judges[0].pseudonym, "--json").json == {
        "deleted_answers": 15
    }
    status = cli("study", "close", "s", "--json").json
    assert (status["state"], status["finished"], status["answers"]) == ("closed", 6, 72)
    assert "judges_link" not in status
    assert [one["name"] for one in cli("study", "status", "--json").json["studies"]] == ["s"]
    told = cli("study", "report", "s", "--html", "report.html").out
    assert told.startswith("Synthetic test data")
    assert "centroid: distinguishable. Taken for human: 0.0%" in told
    assert "control: control caught" in (tmp_path / "report.html").read_text("utf-8")
    again = report_on(cli, cli("study", "export", "s").out).json["generators"]["centroid"]
    assert (
        again["ci95"]
        == cli("study", "report", "s", "--json").json["generators"]["centroid"]["ci95"]
    )
    assert len(cli("study", "export", "s", "--jsonl").out.splitlines()) == 90
    assert "fixed its margin" in cli("study", "report", "s", "--margin=0.3").err


def test_a_model_judges_from_sheets_to_its_report(cli, tmp_path):
    run_study(cli)
    assert "Say who will answer" in cli("study", "sheet", "s").err
    written = cli("study", "sheet", "s", "--model=reader", "--count=5", "-o", "sheets").out.split()
    for path in map(tmp_path.joinpath, written):
        path.write_text(filled_in(path.read_text("utf-8")), "utf-16")
    assert cli("study", "answers", "s", *written).out.count("as the model reader's") == 5
    told = cli("study", "report", "s").out
    assert "No person has judged" in told
    assert "Called the better clue: 0.0%" in told
    assert cli("study", "export", "s", "--json").json == {"answers": []}
    rows = cli("study", "export", "s", "--model=reader", "--json").json["answers"]
    assert {row["judge_model"] for row in rows} == {"reader"}
    assert "Those that have: reader" in cli("study", "export", "s", "--model=other").err
    paper = cli("study", "sheet", "s", "--paper").out
    assert "as a person's" in cli("study", "answers", "s", "-", stdin=filled_in(paper)).out


def test_opening_says_who_is_cut_short_or_cannot_judge_and_a_lost_link_is_given(cli):
    cli("study", "create", "s", "--generator=centroid", "--boards=2", "--synthetic")
    write_all(study := find_study(open_store(), "s"), "Ann")
    assert "None of the writers can judge" in cli("study", "status", "s").err
    join(study, "Bo", writer=True, name="Bo")
    assert "1 writer still writing" in cli("study", "open", "s").err
    link = cli("study", "link", "s", "ann", "--url=https://example.org").out.strip()
    assert resume(study.store, link.removeprefix("https://example.org/?me=")).writer


def test_evaluate_reads_the_guessing_export(cli):
    judge_all(new_judge(run_study(cli, "--format=guessing")))
    assert cli("study", "export", "s", "--table=clues", "-o", "turns.jsonl").code == 0
    evaluated = cli("evaluate", "turns.jsonl", "--guesser", "centroid", "--json")
    assert "synthetic" in json.dumps(evaluated.json)


@pytest.mark.parametrize(
    "text",
    [
        table("FALSE", "TRUE", ";"),
        table("no", " Yes ", "\t"),
        table("machine", "human"),
        table("0.000e+00", "1E+00"),
        table("0.0", "1.0").replace(HEADER, "Results\n\nJudge,Item,Generator,Judged human"),
        table().replace("\n", "\r\n").encode("utf-16"),
        table().replace("j1,i1,g", "J1,I1,G") + "\nj1,i9,g,\nj1,i9,g,NA",
        table().replace("j0,i0,g", "j0.,\uff490,G."),
        table().replace(",i4,", ",4,").replace("j1,4,", "j1,4.0,").replace("j2,4,", "j2,4E+00,"),
        f"```csv\n{table()}\n```",
    ],
)
def test_judgements_give_one_result_however_they_are_saved(cli, text):
    clean = report_on(cli, table()).json["generators"]
    assert clean["g"]["rate"] == pytest.approx(22 / 42)
    assert report_on(cli, text).json["generators"] == clean


@pytest.mark.parametrize(
    "rows",
    [
        "a,1,g,1",
        "a,1,g,1\na,1,g,0",
        "a,1,human,1\nb,2,human,0",
        "a,1,human,1\nb,2,g,0",
        "a,1,g,0\nb,2,g,0\na,2,human,1\nb,1,human,1",
        "a,1,g,1\na,2,g,0\nb,1,g,0\nb,2,g,1",
        "a,1,control,1\nb,2,control,0",
    ],
)
def test_the_smallest_files_get_an_interval_and_no_verdict(cli, rows):
    for arm in report_on(cli, f"{HEADER}\n{rows}").json["generators"].values():
        assert 0 <= arm["ci95"][0] <= arm["rate"] <= arm["ci95"][1] <= 1
        assert arm["ci95"][1] - arm["ci95"][0] > 0.5
        assert arm["verdict"] in ("too few data", "baseline")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (HEADER, "no judgement"),
        ("judge,item,judged_human\na,1,1", "no column named generator"),
        (f"{HEADER}\na,1,g,maybe", "line 2: 'maybe' is not yes or no"),
        (f"{HEADER}\n,1,g,1", "line 2: the judge is empty"),
        (f"{HEADER}\na,1,g,1,extra", "line 2: it has 5 cells"),
        (f"{HEADER},synthetic,export_version\na,1,g,1,1,2", "format version 2"),
    ],
)
def test_bad_judgements_are_refused_with_the_place(cli, text, message):
    result = report_on(cli, text)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["create", "s", "--margin=10"], "The margin must be from 0.01 to 0.4"),
        (["create", "s", "--margin=nan"], "The margin must be"),
        (["create", "s", "--generator=nope"], "There is no generator 'nope'"),
        (["create", "s", "--format=single", "--no-people"], "needs people's clues"),
        (["create", " "], "name must be one line"),
        (["status", "nope"], "There is no study 'nope'"),
        (["report"], "Give either"),
        (["report", "s", "--html=nowhere/report.html"], "There is no folder nowhere"),
        (["plan", "--difference=15"], "The difference must be"),
    ],
)
def test_bad_input_is_refused_and_creates_nothing(cli, arguments, message):
    result = cli("study", *arguments)
    assert result.code == 2
    assert message in result.err
    assert cli("study", "status", "--json").json == {"studies": []}


def test_names_that_differ_by_more_than_spelling_stay_apart(cli):
    rows = "a,1.1,GPT-3.5,1\na,11,GPT-3.5,0\na,11,GPT-35,0"
    arms = report_on(cli, f"{HEADER}\n{rows}").json["generators"]
    assert {name: arm["items"] for name, arm in arms.items()} == {"GPT-3.5": 2, "GPT-35": 1}


def test_with_no_study_status_says_how_to_make_one(cli):
    assert "codenames study create" in cli("study", "status").out


def test_a_narrower_margin_needs_more_judges(cli):
    wide, narrow = (cli("study", "plan", "--margin", m, "--json").json for m in (0.2, 0.12))
    assert wide["judges"] < narrow["judges"]
    assert 0.8 <= narrow["power"] < 0.85


def test_the_passphrase_is_set_and_removed(cli):
    assert cli("study", "passphrase", "--json", stdin="four quite random words\n").json["locked"]
    assert passphrase.matches(passphrase.stored_hash(open_store()), "four quite random words")
    cli("study", "passphrase", "--remove")
    assert passphrase.stored_hash(open_store()) is None
