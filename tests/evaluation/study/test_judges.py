import csv
import io
from collections import Counter
from dataclasses import replace

import pytest

from codenames import ClueRequest, Generator, Suggestion, load_generator, registry
from codenames.board import View
from codenames.card import Role
from codenames.errors import IllegalMoveError, InvalidInputError
from evaluation.study import judges
from evaluation.study.analysis import analyse
from evaluation.study.answers import answered_trials, status
from evaluation.study.design import CONTROL, HUMAN, Export
from evaluation.study.export import as_csv, as_json_lines, export_rows
from evaluation.study.imports import import_records
from evaluation.study.judgements import read_judgements, study_evidence
from evaluation.study.material import Kind
from evaluation.study.participants import (
    delete_participant,
    enrol,
    join,
    new_token,
    resume,
    spare_link,
    writers,
)
from evaluation.study.screen import JudgeAnswer, screen
from evaluation.study.sheets import Reply, hand_out, take_back
from evaluation.study.studies import find_study, open_judging
from evaluation.study.writers import current_task, write_clue
from evaluation.turns import parse_turns
from tests.evaluation.study.made_up import (
    WORDS,
    attentive,
    filled_in,
    judge_all,
    knowing,
    new_judge,
    new_study,
    open_study,
    turn,
    write_all,
)

requests: list[ClueRequest] = []


class Spy(Generator):
    def propose(self, request):
        requests.append(request)
        own = request.board.remaining(request.team)
        yield Suggestion("zqspy", request.number or 1, own[: request.number or 1])


@pytest.fixture
def spy(monkeypatch):
    monkeypatch.setitem(registry.GENERATORS, "spy", f"{__name__}:Spy")
    requests.clear()


def trials_of(study):
    return [item for item in study.items().values() if item.kind is Kind.TRIAL]


def test_a_machine_is_shown_what_the_person_saw_and_the_number_but_no_more(store, spy):
    study = new_study(store, generators=["spy"])
    written = turn(1, size=3)
    import_records(study, [written])
    open_judging(study)
    [request] = requests
    assert set(request.board.cards) == set(written.to_board().cards)
    assert request == ClueRequest(board=request.board, team=Role.BLUE, top=1, number=3)


def test_the_number_can_be_left_to_the_machine(store, spy):
    study = open_study(store, clues=2, generators=["spy"], same_number=False, controls=0)
    assert [[clue.number for clue in item.clues] for item in trials_of(study)] == [[1, 2]] * 2


def test_clues_are_frozen_with_their_signatures(store):
    study = open_study(store, clues=3)
    signatures = {item.sources[0]: item.signatures[0] for item in trials_of(study)}
    assert signatures == {
        "centroid": load_generator("centroid").signature,
        CONTROL: load_generator("codebook", codebook="dictionary").signature,
    }


@pytest.mark.parametrize("format", ["paired", "single", "guessing"])
def test_a_screen_is_the_same_whoever_gave_its_clues(store, format):
    study = open_study(store, clues=3, format=format)
    for item in trials_of(study):
        shown = screen(study.design, item, False)
        disguised = replace(item, sources=("?",) * len(item.sources), signatures=(), board="?")
        assert screen(study.design, disguised, False) == shown
        reversed_clues = replace(item, clues=item.clues[::-1])
        assert screen(study.design, reversed_clues, True) == shown
        for clue in shown.clues:
            assert (clue.word.isupper(), clue.number) == (True, 2)
            order = [card.word for card in shown.board.cards]
            assert list(clue.targets) == sorted(clue.targets, key=order.index)
            assert len(clue.targets) == (0 if format == "guessing" else 2)
        assert isinstance(shown.board, View) == (format == "guessing")


def test_the_control_cannot_be_caught_by_its_repeating_itself(store):
    study = new_study(store)
    import_records(study, [turn(number, key=None) for number in range(10)])
    controls = [item for item in trials_of(open_judging(study)) if item.sources[0] == CONTROL]
    assert len({item.clues[0].word for item in controls}) >= 9


