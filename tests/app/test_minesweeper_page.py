import re

import pytest
from playwright.sync_api import expect

from codenames.companions.minesweeper import LEVELS, MinesweeperGame, play
from local_servers import running_app

# Milliseconds: the first visit may have to compile the solver on a busy machine.
PATIENCE = 180_000


@pytest.fixture(scope="module")
def url():
    with running_app() as address:
        yield f"{address}/minesweeper"


@pytest.fixture
def page(browser):
    expect.set_options(timeout=PATIENCE)
    with browser.new_context(viewport={"width": 390, "height": 844}) as phone:
        phone.set_default_timeout(PATIENCE)
        yield phone.new_page()


def cell(page, row, column):
    return page.get_by_role("button", name=f"row {row + 1}, column {column + 1}:")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_game_is_won_under_a_heat_map_that_follows_each_tap(page, url):
    game = MinesweeperGame.new(LEVELS["beginner"], 2)
    moves = play(game).moves
    page.goto(f"{url}?seed=2")
    for move in moves[:2]:
        cell(page, *move.cell).click()
        game = game.open(move.cell)
        expect(page.locator(".ms-board .safe")).to_have_count(len(game.solution.safe))
        risk = f"{game.solution.probabilities[8, 8]:.1%} risk"
        expect(cell(page, 8, 8)).to_have_accessible_name(re.compile(risk))
        bits = f"{move.expected_bits:.2f} bits expected, {move.gained_bits:.2f} gained"
        expect(page.get_by_text(bits)).to_be_visible()
    assert page.locator(".ms-scroll").evaluate("box => box.scrollWidth <= box.clientWidth")

    cell(page, *game.solution.safe[0]).click(button="right")
    expect(page.get_by_text("Wrong flag")).to_be_visible()
    cell(page, *game.solution.safe[0]).click(button="right")
    # These taps do not wait for the server, and none may be lost.
    for move in moves[2:]:
        cell(page, *move.cell).click()
    expect(page.get_by_text("You won!")).to_be_visible()


def test_an_expert_game_is_helped_along_and_lost(page, url):
    game = MinesweeperGame.new(LEVELS["expert"], 0).open((0, 0))
    page.goto(f"{url}?seed=0&level=expert")
    button(page, "Make the best move").click()
    expect(page.locator(".ms-board .safe")).to_have_count(len(game.solution.safe))
    button(page, "Open safe cells").click()
    opened = sum(map(str.isdigit, "".join(game.open_safe().position.rows)))
    expect(page.locator(".ms-board .open")).to_have_count(opened)
    assert cell(page, 15, 29).bounding_box()["width"] >= 32
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390

    page.get_by_text("Off", exact=True).click()
    expect(page.locator(".ms-board :is(.heat, .safe, .mine, .best)")).to_have_count(0)
    page.get_by_text("Exact", exact=True).click()
    cell(page, *play(game).mines[-2]).click(button="right")
    expect(page.get_by_text("Flag that may be wrong")).to_be_visible()
    cell(page, *play(game).mines[-1]).click()
    expect(page.get_by_text("That was a mine.")).to_be_visible()
    expect(page.get_by_text("Flag that may be wrong")).to_have_count(0)
    expect(page.locator(".ms-board .mine")).to_have_count(99)
    page.get_by_text("New game").click()
    expect(page.locator(".ms-board :is(.open, .mine)")).to_have_count(0)
    expect(page.locator(".ms-board button")).to_have_count(480)


def test_a_game_from_elsewhere_is_tapped_in_or_loaded(page, url):
    page.goto(url)
    page.get_by_text("Help with my game").click()
    button(page, "4").click()
    cell(page, 0, 0).click()
    expect(page.get_by_text("The 4 at row 1, column 1 touches 3 covered cells")).to_be_visible()
    button(page, "1").click()
    cell(page, 0, 0).click()
    expect(cell(page, 1, 1)).to_have_text("33")
    expect(page.get_by_text("Row 1, column 1 showed 1")).to_be_visible()

    page.get_by_text("Paste or load a board").click()
    page.get_by_role("textbox", name="Rows").fill("?1*1?")
    button(page, "Load").click()
    expect(page.get_by_text("does not say how many mines")).not_to_contain_text("--mines")
    page.get_by_role("spinbutton").fill("1")
    # A field gives its value to the form when it loses the focus.
    page.get_by_role("spinbutton").blur()
    page.locator("[data-test-script-state=notRunning]").wait_for()
    button(page, "Load").click()
    expect(page.get_by_text("Row 1, column 3 holds '*'")).to_be_visible()
    page.get_by_role("textbox", name="Rows").fill("?1?1?")
    button(page, "Load").click()
    expect(page.locator(".ms-board button")).to_have_text(["✓", "1", "✹", "1", "✓"])
    page.get_by_text("Difference", exact=True).click()
    expect(page.locator(".ms-board button")).to_have_text(["+27", "1", "-53", "1", "+26"])
    expect(page.get_by_text("by 53.2 at row 1, column 3")).to_be_visible()


def test_a_mine_file_is_uploaded(page, url):
    page.goto(url)
    page.get_by_text("Help with my game").click()
    page.get_by_text("Paste or load a board").click()
    file = {"name": "game.mine", "mimeType": "text/plain", "buffer": b"5x1x2\r\nH1F1H\r\n"}
    with page.expect_response(re.compile("upload_file")):
        page.locator("input[type=file]").set_input_files(file)
    button(page, "Load").click()
    expect(page.get_by_text("no mine can be there: row 1, column 3")).to_be_visible()
