"""What must hold on every companion's page, on the narrowest phone."""

import io
import re
from dataclasses import replace

import openpyxl
import pytest

from codenames.companions.guess_who import Answer, read_cast, suggest
from codenames.companions.minesweeper import LEVELS, MinesweeperGame, Position
from codenames.companions.wordle import Row
from codenames_app.companions.states import (
    GUESS_WHO,
    HANGMAN,
    MINESWEEPER,
    WORDLE,
    GuessWhoState,
    HangmanState,
    MinesweeperState,
    WordleState,
)
from tests.browsing import (
    NARROW,
    assert_suits_a_phone,
    expect,
    keep_socket,
    offline,
    press,
    shows,
    upload,
)

MINES = MinesweeperState(MinesweeperGame.new(LEVELS["beginner"], 2), Position(["?1?"], 1))


@pytest.fixture
def visit(visit):
    return lambda link: visit(link, NARROW, keep_socket)


def link(store, state):
    return f"/{store.kind}?{store.kind}={store.create(state, 'player').token}"


def stored(store, page):
    return store.open(re.search(rf"{store.kind}=(\w+)", page.url)[1]).state


def settle(page):
    shows(page, "[data-test-script-state=notRunning]", 1)
    shows(page, ".cn-resting, .waiting", 0)


def choose_page(page, title):
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("link", name=title).click()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def assert_outlasts_everything(page, title, selector, count):
    """After a reload, a lost session, and a reload on another page, as many things show."""
    shows(page, selector, count)
    settle(page)
    assert_suits_a_phone(page)
    page.reload()
    shows(page, selector, count)
    choose_page(page, "Guesser")
    shows(page, selector, 0)
    page.reload()
    choose_page(page, title)
    shows(page, selector, count)
    settle(page)
    with offline(page):
        pass
    settle(page)
    shows(page, selector, count)


def double_tap(page, button):
    """The second half comes once the first has been drawn, or else as late as it may."""
    settle(page)
    button.scroll_into_view_if_needed()
    button.evaluate(
        """async first => {
            const box = first.getBoundingClientRect();
            const tap = () => document.elementFromPoint(box.x + box.width / 2, box.y + 8).click();
            tap();
            await new Promise(done => setTimeout(done, 400));
            tap();
        }"""
    )


def test_wordle_keeps_its_rows_length_and_list(visit):
    page = visit("/wordle")
    page.get_by_text("Help with my game").click()
    shows(page, ".gg-option", 5)
    page.get_by_text("Rules, strategy and word lists").click()
    page.get_by_role("radio", name="7").click()
    shows(page, ".gg-tile", 7)
    upload(page, "Answers", "mine.txt", b"whiskey\nbrandys\nvinegar\nmustard\n")
    expect(page.get_by_text("4 candidates left")).to_be_visible()
    double_tap(page, page.locator(".gg-option").first)
    assert_outlasts_everything(page, "Wordle", "button.gg-tile", 7)
    press(page, "Undo")
    expect(page.get_by_text("4 candidates left")).to_be_visible()


def test_hangman_keeps_its_game_and_list(visit):
    page = visit(link(HANGMAN, HangmanState(1, 1, hints=True)))
    page.get_by_text("Rules, strategy and word list").click()
    upload(page, "Words", "mine.txt", "überraschungsei\n".encode())
    shows(page, ".gg-key", 27)
    shows(page, ".gg-option", 3)
    double_tap(page, page.locator(".gg-option").first)
    assert_outlasts_everything(page, "Hangman", ".gg-key.gg-green", 1)
    page.locator(".gg-key", has_text="z").click()
    shows(page, ".gg-key.gg-grey", 1)
    state = stored(HANGMAN, page)
    assert (state.word, state.tried) == ("überraschungsei", "üz")


