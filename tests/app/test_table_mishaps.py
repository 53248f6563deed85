"""Slips and lost connections at a real table, none of which may cost the game."""

import re
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from codenames.board import Board
from codenames.deal import deal
from codenames.extras import extra_command
from codenames.tables.links import pack_table
from codenames.tables.sharing import GUESSER, SPYMASTER, TABLES, VIEWS, Tabletop, watcher_of
from codenames.tables.table import Table
from local_servers import free_port, running_app
from tests.browsing import (
    DESKTOP,
    NARROW,
    PHONE,
    assert_nothing_is_cut_off,
    card,
    expect,
    keep_socket,
    offline,
    paste,
    press,
    say,
    shared_link,
    shows,
    status,
    tab,
    visitor,
)

BOARD = deal(seed=1, first="blue")
OURS = BOARD.remaining("blue")
PLAYED = Table.start(BOARD).cover(OURS[0])
DUET = deal(seed=1, variant="duet")


def link(table=PLAYED):
    return f"/?spymaster={TABLES.create(Tabletop(table), SPYMASTER).token}"


def kept(page):
    page.wait_for_url(re.compile("spymaster="))
    return TABLES.open(re.search(r"spymaster=(\w+)", page.url)[1])


def stored(page):
    return kept(page).state.state


def go(page, name):
    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("button", name=_MARKS[name], exact=True)).to_be_visible()


_MARKS = {"Assistant": "End turn", "Guesser": "Rank", "Play": "Start"}


def has_words(page, words):
    expect(page.locator(".cn-word")).to_have_text(list(words))


def brush(page, name):
    page.locator(".cn-brush", has_text=name).click()


def test_the_opening_deal_and_then_its_game_outlast_reloads_and_other_pages(visit):
    page = visit(size=DESKTOP)
    page.wait_for_function("sessionStorage['opening-seed']")
    shows(page, ".cn-card", 25)
    words = page.locator(".cn-word").all_inner_texts()
    page.reload()
    has_words(page, words)
    assert "spymaster" not in page.url
    page.locator(".cn-card.bystander").first.click()
    table = stored(page)
    go(page, "Play")
    page.reload()
    go(page, "Guesser")
    shows(page, ".cn-card.covered", 1)
    go(page, "Assistant")
    shows(page, ".cn-card.covered", 1)
    assert stored(page) == table
    assert list(table.board.words) == words


def test_a_guessers_board_follows_the_table_and_outlasts_other_pages(visit):
    spymaster = visit(link(), NARROW)
    page = visit(shared_link(spymaster, "guessers"), DESKTOP)
    shows(page, ".cn-card.covered", 1)
    go(page, "Assistant")
    page.reload()
    go(page, "Guesser")
    has_words(page, BOARD.words)
    card(spymaster, OURS[1]).click()
    shows(page, ".cn-card:is(.blue, .red, .bystander, .assassin)", 2)

    page.get_by_text("Other words").click()
    press(page, "Stop following")
    status(page, "no key")
    card(page, OURS[2]).click()
    shows(page, ".cn-card.covered", 3)
    page.reload()
    shows(page, ".cn-card.covered", 3)
    assert stored(spymaster) == PLAYED.cover(OURS[1])

    keyless_on_the_assistant = visit(f"/?spymaster={watcher_of(kept(spymaster))}")
    expect(keyless_on_the_assistant.get_by_role("alert")).to_contain_text("no key")
    expect(keyless_on_the_assistant.locator(".cn-word")).not_to_have_text(list(BOARD.words))


def test_no_address_of_the_guesser_holds_the_key_or_its_token(visit):
    record = """
        for (const name of ["pushState", "replaceState"]) {
            const write = history[name].bind(history);
            history[name] = (...given) => {
                write(...given);
                (window.seen ??= []).push(location.href);
            };
        }"""
    old_link = f"/?table={pack_table(PLAYED)}&connect={OURS[1]}"
    page = visit(old_link, DESKTOP, prepare=lambda page: page.add_init_script(record))
    assert stored(page) == PLAYED
    assert "table=" not in page.url
    for name in ("Guesser", "Assistant"):
        go(page, name)
        page.wait_for_url(re.compile("view=" if name == "Guesser" else "spymaster="))
    page.go_back()
    status(page, "Following")
    page.wait_for_url(re.compile("view="))
    addresses = {address for address in page.evaluate("seen") if "guesser" in address}
    assert {address.partition("?")[2] for address in addresses} <= {
        "",
        f"view={watcher_of(TABLES.open(page.evaluate('sessionStorage.spymaster')))}",
    }


def test_one_press_counts_after_a_restart(browser):
    port = free_port()
    with ExitStack() as stack:
        with running_app(port=port) as url:
            open_page = stack.enter_context(visitor(browser, url))
            page, untouched = open_page(link()), open_page()
            shows(page, ".cn-card.covered", 1)
            untouched.wait_for_function("sessionStorage['opening-seed']")
            shows(untouched, ".cn-card", 25)
            words = untouched.locator(".cn-word").all_inner_texts()
        shows(page, "[data-test-connection-state=CONNECTED]", 0)
        with running_app(port=port):
            for each in (page, untouched):
                shows(each, "[data-test-connection-state=CONNECTED]", 1)
                press(each, "End turn")
            status(page, "Red’s turn")
            assert stored(page) == PLAYED.end_turn()
            table = stored(untouched)
            assert (list(table.board.words), table.moves) == (words, (("end",),))


