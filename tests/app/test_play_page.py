"""The Play page, in real browsers."""

import json
import re
from contextlib import ExitStack
from dataclasses import replace

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from codenames import Board, Game
from codenames.deal import deal
from codenames.match import PERSON, Match, Seat, Seats
from codenames.tables import seating
from codenames.tables.draft import Draft
from local_servers import free_port, running_app
from tests.browsing import (
    DESKTOP,
    NARROW,
    PHONE,
    assert_suits_a_phone,
    card,
    copied_link,
    expect,
    keep_socket,
    offline,
    press,
    say,
    shows,
    status,
    upload,
    visitor,
)

BOARD = deal(seed=1, first="blue")
OURS = BOARD.remaining("blue")
# Red's clue is a person's too, so that no machine moves after blue's turn.
GUESSING = Match(
    Game.start(BOARD).give_clue("ocean", 3).guess(OURS[0]), Seats(guesser=PERSON), Seats(PERSON)
)


def link(match):
    return f"/play?game={seating.host(match, match.people).token}"


def stored(page):
    page.wait_for_url(re.compile("game="))
    return seating.open_seat(re.search(r"game=(\w+)", page.url)[1]).state


def moves_since(match, page):
    return [move[:2] for move in stored(page).game.moves[len(match.game.moves) :]]


def invitation(page, seat, holds_key):
    """The link that the Copy button gives for this seat."""
    field, choice = page.get_by_label("Link", exact=True), page.get_by_role("radio", name=seat)
    if not choice.is_checked():
        before = field.input_value()
        choice.click()
        expect(field).not_to_have_value(before)
    return copied_link(page, holds_key)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_game_is_played_saved_opened_and_won(visit, size):
    page = visit("/play", size)
    page.get_by_text("Solo", exact=True).click()
    expect(page.get_by_text("as few turns")).to_be_visible()
    press(page, "Start")
    game = stored(page).game
    card(page, game.board.remaining("blue")[0]).click()
    status(page, "Your guess")
    shows(page, ".cn-card.blue", 1)
    page.reload()
    shows(page, ".cn-card.blue", 1)

    press(page, "Save game")
    with page.expect_download() as download:
        press(page, "Download")
    saved = download.value.path().read_bytes()
    assert Match.from_dict(json.loads(saved)) == stored(page)

    page = visit("/play", size)
    page.get_by_text("Open a saved game").click()
    upload(page, "saved", "game.json", saved)
    for found, word in enumerate(game.board.remaining("blue")[1:], 1):
        shows(page, ".cn-card.blue", found)
        card(page, word).click()
    status(page, "You win")
    shows(page, ".cn-card.assassin", 1)


def test_the_machine_guesses_the_persons_clue(visit):
    game = Game.start(
        Board.from_key({"seal": "b", "purple tractor": "r", "ghost": "a", "zzqx": "n"})
    )
    page = visit(link(Match(game, Seats(PERSON))), {**NARROW, "height": 400})
    shows(page, ".cn-card.assassin", 1)
    notice = page.locator(".cn-notice")
    expect(notice).to_contain_text(re.compile("machine: zzqx.*word by word: purple tractor"))
    expect(notice).to_be_in_viewport()
    say(page, "tempreture", "Give")
    expect(page.get_by_text("Did you mean temperature")).to_be_in_viewport(ratio=1)
    say(page, "seals", "Give")
    expect(page.get_by_role("alert").filter(has_text="seal")).to_be_visible()
    say(page, "walrus", "Give")
    expect(page.locator(".cn-log")).to_contain_text("walrus 2")
    assert stored(page).game.history[0].guesses


def test_a_game_whose_cards_are_plainly_german_switches_and_keeps_its_moves(visit):
    german = deal(seed=1, first="blue", language="de")

    def begun(board):
        game = Game.start(board).give_clue("Ozean", 2).guess(german.remaining("blue")[0])
        return Match(game, Seats(guesser=PERSON))

    page = visit(link(begun(replace(german, language="en"))), NARROW)
    expect(page.get_by_role("alert")).to_contain_text("look German")
    press(page, "Play in German")
    shows(page, ".cn-board[lang=de] .covered", 1)
    shows(page, "[role=alert]", 0)
    assert stored(page) == begun(german)