def test_targets_are_hidden_in_every_arm_if_the_person_marked_none(store):
    study = new_study(store, format="single")
    import_records(study, [turn(1, targets=None)])
    assert {item.clues[0].targets for item in trials_of(open_judging(study))} == {()}


def test_a_board_that_one_machine_cannot_read_is_left_out_for_all(store):
    study = new_study(store)
    key = {"qqqqzz": "own", "seal": "own", "ham": "neutral"}
    import_records(study, [turn(1), turn(2, words=tuple(key), key=key, targets=("qqqqzz", "seal"))])
    study = open_judging(study)
    assert {item.board for item in trials_of(study)} == {"b1"}
    assert "qqqqzz" in study.notes[0]


def test_without_people_s_clues_it_says_how_to_get_some(store):
    with pytest.raises(InvalidInputError, match=r"writers' link.*codenames fetch prescott"):
        open_judging(new_study(store))


@pytest.mark.parametrize("format", ["paired", "single"])
def test_a_judge_who_knows_scores_full_marks_and_the_rates_follow(any_store, format):
    study = open_study(any_store, format=format)
    judge = new_judge(study)
    with pytest.raises(IllegalMoveError, match="after the last trial"):
        judges.score(judge)
    screens = judge_all(judge, knowing)
    assert [shown.kind is Kind.PRACTICE for shown in screens] == [True] + [False] * 14
    assert judges.score(judge) == (12, 12)
    rates = {name: arm.rate for name, arm in analyse(study_evidence(study)).generators.items()}
    assert rates == {"centroid": 0, CONTROL: 0, **({HUMAN: 1} if format == "single" else {})}


def test_whole_games_are_written_balanced_and_judged(store):
    study = new_study(store, format="game", per_writer=4)
    write_all(study, "Ann")
    assert [entry.game.first for entry in study.entries()] == ["blue", "red"] * 2
    study = open_judging(study)
    judge = new_judge(study)
    shown = judge_all(judge, knowing)
    right, total = judges.score(judge)
    assert right == total >= 2
    for game in shown:
        assert all(turn.clue.word.isupper() and not turn.clue.targets for turn in game.turns)
        # Whichever colour it is shown in, the team that starts has the extra card.
        assert game.turns[0].team is game.board.starting_team
    assert analyse(study_evidence(study)).generators["centroid"].rate == 0


def test_a_generator_s_own_guesser_is_refused(store):
    with pytest.raises(InvalidInputError, match="independent"):
        new_study(store, format="game", guesser="centroid")


@pytest.mark.parametrize("format", ["paired", "game", "guessing"])
def test_generator_against_generator_works_at_once(store, format):
    study = new_study(store, people=False, format=format, boards=6)
    for _ in range(2):
        judge_all(new_judge(study))
    report = analyse(study_evidence(study))
    assert report.between_generators
    assert set(report.generators) == {"association", "centroid", CONTROL}
    assert len(report.bradley_terry) == (0 if format == "guessing" else 2)


def test_an_illegal_or_aimless_clue_is_refused_and_a_second_click_counts_once(any_store):
    study = new_study(any_store)
    writer = join(study, "token", writer=True, name="Ann")
    task = current_task(writer)
    assert current_task(writer) == task
    own, theirs = (task.entry.position.remaining(team) for team in ("blue", "red"))
    with pytest.raises(IllegalMoveError):
        write_clue(writer, task, theirs[0].upper(), own[:1])
    with pytest.raises(InvalidInputError, match="Tap the blue cards"):
        write_clue(writer, task, WORDS[0], theirs[:1])
    assert [write_clue(writer, task, word, own[:2]) for word in WORDS[:2]] == [True, False]
    assert [str(entry.clue) for entry in study.entries()] == [f"{WORDS[0]} 2"]