def test_a_tap_made_offline_keeps_its_place_unless_the_game_has_moved_on(visit):
    page = visit(link(), prepare=keep_socket)
    shows(page, ".cn-card.covered", 1)
    with offline(page):
        card(page, OURS[1]).click()
    press(page, "End turn")
    status(page, "Red’s turn")
    table = PLAYED.cover(OURS[1]).end_turn()
    assert stored(page) == table
    with offline(page):
        press(page, "Undo")
        TABLES.save(kept(page), Tabletop(table.end_turn()))
    expect(page.get_by_test_id("stToast")).to_contain_text("moved on")
    assert stored(page) == table.end_turn()


@pytest.mark.parametrize("gap", [0, 300], ids=["at once", "answered between"])
def test_a_double_tap_is_one_move(visit, gap):
    page = visit(link())

    def double_tap(target):
        expect(target).to_be_enabled()
        # Timed in the browser, so that a busy machine cannot stretch the gap.
        target.evaluate(
            """(button, gap) => new Promise(done => {
                button.click();
                setTimeout(() => done(button.click()), gap);
            })""",
            gap,
        )

    first = page.locator(".cn-said").first.inner_text()
    double_tap(page.get_by_role("button", name="Reject"))
    expect(page.locator(".cn-said").first).not_to_have_text(first)
    double_tap(card(page, OURS[1]))
    shows(page, ".cn-card.covered", 2)
    double_tap(page.get_by_role("button", name="End turn"))
    card(page, BOARD.remaining("red")[0]).click()
    shows(page, ".cn-card.covered", 3)
    assert [move[0] for move in stored(page).moves[1:]] == ["reject", "cover", "end", "cover"]
    shows(page, "[data-testid=stToast]", 0)


def test_a_word_is_corrected_with_no_ok_and_keeps_its_role(visit):
    assassin = BOARD.remaining("assassin")[0]
    typo = BOARD.with_card(assassin, replace(BOARD.card(assassin), word="shaark"))
    page = visit(link(Table.start(typo).cover(OURS[0])))
    expect(page.get_by_role("alert")).to_contain_text("Unknown to the machine: shaark")
    press(page, "Edit")
    field = page.get_by_label("does not know shaark")
    drawn = field.element_handle()
    card(page, "shaark").click()
    field.fill(OURS[1])
    expect(page.get_by_role("button", name="Remove")).to_be_visible()
    assert drawn.evaluate("field => field.isConnected"), "What is being typed would be lost."
    press(page, "Get clues")
    expect(page.get_by_test_id("stAlert")).to_contain_text("twice")
    field.fill(assassin)
    press(page, "Get clues")
    status(page, "Blue’s turn")
    assert stored(page) == PLAYED


def test_a_wrong_key_is_questioned_and_putting_it_back_loses_nothing(visit):
    table, assassin = PLAYED.cover(OURS[1]).end_turn(), BOARD.remaining("assassin")[0]
    page = visit(link(table), NARROW)

    def repaint(colour, word):
        press(page, "Edit")
        brush(page, colour)
        card(page, word).click()
        expect(card(page, word)).to_contain_class(colour.lower())
        assert_nothing_is_cut_off(page)
        press(page, "Get clues")

    repaint("Blue", assassin)
    expect(page.get_by_role("alert")).to_contain_text("no assassin")
    press(page, "Play anyway")
    status(page, "Red’s turn")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator(".cn-clue")).not_to_contain_text("Assassin")
    repaint("Assassin", assassin)
    repaint("Assassin", OURS[0])
    press(page, "Play anyway")
    status(page, "Red wins")
    repaint("Blue", OURS[0])
    status(page, "Red’s turn")
    assert stored(page) == table


def test_trying_duet_or_dealing_again_loses_nothing(visit):
    page = visit(link(), NARROW)
    press(page, "Edit")
    press(page, "Duet")
    expect(page.get_by_text("sets aside 8 red cards")).to_be_visible()
    assert_nothing_is_cut_off(page)
    press(page, "Classic")
    shows(page, ".cn-card.red", 8)
    press(page, "Get clues")
    status(page, "Blue’s turn")
    press(page, "New board")
    expect(page.get_by_text("A game is in progress")).to_be_visible()
    tab(page, "Deal")
    assert_nothing_is_cut_off(page)
    press(page, "Deal Classic")
    expect(page.get_by_role("button", name="Bring back the unfinished")).to_be_visible()
    page.reload()
    press(page, "Bring back the unfinished")
    shows(page, ".cn-card.covered", 1)
    assert stored(page) == PLAYED