def test_guess_who_keeps_its_answers_and_a_cast_from_a_workbook(visit):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["name", "hat", "beard", "spectacles"])
    for number in range(8):
        book.active.append([f"No. {number}", *(bool(number >> bit & 1) for bit in range(3))])
    book.save(file)
    page = visit(link(GUESS_WHO, GuessWhoState(1, mode="help", characters="file")))
    page.get_by_text("Cast", exact=True).click()
    upload(page, "Cast", "cast.xlsx", file.getvalue())
    shows(page, ".gg-face", 8)
    shows(page, ".gg-option", 3)
    double_tap(page, page.get_by_role("button", name="beard? No"))
    assert_outlasts_everything(page, "Guess Who", ".gg-out", 4)
    assert stored(GUESS_WHO, page).heard == (Answer("beard", False),)
    double_tap(page, page.get_by_role("button", name="hat? Yes"))
    expect(page.locator(".gg-option b")).to_have_text(["spectacles?"])
    double_tap(page, page.get_by_role("button", name="Undo"))
    shows(page, ".gg-option", 2)
    settle(page)
    assert stored(GUESS_WHO, page).heard == (Answer("beard", False),)


def test_minesweeper_keeps_its_game(visit):
    page = visit(link(MINESWEEPER, MINES))
    double_tap(page, page.get_by_role("button", name="Make the best move"))
    game = MINES.game.open((0, 0))
    assert_outlasts_everything(page, "Minesweeper", ".ms-board .safe", len(game.solution.safe))
    press(page, "Flag")
    double_tap(page, page.get_by_role("button", name="row 9, column 1:"))
    expect(page.locator(".cn-status")).to_contain_text("9 to flag")
    settle(page)
    assert stored(MINESWEEPER, page).game == game.flag((8, 0))


def test_the_other_screens_suit_a_phone(visit):
    rows = (Row("salet", "BBYBB"),)
    phrase = "___e__a______a_ _a_"
    for store, state, last in (
        (WORDLE, WordleState(1, answer="knoll", rows=rows, hints=True), ".gg-gained"),
        (HANGMAN, HangmanState(1, 1, "help", pattern=phrase, missed="z"), ".gg-gained"),
        (GUESS_WHO, GuessWhoState(1, hints=True), ".gg-option"),
        (MINESWEEPER, replace(MINES, mode="help"), ".ms-board"),
    ):
        page = visit(link(store, state))
        expect(page.locator(last).first).to_be_visible()
        assert_suits_a_phone(page)


def test_a_tap_on_advice_that_is_out_of_date_is_no_move(visit):
    page = visit(link(GUESS_WHO, state := GuessWhoState(1, mode="help")))
    first = suggest(read_cast(), []).suggestions[0].question
    expect(page.locator(".gg-yes").first).to_be_visible()
    settle(page)
    with offline(page):
        page.locator(".gg-yes").first.click()
        kept = GUESS_WHO.open(page.url[-32:])
        elsewhere = replace(state, heard_of="monsters", heard=(Answer(first, False),))
        GUESS_WHO.save(kept, elsewhere)
    expect(page.get_by_text("The game has moved on")).to_be_visible()
    assert stored(GUESS_WHO, page) == elsewhere


def test_a_tap_beside_the_open_menu_only_closes_it(visit):
    page = visit(link(MINESWEEPER, MINES))
    page.set_viewport_size({"width": 390, "height": 664})
    cell = page.get_by_role("button", name="row 1, column 9:")
    box = cell.bounding_box()
    page.get_by_test_id("stExpandSidebarButton").click()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "false")
    page.mouse.click(box["x"] + box["width"] - 4, box["y"] + 4)
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    page.get_by_role("button", name="row 1, column 1:").click()
    expect(page.get_by_text("Row 1, column 1 showed")).to_be_visible()
    assert [move.cell for move in stored(MINESWEEPER, page).game.moves] == [(0, 0)]


def test_a_game_that_is_gone_says_so_and_a_new_one_starts(visit):
    page = visit(f"/hangman?hangman={'0' * 32}")
    expect(page.get_by_text("not kept here any more")).to_be_visible()
    page.locator(".gg-key", has_text="e").click()
    shows(page, ".gg-key:disabled", 1)