def test_nobody_judges_a_board_that_they_saw_as_a_writer(store):
    study = new_study(store, per_writer=3, boards=9)
    for name in ("Ann", "Bo", "Cy"):
        write_all(study, name)
    # Di looks at a board and leaves.
    glimpsed = current_task(join(study, "Di", writer=True, name="Di")).entry.board
    study = open_judging(study)
    everything = {f"board-{n}" for n in range(1, 10)}
    for token, unseen in [
        ("Ann", {"board-1", "board-2", "board-3"}),
        (spare_link(study, " BO ", "").partition("=")[2], {"board-4", "board-5", "board-6"}),
        ("Di", {glimpsed}),
    ]:
        judges.start(judge := resume(store, token))
        judge_all(judge)
        boards = [t.item.board for t in answered_trials(study, participant=judge.id) if t.counts]
        assert sorted(boards) == sorted(everything - unseen)
    with pytest.raises(InvalidInputError, match="Nobody wrote clues as 'Anne'"):
        new_judge(study, name="Anne")


def test_a_name_belongs_to_one_person_and_leads_to_nobody_s_run(any_store):
    study = new_study(any_store, per_writer=1)
    for name in ("Ann", "Bo"):
        write_all(study, name)
    with pytest.raises(InvalidInputError, match="already takes part as 'ann'"):
        join(study, "another", writer=True, name="ann")
    study = open_judging(study)
    judges.start(ann := resume(any_store, "Ann"))
    judge_all(ann)
    for claim in ({"name": "ann"}, {"name": "Bo"}, {"prolific_id": "Ann"}):
        with pytest.raises(InvalidInputError, match="go back to your own link"):
            new_judge(study, **claim)
    assert status(study)["judges"] == 1
    spare = spare_link(study, "ann", "").partition("=")[2]
    assert resume(any_store, spare) == resume(any_store, "Ann")
    bo = resume(any_store, "Bo")
    assert resume(any_store, f"{bo.id}-{spare.partition('-')[2]}") is None
    delete_participant(study, ann.pseudonym)
    assert (answered_trials(study), writers(study)) == ([], {study.alias("Bo")})
    assert resume(any_store, spare) is None


def test_a_second_run_that_version_1_let_in_does_not_count(store):
    study = open_study(store, clues=3)
    judge_all(new_judge(study, prolific_id="Ann"))
    with store.writing() as db:
        enrol(db, study, "again", alias=study.alias("Ann"))
    judges.start(again := resume(store, "again"))
    judge_all(again)
    assert study_evidence(study).exclusions == {again.pseudonym: "had judged already"}


def test_a_writer_s_sheet_has_none_of_their_boards_and_is_their_only_run(store):
    study = new_study(store, per_writer=2)
    for name in ("Ann", "Bo"):
        write_all(study, name)
    [sheet] = hand_out(study := open_judging(study), None, writer="ann")
    take_back(study, [Reply(filled_in(sheet.text))])
    assert {t.item.board for t in answered_trials(study) if t.counts} == {"board-3", "board-4"}
    assert sheet.id == resume(store, "Ann").pseudonym
    with pytest.raises(IllegalMoveError, match="given trials already"):
        hand_out(study, None, writer="Ann")


@pytest.mark.parametrize("first", ["Ed", None])
def test_no_author_of_a_shared_clue_judges_it(any_store, first):
    study = new_study(any_store)
    import_records(study, [turn(1, author=first), turn(2)])
    shared = [turn(1, author=name) for name in ("Ed", "Flo", "Gus")]
    import_records(study, shared)
    assert import_records(study, [*shared, turn(1)]).added == {}
    delete_participant(study, "Ed")
    assert import_records(study, shared).added == {HUMAN: 1}
    study = open_judging(study)
    assert [item.board for item in trials_of(study)].count("b1") == 2
    for name in ("Ed", "Flo", "Gus"):
        judge_all(new_judge(study, name=name))
    assert {t.item.board for t in answered_trials(study) if t.counts} == {"b2"}
    with pytest.raises(InvalidInputError, match="already takes part"):
        new_judge(study, name="Flo")