def test_a_missing_word_and_a_missed_comma_are_named_and_mended(visit):
    page, words = visit(size=NARROW), BOARD.words
    press(page, "New board")
    paste(page, ", ".join([*words[:3], f"{words[3]} {words[4]}", *words[5:9], *words[10:24]]))
    expect(page.get_by_role("alert")).to_contain_text("22 cards, not 25")
    assert_nothing_is_cut_off(page)
    press(page, f"{words[3]}, {words[4]}")
    expect(page.get_by_role("alert")).to_contain_text("23 cards")
    page.get_by_role("button", name=re.compile("Add a card$")).click()
    page.get_by_label("Card 24 is blank").fill(words[24])
    press(page, "OK")
    expect(card(page, words[24])).to_be_visible()
    brush(page, "Word")
    card(page, words[10]).click()
    press(page, "Add a card before")
    page.get_by_label("Card 10 is blank").fill(words[9])
    press(page, "OK")
    has_words(page, words)
    shows(page, "[role=alert]", 0)


def test_duet_keeps_each_sides_misses_and_asks_no_clue_of_a_finished_player(visit):
    page = visit(link(Table.start(DUET)), NARROW)
    ours, theirs, found = DUET.remaining("neutral")[:3]
    guesser = visit(f"/guesser?view={watcher_of(kept(page))}")
    press(page, "Edit")
    press(page, "11 turns")
    expect(page.get_by_role("button", name="11 turns")).to_contain_text("check")
    press(page, "Get clues")
    status(page, "11 turns")
    card(page, ours).click()
    status(page, "Partner’s clue")
    assert_nothing_is_cut_off(page)
    brush(page, "Bystander")
    card(page, theirs).click()
    status(page, "Your clue")
    expect(guesser.locator(".cn-card.marked")).to_have_text([ours])
    press(page, "End turn")
    expect(guesser.locator(".cn-card.marked")).to_have_text([theirs])
    card(page, found).click()
    status(page, "14 left")
    press(page, "My partner has no agents left")
    status(page, "9 left")
    card(page, DUET.remaining("neutral")[3]).click()
    status(page, "7 turns")
    status(page, "Your clue")


def test_the_bystander_brush_lasts_one_tap_and_our_last_agent_ends_our_clues(visit):
    table = Table.start(DUET)
    for word in DUET.remaining("blue"):
        table = table.cover(word)
    page = visit(link(table))
    missed, found = DUET.remaining("neutral")[:2]
    brush(page, "Bystander")
    card(page, missed).click()
    card(page, found).click()
    status(page, "5 left")
    status(page, "Partner’s clue")
    assert stored(page).missed == (missed,)


def test_strange_cards_and_clues_are_named_and_the_game_goes_on(visit):
    key = {"seal": "b", "zzqx": "b", "purple walrus": "r", "ham": "r", "ghost": "a"}
    board = Board.from_key(key)
    page = visit(link(Table.start(board)), PHONE)
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text(re.compile("machine: zzqx.*word by word: purple walrus"))
    press(page, "Give this clue")
    expect(page.get_by_text("Tap each card that is guessed")).to_be_visible()
    expect(notice).to_be_in_viewport()
    press(page, "Edit")
    page.get_by_label("does not know zzqx").fill("zzqx = giant, gamekeeper, beard")
    press(page, "Get clues")
    expect(notice).to_have_text("Read word by word: purple walrus.")

    guesser = visit(f"/guesser?view={VIEWS.create(board.view(), GUESSER).token}")
    expect(guesser.get_by_role("alert")).to_contain_text(re.compile("zzqx.*word: purple walrus"))
    say(guesser, "tempreture", "Rank")
    expect(guesser.get_by_test_id("stAlert")).to_contain_text(
        "no favourite. Did you mean temperature"
    )
    shows(guesser, ".cn-card.lit, [data-testid=stVegaLiteChart]", 0)


def test_a_phones_camera_is_one_tap_away(browser, app_url):
    pytest.importorskip("rapidocr", reason="install the photo extra")
    with browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True) as page:
        page.goto(app_url)
        expect(page.get_by_role("button", name="New board")).to_be_visible()
        press(page, "New board")
        tab(page, "Photo")
        expect(page.get_by_text("A photo of all 25 cards")).to_be_visible()
        note = "({ target }) => { window.asked = target.getAttribute('capture') }"
        page.evaluate(f"addEventListener('click', {note}, true)")
        with page.expect_file_chooser():
            press(page, "Open the camera")
        assert page.evaluate("asked") == "environment"


@pytest.mark.parametrize("local", [True, False], ids=["on the computer", "on a phone"])
def test_only_the_computer_is_shown_the_command_that_adds_photos(monkeypatch, local):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr("codenames_app.pages.assistant.photos.is_local", lambda: local)
    script = "from codenames_app.pages.assistant import photos; photos.ask_board_photo(None)"
    page = AppTest.from_string(script, default_timeout=120).run()
    assert [block.value for block in page.code] == ([extra_command("photo")] if local else [])
    assert "photo" in page.caption[0].value.lower()