def test_the_browser_gets_the_same_messages_whatever_the_hidden_key(visit):
    def received(board):
        game = Game.start(board).give_clue("ocean", 2)
        address = link(Match(game, Seats(guesser=PERSON)))
        frames = []

        def listen(page):
            page.on("websocket", lambda ws: ws.on("framereceived", lambda f: frames.append(f)))

        page = visit(address, prepare=listen)
        expect(page.get_by_role("button", name="Save game")).to_be_visible()
        shows(page, "[data-test-script-state=notRunning]", 1)
        messages = [ForwardMsg.FromString(frame) for frame in frames]
        # Each look for others' moves sends an empty block, so their number goes by the clock.
        messages = [
            m for m in messages if not (m.delta.fragment_id and m.delta.HasField("add_block"))
        ]
        drawn = "".join(str(m.delta) + str(m.page_info_changed) for m in messages)
        return re.sub(r'session\\": \\"\w+', "", drawn.replace(address[-32:], ""))

    one, other = received(BOARD), received(Draft(BOARD).rotate_key().board)
    assert BOARD.words[0] in one
    assert one == other


def test_four_phones_finish_one_game(browser, app_url):
    with ExitStack() as stack:
        phones = [stack.enter_context(visitor(browser, app_url)) for _ in range(4)]
        host = phones[0]("/play", NARROW)
        friends = {"Blue spymaster": True, "Red spymaster": True, "Red guesser": False}
        for seat in friends:
            press(host, seat)
            expect(host.get_by_role("button", name=seat)).to_have_attribute("aria-pressed", "true")
        assert_suits_a_phone(host)
        press(host, "Start")
        expect(host.get_by_label("Link", exact=True)).to_have_value(re.compile("game="))
        assert_suits_a_phone(host)
        blue_spymaster, red_spymaster, red_guesser = (
            phone(invitation(host, *friend), NARROW)
            for phone, friend in zip(phones[1:], friends.items(), strict=True)
        )
        press(host, "Go to the game")
        expect(host.locator(".cn-status")).to_be_in_viewport(ratio=1)
        pages = [host, blue_spymaster, red_spymaster, red_guesser]
        for page, assassins in zip(pages, (0, 1, 1, 0), strict=True):
            status(page, "clue")
            shows(page, ".cn-card.assassin", assassins)
            assert_suits_a_phone(page)

        expect(host.locator(".cn-clue")).to_contain_text("Waiting for the clue")
        shows(blue_spymaster, ".cn-clue", 0)
        board = stored(host).game.board
        blue_spymaster.get_by_text("Note the cards that you mean").click()
        meant = blue_spymaster.get_by_role("button", name=board.remaining("blue")[1], exact=True)
        meant.click()
        expect(meant).to_have_attribute("aria-pressed", "true")
        say(blue_spymaster, "zeitgeist", "Give")
        status(host, "Your guess")
        card(host, board.remaining("blue")[0]).click()
        shows(red_guesser, ".cn-card.blue", 1)
        press(host, "End turn")
        say(red_spymaster, "paradigm", "Give")
        status(red_guesser, "Your guess")
        card(red_guesser, board.remaining("assassin")[0]).click()
        for page in pages:
            status(page, "Blue wins")
            expect(page.locator(".cn-clue")).to_contain_text("Red picked")
            expect(page.get_by_text("The assistant would have said")).to_have_count(2)
            expect(page.get_by_text("Meant:")).to_contain_text(
                f"Meant: {board.remaining('blue')[1]}."
            )
            assert_suits_a_phone(page)


def test_duet_friends_each_get_their_own_side(visit):
    host = visit("/play", NARROW)
    host.get_by_text("Duet", exact=True).click()
    press(host, "Partner")
    expect(host.get_by_text("Your partner", exact=True)).to_have_count(0)
    press(host, "Start")
    friend = visit(invitation(host, "Partner", holds_key=True))
    watcher = visit(invitation(host, "Watch", holds_key=False))
    press(host, "Go to the game")
    game = stored(host).game
    for page, team in ((friend, "blue"), (host, "red")):
        agents = list(game.board_for(team).remaining(team))
        expect(page.locator(".cn-card.agent .cn-word")).to_have_text(agents)
    say(friend, "zeitgeist", "Give")
    for page, giver in ((friend, "you"), (host, "your partner"), (watcher, "the first player")):
        expect(page.locator(".cn-log")).to_have_text(f"zeitgeist 2 by {giver}")
    shows(watcher, ".cn-card:is(.agent, .assassin), button.cn-card", 0)
    agents = [game.board_for(team).remaining(team) for team in ("blue", "red")]
    card(host, next(word for word in agents[0] if word not in agents[1])).click()
    card(host, game.board.remaining("assassin")[0]).click()
    expect(friend.locator(".cn-clue")).to_contain_text("Your partner picked")
    shows(friend, ".cn-board", 2)
    for side, words in zip(friend.locator(".cn-board").all(), agents, strict=True):
        expect(side.locator(".agent .cn-word")).to_have_text(list(words))
    expect(host.get_by_role("heading", name="Turn by turn")).to_be_visible()
    assert_suits_a_phone(host)


