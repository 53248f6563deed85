"""The assistant and the guesser's view, in a real browser."""

import json
import re
from dataclasses import replace

import pytest

from codenames import load_generator
from codenames.board import Board
from codenames.deal import Deck, deal, default_deck
from codenames.tables.links import pack_table
from codenames.tables.saved import save_deck
from codenames.tables.table import Table
from tests.browsing import (
    DESKTOP,
    NARROW,
    PHONE,
    assert_nothing_is_cut_off,
    assert_suits_a_phone,
    card,
    choose_language,
    expect,
    keep_socket,
    paste,
    press,
    say,
    shared_link,
    shows,
    status,
    tab,
    upload,
)
from tests.photos import key_card, photograph, saved

WORDS = """\
dragon, green, new york, australia, ![x](y)=pie
seal, wake, robin, pool, france
trip, duck, ham, shaark, grace
spell, buck, dice, bow, spring
tube, ghost, brush, <b>=drill, millionaire
"""
# The key as it looks from a quarter turn away: one tap of Rotate puts "![x](y)" among the blue.
SIDEWAYS_KEY = "BBBNN" "BBBNN" "BBBRR" "RRRNN" "RRRNA"  # fmt: skip
BOARD = deal(seed=1, first="blue")
GERMAN = deal(seed=1, first="blue", language="de")


def table_link(board=BOARD):
    return f"/?table={pack_table(Table.start(board))}"


def best(page):
    return page.locator(".cn-said").first


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_real_game_from_pasting_to_winning(visit, size):
    page = visit(size=size)
    shows(page, ".cn-card", 25)
    expect(best(page)).to_be_in_viewport()

    press(page, "New board")
    paste(page, WORDS)
    page.get_by_role("button", name="shark", exact=True).click()
    expect(card(page, "shark")).to_be_visible()
    for letter, brush in (("B", "Blue"), ("R", "Red"), ("A", "Assassin")):
        page.locator(".cn-brush", has_text=brush).click()
        for place in (n for n, role in enumerate(SIDEWAYS_KEY) if role == letter):
            page.locator(".cn-card").nth(place).click()
    counts = ["Blue 9", "Red 8", "Assassin 1", "Bystander 7", "Word"]
    expect(page.locator(".cn-brush")).to_have_text(counts)
    press(page, "Rotate key")
    expect(card(page, "tube")).to_contain_class("assassin")
    page.reload()
    press(page, "Get clues")

    status(page, "Blue’s turn")
    expect(page.locator(".cn-card.lit.blue").first).to_be_visible()
    expect(page.get_by_test_id("stButtonGroup").first).to_contain_text("![x](y)")
    expect(card(page, "<b>")).to_be_visible()
    card(page, "![x](y)").click()
    card(page, "ghost").click()
    status(page, "Red’s turn")
    press(page, "Undo")
    status(page, "Blue’s turn")
    page.reload()
    expect(page.locator(".cn-card.covered")).to_have_text(["![x](y)"])

    keyless = visit(shared_link(page, "guessers"), size)
    shows(keyless, ".cn-card", 25)
    shows(keyless, ".cn-card:is(.blue, .red, .bystander, .assassin)", 1)
    say(keyless, "ocean", "Rank")
    shows(keyless, ".cn-card.lit", 2)
    keyed = visit(shared_link(page, "the other spymaster"), size)
    shows(keyed, ".cn-card.blue:not(.covered)", 8)

    for word in keyed.locator(".cn-card.blue:not(.covered) .cn-word").all_inner_texts():
        card(keyed, word).click()
    status(keyed, "Blue wins")
    status(page, "Blue wins")
    shows(keyless, ".cn-card.blue.covered", 9)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_board_is_five_by_five_and_readable_on_a_phone(visit, scheme):
    wide = ["MILLIONAIRE", "WASHINGTON", "Schlüssel", "мошенник", "шиншилла", "ЖЕМЧУЖИНА", "ЮБИЛЕЙ"]
    longest = [*sorted(default_deck(), key=len)[len(wide) - 25 :], *wide]
    board = Board(tuple(replace(c, word=w) for c, w in zip(BOARD.cards, longest, strict=True)))
    page = visit(table_link(board), prepare=lambda page: page.emulate_media(color_scheme=scheme))
    shows(page, ".cn-card", 25)
    page.evaluate("document.fonts.ready")
    cards = page.locator(".cn-card").evaluate_all(
        """cards => cards.map(card => {
            const word = card.firstChild, box = card.getBoundingClientRect();
            const style = getComputedStyle(word), size = parseFloat(style.fontSize);
            return {
                x: Math.round(box.x), y: Math.round(box.y), right: box.right, size,
                lines: Math.round(word.offsetHeight / size), word: word.textContent,
                symbol: getComputedStyle(card, "::before").content,
                colours: [style.color, getComputedStyle(card).backgroundColor],
            };
        })"""
    )
    assert (len({c["x"] for c in cards}), len({c["y"] for c in cards})) == (5, 5)
    assert len({c["symbol"] for c in cards}) == 4
    for each in cards:
        assert each["right"] <= PHONE["width"] and each["size"] >= 10, each
        assert each["lines"] <= len(each["word"].split()), each
        assert contrast(*each["colours"]) >= 4.5, each