@pytest.mark.parametrize(("cards", "size"), [(25, 4), (25, 7), (36, 3)])
def test_a_clue_for_many_cards_has_its_control(store, spy, cards, size):
    study = new_study(store, generators=["spy"], cards=cards, per_writer=6)
    writer = join(study, "Ann", writer=True, name="Ann")
    while task := current_task(writer):
        write_clue(writer, task, WORDS[0], task.entry.position.remaining("blue")[:size])
    study = open_judging(study)
    controls = [item for item in trials_of(study) if item.sources[0] == CONTROL]
    assert [(item.clues[0].number, len(item.clues[0].targets)) for item in controls] == [
        (size, size)
    ] * 6
    # The study dealt these boards, so they keep their order.
    assert {item.position for item in controls} == {entry.position for entry in study.entries()}


def test_a_clue_that_arrives_while_the_study_is_being_opened_is_in_it(store):
    study = new_study(store, per_writer=1)
    write_all(study, "Ann")
    task = current_task(bo := join(study, "Bo", writer=True, name="Bo"))
    assert status(study)["still_writing"] == 1
    own = task.entry.position.remaining("blue")
    study = open_judging(study, lambda *_: write_clue(bo, task, WORDS[1], own[:1]))
    assert {item.board for item in trials_of(study)} == {"board-1", "board-2"}


def test_a_study_of_whole_games_exports_each_clue_as_the_board_then_stood(store):
    study = new_study(store, format="game", per_writer=2)
    write_all(study, "Ann")
    played = Counter(
        (entry.board, HUMAN if turn.team == "blue" else "centroid", turn.clue.word)
        for entry in study.entries()
        for turn in entry.game.history
    )
    for stage in (study, open_judging(study)):
        rows = [row for row in export_rows(stage, Export.CLUES) if row["giver"] != CONTROL]
        assert Counter((row["board"], row["giver"], row["clue"]) for row in rows) == played
        sizes = [len(row["words"]) for row in rows if row["board"] == "board-1"]
        assert sizes[0] == 12 > sizes[-1]
        # The guesser was a machine.
        assert not any(one.guesses for one in parse_turns(as_json_lines(rows), "export"))


def test_an_imported_clue_s_author_does_not_judge_it(store):
    study = new_study(store)
    import_records(study, [turn(1, author="Ed"), turn(2)], author="Flo")
    judge = new_judge(study := open_judging(study), name="ed")
    judge_all(judge)
    assert [t.item.board for t in answered_trials(study) if t.counts] == ["b2"]


def test_a_prolific_id_resumes_is_not_stored_and_can_be_deleted(store, tmp_path):
    study, prolific_id = open_study(store, clues=4), "5f8a7b6c5d4e3f2a1b0c9d8e"
    other = new_judge(study)
    judge = new_judge(study, prolific_id=prolific_id)
    assert new_judge(study, prolific_id=prolific_id) == judge
    judge_all(other)
    judge_all(judge, lambda shown: replace(attentive(shown), reason="a private remark"))

    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    assert prolific_id.encode() not in on_disk()
    assert new_token(study, prolific_id).encode() not in on_disk()
    assert delete_participant(study, prolific_id) == 7
    assert b"a private remark" not in on_disk()
    assert {trial.judge for trial in answered_trials(study)} == {other.pseudonym}
    assert find_study(store, study.design.name).deleted == 1
    with pytest.raises(InvalidInputError, match="Nobody in this study"):
        delete_participant(study, prolific_id)


def test_a_deleted_writer_s_clues_go_unless_they_are_frozen(any_store):
    study = new_study(any_store, per_writer=2)
    for name in ("Ann", "Bo"):
        write_all(study, name)
    delete_participant(study, "ann")
    assert len(study.entries()) == 2
    study = open_judging(study)
    delete_participant(study, resume(any_store, "Bo").pseudonym)
    assert resume(any_store, "Bo") is None
    assert len(trials_of(study)) == 4


def test_an_incomplete_answer_is_refused(store):
    judge = new_judge(open_study(store, clues=2))
    trial = judges.current_trial(judge)
    for answer, why in [
        (JudgeAnswer(), "Choose"),
        (JudgeAnswer(2, 1), "Choose"),
        (JudgeAnswer(0), "how sure"),
    ]:
        with pytest.raises(InvalidInputError, match=why):
            judges.record(judge, trial, answer)
    assert judges.current_trial(judge) == trial


