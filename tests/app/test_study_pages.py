"""The study pages in a real browser. Every clue and answer is synthetic, and marked so."""

import re
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
import streamlit as st
from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from codenames.deal import default_deck
from evaluation.study import DATABASE_VARIABLE, judges, passphrase
from evaluation.study.answers import answered_trials, signatures
from evaluation.study.design import CONTROL, HUMAN
from evaluation.study.material import Kind
from evaluation.study.participants import delete_participant, join, new_token
from evaluation.study.sheets import judge_with
from evaluation.study.store import Store
from evaluation.study.studies import State, find_study, list_studies
from local_servers import ROOT, running_app
from tests.app.proxy import proxy_to
from tests.evaluation.study.made_up import (
    WORDS,
    attentive,
    filled_in,
    judge_all,
    new_judge,
    new_study,
    open_study,
    write_all,
)

PHONE = {"width": 390, "height": 844}
WAIT = 120_000
SOURCES = re.compile(rb"(?i)human|centroid|association|codebook|dictionary|\bcontrol\b|synthetic")


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return str(tmp_path_factory.mktemp("study") / "studies.sqlite")


@pytest.fixture(scope="module")
def url(database):
    # The first two let a proxy work that drops Host. Community Cloud forces the last.
    settings = {
        "STREAMLIT_SERVER_ENABLE_CORS": "false",
        "STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION": "false",
        "STREAMLIT_CLIENT_SHOW_ERROR_DETAILS": "false",
    }
    with running_app({DATABASE_VARIABLE: database, **settings}) as address:
        yield address


@pytest.fixture
def store(database):
    opened = Store(database)
    yield opened
    passphrase.remove_passphrase(opened)
    opened.engine.dispose()


@pytest.fixture
def visit(browser):
    """Open an address on a phone. `page.frames_received` gathers all that the server sends."""
    expect.set_options(timeout=WAIT)
    with ExitStack() as stack:
        context = stack.enter_context(browser.new_context(viewport=PHONE))
        context.set_default_timeout(WAIT)

        def go(address, theme="light"):
            page = context.new_page()
            page.emulate_media(color_scheme=theme)
            frames = page.frames_received = []
            page.on(
                "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
            )
            page.goto(address)
            return page

        yield go


def settle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator('[data-stale="true"]')).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name):
    page.get_by_test_id("stButtonGroup").get_by_text(name, exact=True).click()


