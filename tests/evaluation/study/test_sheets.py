"""Every clue and answer here is synthetic."""

import json
import re
from dataclasses import replace

import pytest

from codenames.errors import IllegalMoveError, InvalidInputError
from evaluation.study.analysis import analyse
from evaluation.study.answers import answered_trials, status
from evaluation.study.design import Export
from evaluation.study.export import as_csv, export_rows
from evaluation.study.imports import import_records
from evaluation.study.judgements import read_judgements, study_evidence
from evaluation.study.replies import read_reply
from evaluation.study.report import study_report
from evaluation.study.screen import SAME, JudgeAnswer, screen
from evaluation.study.sheets import Reply, hand_out, judge_with, take_back
from evaluation.study.store import Store
from evaluation.study.studies import close_judging, open_judging
from tests.evaluation.study.made_up import (
    filled_in,
    judge_all,
    knowing,
    new_judge,
    new_study,
    open_study,
    turn,
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Read a reply to two trials of a format."""
    store = Store(str(tmp_path_factory.mktemp("sheets") / "studies.sqlite"))
    study = open_study(store, clues=2, controls=0, checks=0)
    item = next(iter(study.items().values()))
    words = ("ice cream", "new york", "bat", "rock and roll")
    cards = [
        replace(card, word=word) for card, word in zip(item.position.cards, words, strict=False)
    ]
    board = replace(item.position, cards=(*cards, *item.position.cards[4:]))
    clues = replace(item.clues[0], word="ocean"), replace(item.clues[1], word="river")
    item = replace(item, position=board, clues=clues)

    def read(text, format="paired"):
        design = replace(study.design, format=format)
        shown = screen(design, item, flipped=False)
        answers = read_reply(text, "reply.txt", design, {1: shown, 2: shown})
        return [answers[1], answers[2]]

    yield read
    store.engine.dispose()


@pytest.mark.parametrize(
    "text",
    [
        "1. person: A; better: B; sure: 3; why: vivid\n2. person: B; better: same; sure: 1; why: _",
        "Here is the form:\n\n```\nANSWER FORM\n1. person: A; better: B; sure: 3; why: vivid\n"
        "2. person: B; better: same; sure: 1; why:\n```\nLet me know if you need more.",
        "**1.** **Person:** A; **Better:** B; **Sure:** 3; **Why:** vivid\n\n"
        "**2.** **Person:** B; **Better:** tie; **Sure:** 1",
        "### Trial 1\n- Person: Clue A\n- Better: Clue B\n- Confidence: Fairly sure\n- Why: vivid"
        "\n\n### Trial 2\n- Person: Clue B\n- Better: Neither\n- Confidence: 1 (guessing)",
        "1 a b 3 vivid\r\n2 b same 1\r\n",
        "2) B, same, 1\n1) A, B, 3/4 - vivid",
        "1. person: A (OCEAN), better: B (RIVER 2), sure: 3, why: vivid\n2: B; same; guessing",
        "1. person: _A_; better: _B_; sure: _3_; why: vivid\n2. person:B better:= sure:1",
        "Sheet j0123456789\n| # | Person | Better | Sure (1-4) | Why |\n|---|---|---|---|---|\n"
        "| 1 | **A** | B | 3 | vivid |\n| 2 | B | same | 1 | |\n\nThat is all.",
        "Trial;Answer;Better;Confidence;Reason\n1,0;A;B;3,0;vivid\n2,0;B;Same;1;",
        '```json\n{"sheet": "j0123456789", "answers": [\n{"trial": 1, "person": "A", "better": "B",'
        ' "sure": 3, "why": "vivid"},\n'
        '{"trial": 2, "person": "B", "better": "same", "sure": 1}]}\n```',
        '{"trial": 1, "person": "A", "better": "B", "sure": 3, "why": "vivid"}\n'
        '{"trial": 2, "person": "B", "better": "same", "sure": 1, "why": null}',
        '[{"trial": 1.0, "person": "Clue\\u00a0A", "better": "B", "sure": 3.0, "why": "vivid"},\n'
        '{"trial": 2.0, "person": "B", "better": "same", "sure": 1.0}]',
        "1. A person would hardly say RIVER here.\n2. Both are plain.\n\nSo:\n"
        "1. A; B; 3; vivid\n2. B; same; 1",
    ],
)
def test_a_reply_reads_the_same_however_it_is_written(read, text):
    assert read(text) == [JudgeAnswer(0, 3, "vivid", better=1), JudgeAnswer(1, 1, better=SAME)]


@pytest.mark.parametrize(
    ("format", "text", "choices"),
    [
        ("paired", "1 A\n2 b.", [0, 1]),
        ("paired", '{"1": "A", "2": "B"}', [0, 1]),
        ("paired", "1. B because A is dull\n2. A", [1, 0]),
        ("single", "1. giver: a machine; sure: 2\n2. Human", [1, 0]),
        ("game", "1. machine: RED; sure: 2\nTrial 2: blue", [1, 0]),
    ],
)
def test_only_the_answer_itself_is_needed(read, format, text, choices):
    assert [answer.choice for answer in read(text, format)] == choices


@pytest.mark.parametrize(
    "cards",
    [
        "cards: ICE CREAM, BAT",
        "Ice-cream and bat.",
        "**ice cream**; bat (both fit)",
        "icecream bat",
    ],
)
def test_picks_are_matched_to_the_cards(read, cards):
    assert read(f"1. {cards}\n2. Rock and Roll, New York", "guessing") == [
        JudgeAnswer(picks=("ice cream", "bat")),
        JudgeAnswer(picks=("rock and roll", "new york")),
    ]


@pytest.mark.parametrize(
    ("format", "second", "message"),
    [
        ("paired", "", "No answer for trial 2"),
        ("paired", "2. person: _; better: _; sure: _", 'Line 2, trial 2: "person" is not filled'),
        ("paired", "2. A person would say B", '"person" must be A or B'),
        ("paired", "2. A or B", '"person" must be A or B'),
        ("paired", "2. A/B", '"person" must be A or B'),
        ("paired", "2. machine: A", '"person" must be A or B'),
        ("paired", "2. A (machine)", '"person" must be A or B'),
        ("paired", "2. person: A (RIVER)", '"person" must be A or B'),
        ("paired", "2. person: A; sure: 80%", '"sure" must be from 1 to 4'),
        ("paired", "2. person: A; sure: 2.5", '"sure" must be from 1 to 4'),
        ("paired", "2. A, B, 7", '"sure" must be from 1 to 4'),
        ("paired", "2. person: A; better: C", '"better" must be A, B or same'),
        ("paired", "2. A\n2. B", "Line 3, trial 2: it has another answer above"),
        ("paired", "2. A\n2. On reflection, the other", "Line 3, trial 2"),
        ("paired", "2. A\n3. B", "the sheet has trials 1 to 2"),
        ("game", "2. person: blue", '"machine" must be blue or red'),
        ("game", "2. Blue is the person", '"machine" must be blue or red'),
        ("guessing", "2. bat", "it needs 2 cards"),
        ("guessing", "2. bat, bat", "it needs 2 cards"),
        ("guessing", "2. bat, zzz", "'zzz' is not one of its cards"),
    ],
)
def test_a_doubtful_answer_is_refused_with_its_place(read, format, second, message):
    first = {"paired": "A", "game": "red", "guessing": "bat, new york"}[format]
    with pytest.raises(InvalidInputError, match=re.escape(message)):
        read(f"1. {first}\n{second}", format)


@pytest.mark.parametrize("format", ["paired", "single", "game", "guessing"])
def test_a_sheet_of_each_format_names_no_source_and_comes_back(store, format):
    if format == "game":
        study = new_study(store, format=format, people=False, boards=3, guesser="codebook")
    else:
        study = open_study(store, clues=6, format=format)
    [sheet] = hand_out(study, "reader")
    for secret in ("centroid", "association", "control", "codebook", "human", "board-", "b1"):
        assert not re.search(rf"\b{secret}\b", sheet.text)
    assert study.design.name not in sheet.text
    # As from a person who typed into the sheet's own file.
    whole = sheet.text.partition("ANSWER FORM")[0] + filled_in(sheet.text)
    [returned] = take_back(study, [Reply(whole)])
    trials = answered_trials(study, "reader")
    assert returned.answers == len(trials) == sheet.text.count("\nTrial ")
    assert {trial.exclusion for trial in trials} == {""}


def test_neither_a_files_order_nor_its_case_shows_on_a_sheet(store):
    def trials(rewrite):
        study = new_study(store, generators=(), controls=0, checks=0)
        clues = [turn(n, giver=giver) for n in range(4) for giver in ("human", "other")]
        import_records(study, list(map(rewrite, clues)))
        return re.findall(r"Trial \d+\n.*?\?", hand_out(open_judging(study), "m")[0].text, re.S)

    def retyped(one):
        if one.giver != "human":
            return one
        words = (*one.targets, *(word for word in one.words if word not in one.targets))
        return replace(one, words=words, clue=one.clue.lower(), targets=one.targets[::-1])

    assert trials(retyped) == trials(lambda one: one) != []


def test_a_models_answers_are_never_pooled_with_peoples(any_store, tmp_path):
    study = open_study(any_store, clues=8)
    judge_all(new_judge(study), knowing)
    [paper] = hand_out(study, None)
    take_back(study, [Reply(filled_in(paper.text))])
    alone = analyse(study_evidence(study))
    exports = [export_rows(study, table) for table in Export]
    sheets = hand_out(study, "reader", 5)
    take_back(study, [Reply(filled_in(sheet.text, fooled=True)) for sheet in sheets])
    found = analyse(study_evidence(study))
    assert replace(found, models={}) == alone
    assert [export_rows(study, table) for table in Export] == exports
    assert (alone.judges, alone.generators["centroid"].rate) == (2, 0)
    own = found.models["reader"]
    assert (own.judges, own.generators["centroid"].rate) == (5, 1)
    assert own.called_better["centroid"].rate == 0
    assert (status(study)["judges"], status(study)["model_sheets"]) == (2, {"reader": 5})
    told = study_report(found).sections
    assert "Taken for human: 0.0%" in told[""][2]
    assert re.search(
        "Taken for human: 100.0%.*Called the better clue: 0.0%",
        told["Judged by the model reader"][0],
    )
    # Even exports that are pasted together stay apart.
    rows = exports[0] + export_rows(study, Export.ANSWERS, "reader")
    (tmp_path / "all.csv").write_text(as_csv(rows, Export.ANSWERS), "utf-8")
    again = analyse(read_judgements(tmp_path / "all.csv"))
    assert (again.judges, again.models["reader"].called_better) == (2, own.called_better)


def test_a_models_guesses_are_not_exported_as_peoples(store):
    study = open_study(store, clues=4, format="guessing")
    judge_with(study, "reader", filled_in)
    assert not any(row["guesses"] for row in export_rows(study, Export.CLUES))


def test_one_faulty_reply_stores_none_and_a_repeat_adds_nothing(store):
    study = open_study(store, clues=4)
    good, other = (filled_in(sheet.text) for sheet in hand_out(study, "reader", 2))
    with pytest.raises(InvalidInputError, match="No answer for trial"):
        take_back(study, [Reply(good), Reply(other.rpartition("\n")[0])])
    with pytest.raises(InvalidInputError, match="does not say which sheet"):
        take_back(study, [Reply(re.sub("Sheet .*", "", good))])
    changed = good.replace("sure: 3", "sure: 2")
    with pytest.raises(IllegalMoveError, match="has other answers"):
        take_back(study, [Reply(other), Reply(good), Reply(changed)])
    assert answered_trials(study, "reader") == []
    assert [one.answers for one in take_back(study, [Reply(good), Reply(good)])] == [6, 0]
    close_judging(study)
    with pytest.raises(IllegalMoveError, match="closed"):
        take_back(study, [Reply(other)])


def test_a_model_that_cannot_be_read_is_told_why_and_asked_again(store):
    study, prompts = open_study(store, clues=4), []

    def ask(prompt):
        prompts.append(prompt)
        return filled_in(prompt) if len(prompts) > 1 else json.dumps({"1": "maybe"})

    assert judge_with(study, "reader", ask).answers == 6
    assert "must be A or B, not 'maybe'" in prompts[1]
    with pytest.raises(InvalidInputError, match=r"'mute' gave no usable .* nothing is stored"):
        judge_with(study, "mute", lambda prompt: "")
    assert status(study)["model_sheets"] == {"reader": 1}