def contrast(*colours):
    """The ratio of the Web Content Accessibility Guidelines."""

    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
        r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


def test_a_phone_that_was_locked_carries_on(visit):
    session = "document.querySelector('.cn-holder').log.session"
    page = visit(table_link(), prepare=keep_socket)
    covered = page.locator(".cn-card.covered .cn-word")
    undone, before, after = BOARD.remaining("blue")[:3]
    card(page, undone).click()
    press(page, "Undo")
    expect(covered).to_have_count(0)
    card(page, before).click()
    expect(covered).to_have_text([before])

    def disconnect():
        page.evaluate("lost = socket; socket.close()")
        page.wait_for_function("socket !== lost && socket.readyState === WebSocket.OPEN")
        shows(page, "[data-test-connection-state=CONNECTED]", 1)

    disconnect()
    card(page, after).click()
    expect(covered).to_have_text([before, after])

    forgotten = page.evaluate(session)
    disconnect()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function(f"{session} !== '{forgotten}'")
    shows(page, "[data-test-script-state=notRunning]", 1)
    press(page, "Undo")
    expect(covered).to_have_text([before])


def test_clues_are_steered_compared_and_checked(visit):
    page = visit(table_link())
    first = best(page).inner_text()
    press(page, "Reject")
    expect(best(page)).not_to_have_text(first)

    target = BOARD.remaining("blue")[0]
    page.get_by_test_id("stButtonGroup").get_by_text(target, exact=True).click()
    expect(page.locator(".cn-card.lit .cn-word")).to_have_text([target])
    page.get_by_test_id("stButtonGroup").get_by_text("codebook").click()
    expect(page.locator(".cn-clue").first).to_contain_text("rules")
    tab(page, "Compare")
    shows(page, ".cn-four .cn-said", 4)
    expect(page.locator(".stMain")).not_to_contain_text(re.compile(r"codenames \w| --\w"))
    page.locator(".cn-four summary").last.click()
    expect(page.locator(".cn-four").get_by_text("A code for place")).to_be_visible()
    page.reload()
    expect(page.locator(".cn-clue").first).to_contain_text("rules")
    expect(page.locator(".cn-card.lit .cn-word")).to_have_text([target])

    tab(page, "Check my clue")
    say(page, f"{target}s", "Check")
    expect(page.get_by_text("Not legal.")).to_be_in_viewport()
    say(page, "ocean", "Check")
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("Chance of being picked first")
    expect(page.get_by_text("Legal.", exact=True)).to_be_in_viewport()
    expect(page.get_by_role("button", name="Give my clue")).to_be_in_viewport()
    press(page, "Give my clue")
    expect(best(page)).to_have_text("ocean 2")
    tab(page, "Map")
    shows(page, ".cn-map:visible .cn-chip", 26)

    press(page, "End turn")
    status(page, "Red’s turn")
    tab(page, "Clues")
    expect(page.locator(".cn-card.lit.red").first).to_be_visible()