def test_the_game_outlasts_another_page_and_a_reload_there(visit):
    page = visit(link(GUESSING), DESKTOP)
    shows(page, ".cn-card.blue", 1)
    page.get_by_role("link", name="Guesser").click()
    page.wait_for_url(re.compile("guesser"))
    page.reload()
    page.get_by_role("link", name="Play").click()
    shows(page, ".cn-card.blue", 1)
    assert stored(page) == GUESSING
    press(page, "New game")
    expect(page.get_by_text("A game is in progress")).to_be_visible()
    press(page, "Back to the game")
    shows(page, ".cn-card.blue", 1)


def test_one_press_counts_after_a_restart(browser):
    port = free_port()
    with ExitStack() as stack:
        with running_app(port=port) as url:
            page = stack.enter_context(visitor(browser, url))(link(GUESSING))
            shows(page, ".cn-card.blue", 1)
        shows(page, "[data-test-connection-state=CONNECTED]", 0)
        with running_app(port=port):
            shows(page, "[data-test-connection-state=CONNECTED]", 1)
            press(page, "End turn")
            status(page, "Give a clue for red")
            assert moves_since(GUESSING, page) == [("end",)]


def test_a_tap_made_offline_comes_before_the_end_of_its_turn(visit):
    page = visit(link(GUESSING), prepare=keep_socket)
    shows(page, ".cn-card.blue", 1)
    with offline(page):
        card(page, OURS[1]).click()
    press(page, "End turn")
    status(page, "Give a clue for red")
    assert moves_since(GUESSING, page) == [("guess", OURS[1]), ("end",)]


def test_a_double_tap_is_one_move(visit):
    solo = Game.start(replace(BOARD, variant="solo")).give_clue("ocean", 3)
    match = Match(solo, Seats(guesser=PERSON))
    page = visit(link(match))
    card(page, OURS[0]).dblclick()
    page.get_by_role("button", name="End turn").dblclick()
    shows(page, ".cn-chip.given", 2)
    miss = BOARD.remaining("neutral")[0]
    card(page, miss).dblclick()
    shows(page, ".cn-chip.given", 3)
    made = [move for move in moves_since(match, page) if move[0] != "clue"]
    assert made == [("guess", OURS[0]), ("end",), ("guess", miss)]
    shows(page, "[data-testid=stToast]", 0)


def test_the_machines_picks_in_sudden_death_are_asked_for_and_its_own(visit):
    blue = Board.from_key({"ham": "n", "seal": "b", "piano": "b"}, "duet", turns_left=1)
    red = Board.from_key({"ham": "n", "seal": "n", "piano": "r"}, "duet", turns_left=1)
    game = Game.start(blue, red, first="blue").give_clue("pork", 1).guess("piano").end_turn()
    page = visit(link(Match.seated(game, dict.fromkeys(seating.places(game.variant)[0], PERSON))))
    status(page, "Sudden death")
    press(page, "Let your partner pick")
    status(page, "You lose")
    expect(page.locator(".cn-clue")).to_contain_text("Your partner picked ham.")
    expect(page.locator(".cn-log")).to_contain_text("Sudden death by your partner")


def test_the_last_turn_of_duet_stops_before_the_machine_picks(visit):
    sides = (replace(side, turns_left=1) for side in Game.deal(seed=1, variant="duet").boards)
    game = Game.start(*sides, first="red").give_clue("ocean", 1)
    page = visit(link(Match.seated(game, {Seat.BLUE_SPYMASTER: PERSON, Seat.RED_GUESSER: PERSON})))
    page.get_by_role("button", name=game.board.remaining("neutral")[0], exact=True).click()
    status(page, "Sudden death")
    assert stored(page).game.sudden_death_picks == []
    page.get_by_role("button", name=game.board.remaining("red")[0], exact=True).click()
    expect(page.locator(".cn-log")).to_contain_text("Sudden death by you")
