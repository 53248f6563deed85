"""The store of games in progress, on each kind of database."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from codenames.card import Role, Variant
from codenames.database import Database
from codenames.datafiles import DATABASE_VARIABLE
from codenames.deal import deal
from codenames.errors import (
    InvalidInputError,
    NoSuchGameError,
    StaleMoveError,
    UnavailableError,
    WrongSeatError,
)
from codenames.tables import store
from codenames.tables.draft import Draft
from codenames.tables.sharing import (
    EARLIER_GAMES,
    SPYMASTER,
    TABLES,
    Tabletop,
    open_with_key,
    watcher_of,
)
from codenames.tables.store import WATCHER, GameStore
from codenames.tables.table import Table
from codenames.tables.visit import Visit
from evaluation.study.store import Store

TEXTS = GameStore("text", str, str, is_over=lambda text: text == "over")


@pytest.fixture(autouse=True)
def _database(location, monkeypatch):
    monkeypatch.setenv(DATABASE_VARIABLE, location)


def test_each_seat_has_its_own_token_and_the_watcher_cannot_move():
    text = "a\nb\0'); DROP TABLE games; --"
    first = TEXTS.create(text, "one", "two")
    seats = {seat: TEXTS.open(token) for seat, token in TEXTS.tokens(first).items()}
    assert seats["one"] == first
    assert [(kept.seat, kept.state) for kept in seats.values()] == [(s, text) for s in seats]
    with pytest.raises(WrongSeatError):
        TEXTS.save(seats[WATCHER], "b")
    for token in (first.id, first.token[:-1], "\0"):
        with pytest.raises(NoSuchGameError):
            TEXTS.open(token)
    with pytest.raises(NoSuchGameError):
        TABLES.open(first.token)


def test_of_moves_on_one_revision_exactly_one_is_made():
    kept = TEXTS.create("start", "one")

    def move(text):
        try:
            return TEXTS.save(kept, text).state
        except StaleMoveError as error:
            return error.revision

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(move, "abcdefgh"))
    now = TEXTS.open(kept.token).at(1)
    assert (results.count(now.state), results.count(1)) == (1, 7)
    with pytest.raises(StaleMoveError):
        now.at(0)


def test_a_tabletop_keeps_the_game_behind_a_draft_or_a_new_deal():
    board = deal(seed=1)
    played = Table.start(board).cover(board.remaining(Role.RED)[0])
    editing = Tabletop(played).edit()
    editing = editing.with_state(editing.state.with_variant(Variant.DUET))
    assert (editing.view(), editing.cancel()) == (played.board.view(), Tabletop(played))
    dealt = editing
    for seed in range(2, 9):
        dealt = dealt.with_new_board(Table.start(deal(seed=seed)))
    assert (len(dealt.earlier), dealt.earlier[-1]) == (EARLIER_GAMES, played)
    assert dealt.with_new_board(Draft(board)).cancel().state == dealt.state
    for tabletop in (editing, dealt):
        kept = TABLES.create(tabletop, SPYMASTER)
        assert open_with_key(kept.token).state == tabletop
    with pytest.raises(InvalidInputError, match="no key"):
        open_with_key(watcher_of(kept))


def test_a_tabs_quick_moves_all_count_until_someone_else_moves():
    mine, theirs = Visit(TEXTS, "one", "a"), Visit(TEXTS, "one", "")
    for letter in "bc":
        mine.change(lambda text, letter=letter: text + letter, seen=0)
    theirs.show(mine.kept())
    theirs.change(str.upper, seen=2)
    for seen in (0, 2):
        with pytest.raises(StaleMoveError):
            mine.change(lambda text: text + "x", seen)
    mine.change(lambda text: text + "d", seen=3)
    with pytest.raises(StaleMoveError):
        mine.change(lambda text: text + "x", seen=2)
    assert theirs.kept().state == "ABCd"


def test_a_game_expires_by_its_last_move(monkeypatch):
    idle, played = TEXTS.create("a", "one"), TEXTS.create("a", "one")
    now, days = time.time(), 24 * 60 * 60
    monkeypatch.setattr(time, "time", lambda: now + 29 * days)
    TEXTS.save(played, "b")
    monkeypatch.setattr(time, "time", lambda: now + 31 * days)
    assert TEXTS.open(played.token).state == "b"
    with pytest.raises(NoSuchGameError, match="30 days"):
        TEXTS.open(idle.token)
    TEXTS.create("a")
    assert TEXTS.tokens(idle) == {}


def test_a_full_store_drops_a_finished_game_and_no_other(monkeypatch):
    monkeypatch.setattr(store, "MAX_GAMES", 2)
    games = [TEXTS.create(text) for text in ("a", "over", "b")]
    with pytest.raises(UnavailableError, match="limit of 2 unfinished"):
        TEXTS.create("c")
    assert [TEXTS.holds(kept.id) for kept in games] == [True, False, True]
    assert replace(TEXTS, kind="other").create("a").state == "a"


def test_a_game_over_the_limit_is_refused_and_stays_as_it_was():
    kept = TEXTS.save(TEXTS.create("a" * 600_000, "one"), "b" * 600_000)
    with pytest.raises(InvalidInputError, match="1,000,000 bytes"):
        TEXTS.save(kept, "c" * 1_000_000)
    assert TEXTS.open(kept.token) == kept


def test_games_share_the_studies_database_and_a_newer_format_is_refused(location):
    kept = TEXTS.create("a")
    Store(location).engine.dispose()
    assert TEXTS.open(kept.token) == kept
    with Database(location).writing() as db:
        db.exec_driver_sql("UPDATE game_format SET version = 2")
    store._shared.cache_clear()
    with pytest.raises(InvalidInputError, match=r"format version 2.*Upgrade"):
        TEXTS.open(kept.token)


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(DATABASE_VARIABLE, str(tmp_path / "file" / "games.sqlite"))
    with pytest.raises(UnavailableError, match="CODENAMES_HOME"):
        TEXTS.create("a")