@pytest.mark.parametrize(("board", "clue"), [(BOARD, "ocean"), (GERMAN, "Ozean")], ids=["en", "de"])
def test_every_tab_and_the_guesser_suit_the_narrowest_phone(visit, board, clue):
    page = visit(table_link(board), NARROW)
    for name, selector, count in (
        ("Clues", ".st-key-generator", 1),
        ("Compare", ".cn-four .cn-clue", 4),
        ("Map", ".cn-map .cn-chip", 26),
    ):
        tab(page, name)
        shows(page, selector, count)
        assert_suits_a_phone(page)
    guesser = visit(shared_link(page, "guessers"), NARROW)
    tab(page, "Check my clue")
    for each, action in ((page, "Check"), (guesser, "Rank")):
        say(each, clue, action)
        expect(each.get_by_test_id("stVegaLiteChart")).to_contain_text("picked first")
        assert_suits_a_phone(each)
    expect(page.get_by_text("Legal.", exact=True)).to_be_in_viewport()
    expect(page.get_by_role("button", name="Give my clue")).to_be_in_viewport()


def test_a_partner_that_cannot_serve_the_language_is_refused_in_view(visit):
    page = visit("/play", NARROW)
    choose_language(page, "Deutsch")
    page.get_by_text("wordnet", exact=True).click()
    expect(page.get_by_text("A category that")).to_be_visible()
    press(page, "Start")
    expect(page.get_by_text("knows only English")).to_be_in_viewport(ratio=1)


def test_a_deck_s_packs_are_offered_and_what_is_left_out_is_said(visit):
    page = visit()
    press(page, "New board")
    tab(page, "Deal")
    upload(page, "own deck", "deck.json", b'{"Sea": ["seal", "Se al", "whale"], "Food": ["ham"]}')
    page.get_by_role("combobox", name="Packs to deal from").click()
    page.get_by_role("option", name="Sea", exact=True).click()
    page.keyboard.press("Escape")
    press(page, "Use these packs")
    expect(page.get_by_text("your deck of 2 words")).to_be_visible()
    expect(page.get_by_text("Se al")).to_be_visible()


def test_a_deck_is_checked_in_its_language_and_fits_a_phone(visit):
    page = visit()
    press(page, "New board")
    tab(page, "Deal")
    german = "\n".join(default_deck("de")[:30])
    upload(page, "own deck", "deck.txt", german.encode())
    expect(page.get_by_role("alert")).to_contain_text("These cards look German")
    press(page, "Use the built-in deck")
    upload(page, "own deck", "deck.txt", f"Language: de\n{german}\n{'**qz' * 14}x".encode())
    expect(page.get_by_text("knows 30 of 31 cards")).to_be_visible()
    expect(page.get_by_role("combobox", name="Language")).to_have_value("Deutsch")
    expect(page.get_by_role("alert")).to_contain_text("**qz" * 14)
    assert_nothing_is_cut_off(page)
    press(page, "Use the built-in deck")
    upload(page, "own deck", "deck.csv", b"word,language\nHund,de\ndog,en\ncat,en")
    expect(page.get_by_text("your deck of 2 words")).to_be_visible()


def test_duet_is_dealt_from_an_own_deck_and_followed(visit):
    deck = default_deck()[:25]
    page = visit()
    press(page, "New board")
    tab(page, "Deal")
    upload(page, "own deck", "deck.txt", "\r\n".join(deck).encode("utf-16"))
    expect(page.get_by_text("your deck of 25 words")).to_be_visible()
    press(page, "Deal Duet")
    status(page, "Your clue")
    assert set(page.locator(".cn-word").all_inner_texts()) == set(deck)
    page.locator(".cn-card.bystander").first.click()
    status(page, "Partner’s clue")
    page.locator(".cn-card.assassin").first.click()
    status(page, "14 left")
    page.locator(".cn-brush.bystander").click()
    page.locator(".cn-card.assassin").first.click()
    status(page, "7 turns")