def test_exclusions_have_reasons(store):
    study = open_study(store, clues=4)
    good, same_side, quitter = (new_judge(study) for _ in range(3))
    judge_all(good)
    judge_all(same_side, lambda _: JudgeAnswer(0, 4))
    judges.record(quitter, trial := judges.current_trial(quitter), attentive(trial.screen))
    report = analyse(study_evidence(study))
    assert report.exclusions == {
        same_side.pseudonym: "failed an attention check",
        quitter.pseudonym: "did not finish",
    }
    assert report.judges == 1
    counts = [status(study)[name] for name in ("judges", "finished", "counted", "excluded")]
    assert counts == [3, 2, report.judges, len(report.exclusions)]
    strict = open_study(store, clues=4, min_seconds=60)
    judge_all(new_judge(strict))
    assert list(study_evidence(strict).exclusions.values()) == ["answered too fast"]


def test_the_csv_export_is_safe_and_gives_the_same_report(any_store, tmp_path):
    study = open_study(any_store, format="single")
    reason = '=HYPERLINK("x"),\0\nsecond line'
    for number in range(6):
        judge_all(new_judge(study), lambda s, n=number: replace(attentive(s, n % 2), reason=reason))
    judge_all(new_judge(study), lambda _: JudgeAnswer(0, 1))
    text = as_csv(export_rows(study, Export.ANSWERS), Export.ANSWERS)
    rows = list(csv.DictReader(io.StringIO(text)))
    assert Counter(row["kind"] for row in rows) == {
        "trial": 84,
        "practice": 7,
        "attention check": 14,
    }
    assert rows[0]["reason"] == '\'=HYPERLINK("x"),\\x00\nsecond line'
    (tmp_path / "answers.csv").write_bytes(text.encode())
    direct = analyse(study_evidence(study))
    from_file = analyse(read_judgements(tmp_path / "answers.csv"))
    assert (from_file.synthetic, from_file.exclusions) == (True, direct.exclusions)
    for name, arm in direct.generators.items():
        assert replace(arm, confidence=None, median_seconds=None) == from_file.generators[name]


def test_guesses_are_scored_and_export_as_recorded_turns(store):
    study = open_study(store, clues=6, format="guessing", controls=0)
    keys = {frozenset(turn(n).words): turn(n) for n in range(6)}

    def find_the_person_s_targets(shown):
        known = keys.get(frozenset(shown.board.visible))
        if not known:
            return attentive(shown)
        wrong = [word for word, role in known.key.items() if role != "blue"]
        is_person = shown.clues[0].word == known.clue.upper()
        return JudgeAnswer(picks=known.targets if is_person else (known.targets[0], wrong[0]))

    for _ in range(2):
        judge_all(judge := new_judge(study), find_the_person_s_targets)
    assert judges.score(judge) == (9, 12)
    arms = analyse(study_evidence(study)).generators
    assert (arms[HUMAN].rate, arms["centroid"].rate, arms["centroid"].gap) == (1, 0.5, -0.5)
    turns = parse_turns(as_json_lines(export_rows(study, Export.CLUES)), "export")
    assert {(one.source, len(one.guesses)) for one in turns} == {("synthetic", 1)}
    assert all(one.guesses == (one.targets,) for one in turns if one.giver == HUMAN)


def test_an_invisible_character_makes_no_second_judge_and_no_prolific_id(store, tmp_path):
    rows = [f"{name},{n},bot,1" for n, name in enumerate(["ann", "a\x07nn", "ann\u200b"])]
    (tmp_path / "j.csv").write_text("\n".join(["judge,item,generator,judged_human", *rows]))
    assert {one.judge for one in read_judgements(tmp_path / "j.csv").judgements} == {"ann"}
    study = open_study(store, clues=2)
    with pytest.raises(InvalidInputError, match="Prolific id in this link must be one line"):
        join(study, new_token(study), prolific_id="a\x1b[2J")
