"""The Wordle, Hangman and Guess Who pages, in a real browser the size of a phone."""

import random

import pytest
from playwright.sync_api import expect as hasty_expect

from codenames.companions.guess_who import Duel, read_cast, suggest
from codenames.companions.hangman import Hangman
from codenames.companions.wordle import Row, Wordle, score
from local_servers import running_app

PHONE = {"width": 390, "height": 844}
# A first visit may have to compile the search loops on a busy machine.
PATIENCE = 120_000
SEED = 1


def shows(locator, text):
    hasty_expect(locator).to_contain_text(text, timeout=PATIENCE)


def counts(locator, count):
    hasty_expect(locator).to_have_count(count, timeout=PATIENCE)


@pytest.fixture(scope="module")
def url():
    with running_app() as address:
        yield address


@pytest.fixture
def visit(browser, url):
    """No page may crash, or be wider than the phone."""
    page = browser.new_page(viewport=PHONE)
    page.set_default_timeout(PATIENCE)

    def open_page(game, mode=None):
        page.goto(f"{url}/{game}?seed={SEED}")
        page.get_by_role("button", name="New game").wait_for()
        if mode:
            settle(page)
            page.get_by_text(mode).click()
        return page, page.get_by_test_id("stMain")

    yield open_page
    crashes = page.get_by_test_id("stException").count()
    overflow = page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth")
    page.close()
    assert (crashes, overflow) == (0, 0)


def settle(page):
    page.locator("[data-test-script-state=notRunning]").wait_for()


def enter(page, label, text):
    settle(page)
    field = page.get_by_role("textbox", name=label)
    field.fill(text)
    field.press("Enter")


def steps(page):
    return page.locator("tr:has(.gg-gained)")


def test_a_game_of_wordle(visit):
    solver = Wordle()
    answer = random.Random(SEED).choice(solver.answers)
    advice = solver.suggest([Row("salet", score("salet", answer))])
    page, main = visit("wordle")
    enter(page, "Your guess", "zzzzz")
    shows(main, "ZZZZZ is not in the list")
    enter(page, "Your guess", "Salet")
    shows(steps(page), f"{advice.steps[0].expected_bits:.2f}{advice.steps[0].gained_bits:.2f}")
    assert answer not in page.locator(".st-key-gg").inner_html().lower()
    page.get_by_text("Hints").click()
    shows(page.locator(".gg-option").first, advice.suggestions[0].word.upper())
    enter(page, "Your guess", answer)
    shows(main, "Found in 2 guesses.")
    page.get_by_role("button", name="New game").click()
    counts(steps(page), 0)


def test_help_with_wordle(visit):
    page, main = visit("wordle", "Help with my game")
    shows(main, "tap its tiles")
    counts(page.locator(".gg-option"), 5)
    enter(page, "Your guess", "crane")
    page.get_by_role("button", name="r, grey").click()
    shows(steps(page), "crane BYBBB")
    enter(page, "Your guess", "rugby ⬛⬛⬛⬛⬛")
    shows(main, "guess 1 (CRANE) shows 1 R, but guess 2 (RUGBY) says there is none")
    page.get_by_role("button", name="Undo").click()
    shows(main, f"{len(Wordle().suggest([Row('crane', 'BYBBB')]).candidates)} candidates left")
    page.locator(".gg-option").first.click()
    counts(page.locator("button.gg-tile"), 10)


def test_a_row_waits_for_its_colours_and_outlives_a_new_list(visit):
    page, main = visit("wordle", "Help with my game")
    enter(page, "Your guess", "salet BBBBY minor BYYYY inert GGBGY")
    shows(page.locator(".gg-option").first, "INTRO")
    page.locator(".gg-option").first.click()
    shows(main, "Tap the tiles of INTRO")
    counts(page.get_by_test_id("stAlertContentError"), 0)
    page.get_by_role("button", name="Undo").click()
    page.get_by_text("Rules, strategy and word lists").click()
    page.locator("input[type=file]").first.set_input_files(
        {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"crane\nintro\n"}
    )
    shows(main, "Common words are likelier")
    counts(page.locator("button.gg-tile"), 15)


def test_a_game_of_hangman(visit):
    word = random.Random(SEED).choice(Hangman().words)
    miss = next(letter for letter in "zqxj" if letter not in word)
    page, main = visit("hangman")
    page.get_by_text("Hints").click()
    counts(page.locator(".gg-option"), 3)
    letters = [miss, *dict.fromkeys(word)]
    for letter in letters:
        page.locator(".gg-key", has_text=letter).click()
    shows(main, "Found with 1 miss.")
    shows(page.locator(".gg-word"), word)
    counts(steps(page), len(letters))


def test_help_with_hangman(visit):
    page, main = visit("hangman", "Help with my game")
    enter(page, "What shows", "q.ibbish")
    shows(main, "No listed word fits")
    shows(page.locator(".gg-option").first, "U")
    enter(page, "Misses", "b")
    shows(main, "B is among the misses, but also letter 4")
    enter(page, "What shows", "___ _____")
    shows(main, "Word 2:")
    counts(page.locator(".gg-word div"), 2)
    page.get_by_text("Compare").click()
    shows(main, "Lookahead never finds")


def test_a_race_at_guess_who(visit):
    race = Duel.deal(read_cast(), SEED)
    page, main = visit("guess-who")
    while not race.is_over:
        question = suggest(race.cast, race.answers[0]).suggestions[0].question
        page.get_by_role("button", name=question.replace("=", ": ") + "?").click()
        race = race.ask(question)
        counts(steps(page), len(race.answers[0]))
        counts(page.locator(".gg-face:not(.gg-out)"), len(race.candidates[0]))
    shows(main, "You win." if len(race.candidates[0]) == 1 else "The computer found")


def test_help_with_guess_who_and_a_cast_of_ones_own(visit):
    page, main = visit("guess-who", "Help with my game")
    page.get_by_role("spinbutton", name="Opponent has left").fill("24")
    page.keyboard.press("Enter")
    shows(main, "win 91/144 of games")
    page.get_by_text("Cast", exact=True).click()
    page.get_by_text("My file").click()
    cast = b"name,hat\n<b>Ant</b>,yes\n**Bee** ![x](y),no\n"
    page.locator("input[type=file]").set_input_files(
        {"name": "cast.csv", "mimeType": "text/csv", "buffer": cast}
    )
    shows(page.locator(".gg-cast"), "<b>Ant</b>")
    counts(page.locator(".gg-option"), 1)
    page.get_by_role("button", name="hat? No").click()
    shows(main, "It is **Bee** ![x](y).")
    page.get_by_text("Compare").click()
    counts(page.get_by_test_id("stVegaLiteChart"), 1)