def test_a_bad_link_or_file_is_explained_and_a_good_file_opens(visit):
    page = visit("/?table=cut")
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    press(page, "New board")
    tab(page, "File")
    upload(page, "A board", "board.csv", b"seal,blue\n![x](y),red\n![x](y),blue\n")
    expect(page.get_by_role("alert")).to_contain_text("'![x](y)' is on the board twice")
    upload(page, "A board", "board.json", json.dumps(BOARD.to_dict()).encode())
    expect(page.locator(".cn-word")).to_have_text(list(BOARD.words))
    status(page, "Blue’s turn")


def test_a_board_is_read_from_two_photos_and_its_gap_filled(visit):
    pytest.importorskip("rapidocr", reason="install the photo extra")
    page = visit()
    press(page, "New board")
    tab(page, "Photo")
    upload(page, "photo", "table.jpg", photograph([*BOARD.words[:6], None, *BOARD.words[7:]]))
    page.get_by_label("Card 7 could not be read").fill(BOARD.words[6])
    press(page, "OK")
    expect(page.locator(".cn-word")).to_have_text(list(BOARD.words))
    key = key_card([each.role for each in BOARD.cards])
    key.paste("white", (430, 530, 570, 670))
    upload(page, "key card", "key.jpg", saved(key.rotate(90, expand=True)))
    expect(card(page, BOARD.words[12])).to_contain_text("colour?")
    press(page, "Rotate key")
    expect(page.locator(".cn-card.red .cn-word")).to_have_text(list(BOARD.remaining("red")))
    press(page, "Get clues")
    status(page, "Blue’s turn")


def test_german_cards_are_noticed_and_the_table_and_its_links_go_on_in_german(visit):
    page = visit(table_link(replace(GERMAN, language="en")))
    expect(page.get_by_role("alert")).to_contain_text("look German")
    expect(page.locator(".cn-clue")).not_to_contain_text(re.compile("set the language|Respell"))
    press(page, "Play in German")
    shows(page, "[role=alert]", 0)
    clue = load_generator().suggest(GERMAN)[0]
    expect(best(page)).to_have_text(str(clue))
    tab(page, "Map")
    expect(page.locator(".cn-map .centre")).to_have_text(clue.word)

    guesser = visit(shared_link(page, "guessers"))
    say(guesser, clue.word, "Rank")
    expect(card(guesser, clue.targets[0])).to_contain_class("lit")
    shows(guesser, "[role=alert]", 0)

    press(page, "New board")
    paste(page, "Language: en\nBlue: gift, war\nAssassin: hut")
    expect(page.get_by_test_id("stAlert")).to_contain_text("English, but German was asked for")
    tab(page, "Deal")
    press(page, "Deal Duet")
    status(page, "Your clue")
    assert_is_a_german_deal(page)


def test_typed_german_words_are_one_tap_from_german(visit):
    page, guesser = visit(), visit("/guesser")
    press(page, "New board")
    guesser.get_by_text("Other words").click()
    for each in (page, guesser):
        paste(each, ", ".join(GERMAN.words))
        expect(each.get_by_role("button", name="Play in German")).to_be_in_viewport()
        expect(each.get_by_text("Respell it")).to_have_count(0)
        press(each, "Play in German")
        assert_is_a_german_deal(each)


def test_play_and_the_guesser_deal_in_the_chosen_language(visit):
    play, guesser = visit("/play"), visit("/guesser")
    guesser.get_by_text("Other words").click()
    for each in (play, guesser):
        choose_language(each, "Deutsch")
    press(play, "Start")
    for each in (play, guesser):
        assert_is_a_german_deal(each)


@pytest.mark.parametrize("stated", [True, False])
def test_play_takes_a_decks_stated_language_and_offers_its_plain_one(visit, stated):
    name = save_deck(Deck(GERMAN.words, "de" if stated else None))
    page = visit(f"/play?deck={name}")
    if not stated:
        press(page, "Play in German")
    expect(page.get_by_role("combobox", name="Language")).to_have_value("Deutsch")
    press(page, "Start")
    assert_is_a_german_deal(page)


def assert_is_a_german_deal(page):
    shows(page, ".cn-board[lang=de] .cn-card", 25)
    assert set(page.locator(".cn-word").all_inner_texts()) <= set(default_deck("de"))
    shows(page, "[role=alert]", 0)
