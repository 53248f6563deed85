"""Every clue and answer here is synthetic."""

import json
import sqlite3
from contextlib import closing

from evaluation.study.store import open_store
from evaluation.study.studies import _items, find_study
from tests.evaluation.study.made_up import judge_all, knowing, new_judge, turn

COLUMNS = [
    ("studies", "design"),
    ("studies", "state"),
    ("study_entries", "content"),
    ("study_items", "content"),
    ("study_trials", "answer"),
]


def test_a_damaged_row_is_a_message(cli, tmp_path):
    path = tmp_path / "studies.sqlite"
    at = ["s", "--database", path]
    cli("study", "create", *at, "--generator=centroid")
    cli("study", "import", *at, "-", stdin="\n".join(json.dumps(vars(turn(n))) for n in range(12)))
    cli("study", "open", *at)
    judge_all(new_judge(find_study(open_store(path), "s")), knowing)
    with closing(sqlite3.connect(path)) as db, closing(sqlite3.connect(":memory:")) as whole:
        db.backup(whole)
        for table, column in COLUMNS:
            for damage in ('{"board": "g', '{"odd": 1}', "[1]", "null"):
                db.execute(f"UPDATE {table} SET {column} = ?", [damage])
                db.commit()
                _items.cache_clear()
                command = "status" if table == "study_entries" else "export"
                result = cli("study", command, *at)
                assert (result.code, "damaged" in result.err) == (2, True), (table, column, damage)
                whole.backup(db)
    assert cli("study", "export", *at).code == 0