def fill(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")
    settle(page)


def select(page, label, name):
    """A list closes again if the page scrolls under it, as it does while a section unfolds."""
    box = page.get_by_role("combobox", name=label)
    for _ in range(10):
        box.click()
        with suppress(BrowserTimeout):
            page.get_by_role("option", name=name).click(timeout=5_000)
            break
    expect(box).to_have_value(name)


def create(page, name, format):
    fill(page, "Name", name)
    page.get_by_test_id("stRadio").get_by_text(format, exact=True).click()
    settle(page)
    page.get_by_text("More settings").click()
    if format == "Whole game":
        select(page, "Guesser for both teams", "wordnet")
    fill(page, "Cards on a board", "9")
    fill(page, "Boards for each writer", "3" if format != "Whole game" else "1")
    fill(page, "Attention checks", "1" if format != "Whole game" else "0")
    fill(page, "Exclude judges whose median time is under (seconds)", "0")
    fill(page, "Seed", "5")
    page.get_by_text("mark its data as synthetic").click()
    settle(page)
    press(page, "Create the study")
    expect(page.get_by_text("from people yet")).to_be_visible()


def link(page, kind):
    return page.locator("code", has_text=f"?{kind}=").inner_text()


def write_clues(page):
    page.get_by_label("A name or nickname").fill("Script")
    press(page, "I agree to take part")
    box, thanks = page.get_by_label("Your clue"), page.get_by_text("Your clues are saved")
    for count, word in enumerate(WORDS):
        expect(box.or_(thanks)).to_be_visible()
        settle(page)
        if thanks.count():
            return
        card = page.locator("button.cn-card.blue:not(.covered)").first
        card.click()
        expect(page.get_by_text("Give this clue for 1")).to_be_visible()
        if count == 0:
            box.fill(card.locator(".cn-word").inner_text())
            press(page, "Give this clue for 1")
            expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
        box.fill(word)
        press(page, "Give this clue for 1")
        expect(page.get_by_text("Give this clue for 1")).to_have_count(0)


def begin(page):
    press(page, "I agree to take part")
    press(page, "Start with a practice trial")


def await_trial(page, position):
    expect(page.get_by_text(f"Trial {position} of" if position else "Practice:")).to_be_visible()
    settle(page)


def fill_in(page, format):
    """Do what an attention check asks. Otherwise take the first option, or the first cards."""
    if format == "Whole game":
        last = int(re.search(r"Turn 1 of (\d+)", page.inner_text("body"))[1])
        for turn in range(2, last + 1):
            expect(page.get_by_text("How sure are you?")).to_have_count(0)
            press(page, "Next turn")
            expect(page.get_by_text(f"Turn {turn} of")).to_be_visible()
        settle(page)
    asked = re.search(r"ignore the clues and choose “?([\w ]+)", page.inner_text("body"))
    if format == "Guessing":
        count = int(re.search(r"Picked: 0 of (\d)", page.inner_text("body"))[1])
        cards = page.locator("button.cn-card")
        cards = cards.filter(has_text=re.compile(f"^{asked[1]}$", re.I)) if asked else cards
        for place in range(count):
            cards.nth(place).click()
        expect(page.get_by_text(f"Picked: {count} of")).to_be_visible()
        return
    first = {"Paired": "Clue A", "Single": "A person", "Whole game": "Blue"}[format]
    choose(page, asked[1] if asked else first)
    choose(page, "Unsure")
    page.get_by_label("Why?").fill("scripted")


@pytest.mark.parametrize(
    ("format", "trials"), [("Paired", 5), ("Single", 5), ("Whole game", 2), ("Guessing", 5)]
)
def test_from_creating_a_study_to_its_report(url, store, visit, format, trials):
    researcher = visit(f"{url}/study")
    create(researcher, format, format)
    write_clues(writer := visit(link(researcher, "write")))
    assert find_study(store, format).design.completion_code not in writer.content()
    if format == "Whole game":
        [entry] = find_study(store, format).entries()
        result = "won" if entry.game.winner is entry.team else "lost"
        expect(writer.get_by_text(f"You {result} your last game")).to_be_visible()
    press(researcher, "Refresh")
    expect(researcher.get_by_text("None of the writers can judge")).to_be_visible()
    press(researcher, "Open judging anyway")
    judge = visit(link(researcher, "judge"))
    begin(judge)
    study, pages = find_study(store, format), []
    for position in range(trials):
        await_trial(judge, position)
        # Each answer was committed before the next trial showed.
        assert len(answered_trials(study)) == position
        if position == trials // 2:
            board = judge.locator(".cn-board").inner_text()
            judge.reload()
            await_trial(judge, position)
            expect(judge.locator(".cn-board")).to_have_text(board, use_inner_text=True)
        fill_in(judge, format)
        assert not re.search(r"\*\*|\\[?.,]|-background", judge.locator("body").aria_snapshot())
        assert judge.evaluate("document.querySelector('.stMain').scrollWidth") <= PHONE["width"]
        # Streamlit's own classes have the word "control" in them.
        pages.append(judge.url + judge.inner_html("#root").replace("-control", ""))
        received = list(judge.frames_received)
        judge.get_by_role("button", name="Next", exact=True).click()
    expect(judge.get_by_test_id("stMetric")).to_contain_text(re.compile(r"\d of \d"))
    expect(judge.get_by_text(study.design.completion_code)).to_be_visible()
    press(writer, "Check again")
    expect(writer.get_by_text("there is none for you to judge")).to_be_visible()
    expect(writer.get_by_text(study.design.completion_code)).to_be_visible()

    # A card or a clue may happen to be one of the words that would tell.
    shown = {word for item in study.items().values() for word in item.position.words}
    shown |= {clue.word for item in study.items().values() for clue in item.clues}
    shown |= {turn.clue.word for item in study.items().values() for turn in item.turns}
    sent = b"\n".join([*received, *map(str.encode, pages)])
    assert any(word.upper().encode() in b"".join(received) for word in WORDS)
    told = {found.lower() for found in SOURCES.findall(sent)}
    assert not [word for word in told if word.decode() not in " ".join(shown)]
    assert not any(text.encode() in sent for text in [*signatures(study), *WORDS])
    if format == "Guessing":
        assert not re.search(rb"cn-card (blue|red|bystander|assassin)", sent)

    choose(researcher, "Report")
    expect(researcher.get_by_text("Synthetic test data")).to_be_visible()
    expect(researcher.get_by_text("association:style=human: too few data")).to_be_visible()
    expect(researcher.get_by_text("Counted: 1. Excluded: none.")).to_be_visible()
    assert "<svg" in download(researcher, "Download the report")


def test_trials_of_every_source_have_the_very_same_markup(url, store, visit):
    study = open_study(store, clues=6, format="single", checks=0)
    page = visit(study.links(url)["judges_link"])
    begin(page)
    markup = []
    for position in range(7):
        await_trial(page, position)
        markup.append(
            page.get_by_test_id("stMain")
            .evaluate(
                """main => [...main.querySelectorAll("*")]
                    .filter(e => !e.closest(".cn-board, [data-testid=stProgress]"))
                    .map(e => [e.tagName, e.getAttribute("class"), e.getAttributeNames()
                        .filter(name => !/hover|focus/.test(name))].join())
                    .join("\\n")"""
            )
            .replace(f"trial-{position}", "trial")
        )
        fill_in(page, "Single")
        press(page, "Next")
    expect(page.get_by_test_id("stMetric")).to_be_visible()
    sources = {t.item.sources[0] for t in answered_trials(study) if t.item.kind is Kind.TRIAL}
    assert sources == {HUMAN, "centroid", CONTROL}
    assert len(set(markup[1:])) == 1


def test_a_double_click_and_a_second_tab_count_once_and_data_can_be_deleted(url, store, visit):
    study = open_study(store, clues=4, checks=0, consent="![x](/probe) **plain**")
    invitation = f"{study.links(url)['judges_link']}&PROLIFIC_PID=abc123"
    first = visit(invitation)
    expect(first.get_by_text("![x](/probe) **plain**")).to_be_visible()
    begin(first)
    await_trial(first, 0)
    assert "abc123" not in first.url
    second = visit(invitation)
    await_trial(second, 0)
    assert second.url == first.url
    fill_in(first, "Paired")
    first.get_by_role("button", name="Next", exact=True).dblclick()
    await_trial(first, 1)
    choose(second, "Clue B")
    choose(second, "Certain")
    press(second, "Next")
    await_trial(second, 1)
    assert [(t.position, t.answer.choice) for t in answered_trials(study)] == [(0, 0)]
    second.get_by_text("Leave the study").click()
    press(second, "Delete my data for good")
    expect(second.get_by_text("There is no data under this link")).to_be_visible()
    assert answered_trials(study) == []


def test_a_passphrase_leaves_judges_only_their_trials(url, store, visit):
    study = open_study(store, clues=2, name="secret name")
    passphrase.set_passphrase(store, "four quite random words")
    judge = visit(study.links(url)["judges_link"])
    expect(judge.get_by_text("I agree to take part")).to_be_visible()
    expect(judge.get_by_role("link", name="Play")).to_have_count(0)
    judge.goto(f"{url}/?judge={study.writer_code}")
    expect(judge.get_by_text("This link leads to no study")).to_be_visible()
    for path in ("", "play", "study?name=secret+name"):
        judge.goto(f"{url}/{path}")
        expect(judge.get_by_text("A study is running here")).to_be_visible()
    box = judge.get_by_label("Researcher's passphrase", exact=True)
    box.fill("four other random words")
    press(judge, "Sign in")
    expect(judge.get_by_text("That is not the passphrase")).to_be_visible()
    assert not re.search(rb"centroid|Assistant|Blind judging", b"".join(judge.frames_received))
    box.fill("four quite random words")
    press(judge, "Sign in")
    expect(judge.get_by_text("The judges' link")).to_be_visible()
    settle(judge)
    judge.reload()
    expect(judge.get_by_text("The judges' link")).to_be_visible()
    judge.goto(f"{url}/wordle")
    expect(judge.get_by_role("heading", name="Wordle")).to_be_visible()
    judge.goto(f"{url}/")
    expect(judge.locator(".cn-board").first).to_be_visible()
    passphrase.set_passphrase(store, "four newer random words")
    judge.reload()
    expect(judge.get_by_text("A study is running here")).to_be_visible()
    settle(judge)
    expect(judge.locator(".cn-board")).to_have_count(0)


def test_a_new_passphrase_is_typed_twice(url, store, visit):
    page = visit(f"{url}/study")
    page.get_by_text("Let other devices in").click()
    for again, message in (
        ("four random wrods", "The two differ"),
        ("four random words", "is set"),
    ):
        assert passphrase.stored_hash(store) is None
        settle(page)
        page.get_by_label("New passphrase", exact=True).fill("four random words")
        page.get_by_label("The same again", exact=True).fill(again)
        press(page, "Set the passphrase")
        expect(page.get_by_test_id("stMain")).to_contain_text(message)
    settle(page)
    page.reload()
    expect(page.get_by_role("heading", name="Blind judging")).to_be_visible()


def test_behind_a_proxy_that_drops_host_a_visitor_is_a_stranger(url, store, visit):
    new_study(store, name="behind a proxy")
    with proxy_to(url) as port:
        # Chromium itself takes any name under localhost for this computer.
        page = visit(f"http://study.localhost:{port}/study")
        expect(page.get_by_text("Studies need a passphrase")).to_be_visible()
        assert b"behind a proxy" not in b"".join(page.frames_received)
        page.close()


def test_a_fault_of_the_program_shows_no_traceback(url, store, visit):
    study = open_study(store, clues=2)
    judge = new_judge(study, prolific_id="broken")
    judge_all(judge)
    # The program never stores a time as text, and so does not expect one.
    with store.writing() as db:
        db.exec_driver_sql(
            f"UPDATE study_trials SET shown_at = 'x' WHERE participant_id = {judge.id}"
        )
    page = visit(f"{url}/?me={new_token(study, 'broken')}")
    expect(page.get_by_test_id("stException")).to_be_visible()
    assert not re.search(rb"answers\.py|TypeError", b"".join(page.frames_received))
    delete_participant(study, "broken")


def test_a_database_that_is_down_shows_nobody_its_address(visit):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        port = ours.getsockname()[1]
        with running_app({DATABASE_VARIABLE: f"postgres://me:hun@ter2@127.0.0.1:{port}/x"}) as url:
            for path in ("", "?judge=1"):
                page = visit(f"{url}/{path}")
                expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
                assert not re.search(f"{port}|ter2".encode(), b"".join(page.frames_received))


def test_the_consent_page_says_when_the_host_reports_usage(store, database, monkeypatch):
    monkeypatch.setenv(DATABASE_VARIABLE, database)
    passphrase.set_passphrase(store, "four quite random words")
    page = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    page.query_params["judge"] = open_study(store, clues=2).judge_code
    # No browser runs this, since one would send the statistics.
    for reporting in (False, True):
        monkeypatch.setattr(st, "get_option", {"browser.gatherUsageStats": reporting}.get)
        assert any("usage statistics" in text.value for text in page.run().text) is reporting


@pytest.mark.parametrize(
    ("headers", "address", "local"),
    [
        ({"Host": "localhost:8501"}, None, True),
        ({"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, "::1", True),
        ({"Host": "192.168.1.5:8501"}, "192.168.1.9", False),
        ({"Host": "localhost:8501"}, "192.168.1.9", False),
        ({"Host": "study.example.org"}, None, False),
        ({"Host": "127.0.0.1:8501", "X-Forwarded-For": "203.0.113.7"}, None, False),
        ({"Host": "127.0.0.1:8501", "X-Forwarded-Proto": "https"}, None, False),
        ({"Host": "127.0.0.1:8501", "Origin": "https://study.example.org"}, None, False),
        ({"Host": "127.0.0.1:8501", "Origin": ""}, None, False),
        ({"Host": "127.0.0.1:8501", "Origin": "http://localhost:8501"}, None, False),
        ({"Host": "127.0.0.1:8501", "Origin": "http://127.0.0.1"}, None, False),
        ({"Host": "127.0.0.1:8501", "Origin": "http://["}, None, False),
    ],
)
def test_without_a_passphrase_only_this_computer_reaches_a_study(
    store, monkeypatch, headers, address, local
):
    from codenames_app.pages.study import lock

    headers = {"Origin": f"http://{headers['Host']}", **headers}
    monkeypatch.setattr(lock.st, "context", SimpleNamespace(headers=headers, ip_address=address))
    assert lock.is_exposed(store) is not local


def test_with_no_clues_generators_can_meet_at_once_and_a_file_can_be_imported(url, store, visit):
    new_study(store, name="empty")
    page = visit(f"{url}/study?name=empty")
    press(page, "Set generators against each other")
    expect(page.get_by_text("The judges' link")).to_be_visible()
    page.goto(f"{url}/study?name=empty")
    clues = b"clue;targets;own;assassin;synthetic\nzqa;seal;seal, pie;ghost;1"
    upload = {"name": "clues.csv", "mimeType": "text/csv", "buffer": clues}
    page.locator("input[type=file]").set_input_files(upload)
    press(page, "Import the files")
    expect(page.get_by_text("Added 1 by human.")).to_be_visible()


def test_a_study_in_another_language_is_written_in_it(url, store, visit):
    host = visit(f"{url}/study")
    select(host, "Language of the cards", "German")
    create(host, "in German", "Paired")
    writer = visit(link(host, "write"))
    writer.get_by_label("A name or nickname").fill("Ann")
    press(writer, "I agree to take part")
    expect(writer.get_by_text("The cards and the clues are in German")).to_be_visible()
    expect(writer.locator(".cn-word")).to_have_count(9)
    shown = {word.upper() for word in writer.locator(".cn-word").all_inner_texts()}
    assert shown <= {word.upper() for word in default_deck("de")}
    expect(host.get_by_role("button", name="Fetch Prescott")).to_have_count(0)


def download(page, name, place=0):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).nth(place).click()
    return Path(started.value.path()).read_text("utf-8")


def test_downloads_are_read_at_the_click_and_every_tab_counts_alike(url, store, visit):
    study = open_study(store, clues=3, name="downloads")
    first, second, quitter = (new_judge(study) for _ in range(3))
    judge_all(first)
    judges.record(quitter, trial := judges.current_trial(quitter), attentive(trial.screen))
    model = judge_with(study, "reader", filled_in).sheet
    page = visit(f"{url}/study?name=downloads")
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["2", "1", "1", "3"])
    expect(page.get_by_text("1 sheet by the model reader")).to_be_visible()
    choose(page, "Report")
    expect(page.get_by_text("Counted: 1. Excluded: did not finish: 1.")).to_be_visible()
    expect(page.get_by_role("heading", name="Judged by the model reader")).to_be_visible()
    settle(page)
    judge_all(second)
    assert "Counted: 2." in download(page, "Download the report")
    choose(page, "Data")
    page.get_by_label("Their id, Prolific id or writer's name").fill(first.pseudonym)
    press(page, "Delete for good")
    expect(page.get_by_text("Deleted, with 6 answers")).to_be_visible()
    judge_all(late := new_judge(study))

    def judges_in(text):
        return set(re.findall(r"\bj[0-9a-f]{10}", text))

    people = {one.pseudonym for one in (second, quitter, late)}
    assert judges_in(download(page, "CSV")) == judges_in(download(page, "JSON lines")) == people
    assert judges_in(download(page, "CSV", 2)) == {model}


def test_a_writer_who_is_cut_short_is_told_and_a_name_opens_no_second_run(url, store, visit):
    study = new_study(store, name="late", per_writer=1)
    write_all(study, "Ann")
    host = visit(f"{url}/study?name=late")
    expect(host.get_by_text("Clues so far")).to_be_visible()
    writer = visit(link(host, "write"))
    writer.get_by_label("A name or nickname").fill("Bo")
    press(writer, "I agree to take part")
    writer.locator("button.cn-card.blue").first.click()
    writer.get_by_label("Your clue").fill(WORDS[1])
    expect(writer.get_by_text("Give this clue for 1")).to_be_visible()
    press(host, "Open judging anyway")
    expect(host.get_by_text("The judges' link")).to_be_visible()
    press(writer, "Give this clue for 1")
    expect(writer.get_by_text("your last board is not in the study")).to_be_visible()

    other = visit(link(host, "judge"))
    other.get_by_label("If you wrote clues for this study, your name").fill("bo")
    press(other, "I agree to take part")
    expect(other.get_by_text("Someone already takes part as")).to_be_visible()
    choose(host, "Data")
    host.get_by_label("Their id, Prolific id or writer's name").fill("bo")
    press(host, "Show their own link")
    expect(visit(link(host, "me")).get_by_text("Finished and saved: 0")).to_be_visible()


def test_a_press_on_an_old_page_does_not_open_over_a_new_writer(url, store, visit):
    study = new_study(store, name="stale", per_writer=1)
    for name in ("Cy", "Di"):
        write_all(study, name)
    host = visit(f"{url}/study?name=stale")
    expect(host.get_by_role("button", name="Open judging", exact=True)).to_be_visible()
    settle(host)
    join(study, "Ed", writer=True, name="Ed")
    press(host, "Open judging")
    expect(host.get_by_text("1 writer still writing")).to_be_visible()
    settle(host)
    assert find_study(store, "stale").state is State.COLLECTING


def test_the_page_names_no_file_or_module(url, store, visit, tmp_path):
    for player, refusal in [
        (f"centroid:vectors={tmp_path}/ours.txt", "has no option 'vectors' here"),
        ("tests.evaluation.study.test_judges:Spy", "There is no generator"),
    ]:
        page = visit(f"{url}/study")
        fill(page, "Name", "a file")
        page.get_by_role("combobox", name="Generators").fill(player)
        page.get_by_role("option", name=player).click()
        page.keyboard.press("Escape")
        # An open list hides the rest of the page from roles, so this waits for it to close.
        expect(page.get_by_role("button", name=f"Remove {player}")).to_be_visible()
        settle(page)
        press(page, "Create the study")
        expect(page.get_by_text(refusal)).to_be_visible()
    assert "a file" not in [study.design.name for study in list_studies(store)]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_all_text_has_enough_contrast(url, store, visit, theme):
    def faint(page):
        settle(page)
        page.mouse.move(0, 0)
        page.evaluate("Promise.allSettled(document.getAnimations().map(one => one.finished))")
        return page.evaluate(Path(__file__).with_name("faint_text.js").read_text("utf-8"))

    study = open_study(store, clues=3, name=f"in the {theme}")
    page = visit(study.links(url)["judges_link"], theme)
    begin(page)
    await_trial(page, 0)
    fill_in(page, "Paired")
    assert faint(page) == []
    for path, text in (("", "Create the study"), (f"?name={study.design.name}", "Close judging")):
        page.goto(f"{url}/study{path}")
        expect(page.get_by_role("button", name=text)).to_be_visible()
        assert faint(page) == []
