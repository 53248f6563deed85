import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from codenames.database import Database
from codenames.errors import IllegalMoveError, InvalidInputError, UnavailableError
from evaluation.study import judges, passphrase, schema
from evaluation.study.analysis import analyse
from evaluation.study.answers import answered_trials
from evaluation.study.imports import import_records
from evaluation.study.judgements import study_evidence
from evaluation.study.participants import resume
from evaluation.study.store import Store
from evaluation.study.studies import close_judging, find_study, open_judging
from local_servers import ROOT
from tests.evaluation.study import crowd
from tests.evaluation.study.made_up import (
    attentive,
    judge_all,
    new_judge,
    new_study,
    open_study,
    turn,
)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the crowd is forked")
def test_fifty_judges_at_once_with_one_killed_lose_and_double_nothing(any_store, location):
    study = open_study(any_store, clues=8, trials=5, controls=1, checks=1)
    command = [sys.executable, "-m", crowd.__name__, location, study.design.name]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stderr
    confirmed = [tuple(json.loads(line)) for line in run.stdout.splitlines()]
    trials = answered_trials(study)
    stored = [(trial.judge, trial.position, trial.answer.reason) for trial in trials]
    assert sorted(confirmed) == sorted(stored)
    assert list(Counter(judge for judge, _, _ in stored).values()) == [8] * 50
    assert not any("killed" in reason for _, _, reason in stored)
    # Judges who arrive together are still spread evenly.
    load = Counter(t.item.board for t in trials if t.counts and t.item.sources[0] == "centroid")
    assert max(load.values()) - min(load.values()) <= 2


def test_many_can_create_the_tables_at_once(location):
    with ThreadPoolExecutor(8) as pool:
        stores = list(pool.map(Store, [location] * 8))
    assert {store.setting("version") for store in stores} == {"2"}
    for store in stores:
        store.engine.dispose()


def test_a_newer_schema_is_refused(any_store, location):
    any_store.set_setting("version", "3")
    with pytest.raises(InvalidInputError, match=r"format version 3.*Upgrade"):
        Store(location)


def test_a_version_1_database_still_opens_resumes_and_reports(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript(Path(__file__).with_name("version-1.sql").read_text("utf-8"))
    store = Store(str(tmp_path / "old.sqlite"))
    assert passphrase.matches(passphrase.stored_hash(store), "a sample passphrase")
    assert store.setting("version") == "2"
    judge = resume(store, "halfway")
    assert judges.current_trial(judge).position == 2
    judge_all(judge)
    report = analyse(study_evidence(find_study(store, "paired")))
    assert (report.synthetic, report.judges, report.generators["centroid"].judgements) == (
        True,
        2,
        4,
    )
    games = find_study(store, "game")
    assert [entry.game.is_over for entry in games.entries()] == [True]
    assert judges.score(resume(store, "finished")) == (1, 1)


def test_many_can_migrate_a_version_1_database_at_once_and_no_row_changes(any_store, location):
    def contents():
        with any_store.reading() as db:
            return [db.execute(table.select()).all() for table in schema.metadata.sorted_tables]

    study = open_study(any_store, clues=4)
    judge_all(new_judge(study))
    before = contents()
    with any_store.writing() as db:
        for column in ("model", "on_sheet"):
            db.exec_driver_sql(f"ALTER TABLE study_participants DROP COLUMN {column}")
    any_store.set_setting("version", "1")
    with ThreadPoolExecutor(4) as pool:
        for store in pool.map(Store, [location] * 4):
            store.engine.dispose()
    assert contents() == before


def test_a_closed_study_takes_no_answer_until_it_opens_again(any_store):
    study = open_study(any_store, clues=4)
    judge = new_judge(study)
    trial = judges.current_trial(judge)
    closed = close_judging(study)
    with pytest.raises(IllegalMoveError, match="closed"):
        judges.record(judge, trial, attentive(trial.screen))
    assert open_judging(closed).items() == study.items()
    assert judges.record(judge, trial, attentive(trial.screen))


def test_opening_twice_freezes_once(store):
    stale = new_study(store, controls=0, checks=0)
    import_records(stale, [turn(1), turn(2)])
    open_judging(stale)
    kinds = [item.kind for item in open_judging(stale).items().values()]
    assert kinds == ["trial", "trial", "practice"]


def test_names_stay_text(any_store):
    name = "x'); DROP TABLE studies; --"
    new_study(any_store, name=name)
    assert find_study(any_store, name).design.name == name
    with pytest.raises(InvalidInputError, match="Choose another name"):
        new_study(any_store, name=name)
    with pytest.raises(InvalidInputError, match="There is no study"):
        find_study(any_store, "nul\0")


def test_only_a_salted_hash_of_the_passphrase_is_kept(store):
    passphrase.set_passphrase(store, "correct horse battery")
    first = passphrase.stored_hash(store)
    passphrase.set_passphrase(store, "correct horse battery")
    assert "horse" not in first
    assert first != passphrase.stored_hash(store)
    assert passphrase.matches(first, "correct horse battery")
    assert not passphrase.matches(first, "correct horse batter")
    with pytest.raises(InvalidInputError, match="12 to 200"):
        passphrase.set_passphrase(store, "short")


def test_a_bad_address_is_named_without_its_password(tmp_path):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(UnavailableError) as refused:
            Store(f"postgres://me:hunter2@127.0.0.1:{ours.getsockname()[1]}/none")
    with pytest.raises(InvalidInputError, match="postgresql://") as unknown:
        Store("mysql://me:hunter2@127.0.0.1/none")
    assert "hunter2" not in f"{refused.value}{unknown.value}"
    (tmp_path / "notes.txt").write_text("not a database\n" * 20)
    with pytest.raises(UnavailableError, match="not a database"):
        Store(str(tmp_path / "notes.txt"))


@pytest.mark.parametrize("password", ["hunter2", "hun@ter2", "@h/un?t@ter2"])
def test_a_server_s_failure_names_its_host_only_in_the_log_and_never_its_password(caplog, password):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"postgres://me:{password}@127.0.0.1:{ours.getsockname()[1]}/none"
        url = Database(f"{address}?application_name=a@b").engine.url
        assert (url.password, url.host, url.database) == (password, "127.0.0.1", "none")
        with pytest.raises(UnavailableError) as refused:
            Store(address)
    assert "127.0.0.1" in caplog.text
    assert "127.0.0.1" not in str(refused.value)
    assert "ter2" not in f"{refused.value}{caplog.text}"


@pytest.mark.parametrize(
    "address",
    [
        "host=127.0.0.1 user=me password=hunter2",
        "Server=127.0.0.1;Password=hunter2",
        "me:hunter2@127.0.0.1/none",
        "postgresql:/me:hunter2@127.0.0.1/none",
    ],
)
def test_a_server_s_address_in_another_form_makes_no_file(tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InvalidInputError, match="postgresql://USER") as refused:
        Store(address)
    assert "hunter2" not in str(refused.value)
    assert not list(tmp_path.iterdir())


def test_a_ticket_lapses_and_cannot_be_altered(store, monkeypatch):
    stored = passphrase.set_passphrase(store, "correct horse battery")
    ticket = passphrase.new_ticket(stored)
    assert passphrase.admits(stored, ticket)
    assert not any(passphrase.admits(stored, other) for other in (f"9{ticket}", "", "é.é"))
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert not passphrase.admits(stored, ticket)
