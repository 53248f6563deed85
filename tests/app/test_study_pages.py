"""The study pages in a real browser. Every clue and answer is synthetic, and marked so."""

import re
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect

from evaluation.study import DATABASE_VARIABLE, passphrase
from evaluation.study.answers import answered_trials, signatures
from evaluation.study.design import CONTROL, HUMAN
from evaluation.study.material import Kind
from evaluation.study.store import Store
from evaluation.study.studies import find_study
from local_servers import running_app
from tests.evaluation.study.made_up import WORDS, new_study, open_study

PHONE = {"width": 390, "height": 844}
WAIT = 120_000
SOURCES = re.compile(rb"(?i)human|centroid|association|codebook|dictionary|\bcontrol\b|synthetic")


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return str(tmp_path_factory.mktemp("study") / "studies.sqlite")


@pytest.fixture(scope="module")
def url(database):
    with running_app({DATABASE_VARIABLE: database}) as address:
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

        def go(address):
            page = context.new_page()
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
    write_clues(visit(link(researcher, "write")))
    press(researcher, "Refresh")
    press(researcher, "Open judging")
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
        assert judge.evaluate("document.querySelector('.stMain').scrollWidth") <= PHONE["width"]
        # Streamlit's own classes have the word "control" in them.
        pages.append(judge.url + judge.inner_html("#root").replace("-control", ""))
        received = list(judge.frames_received)
        judge.get_by_role("button", name="Next", exact=True).click()
    expect(judge.get_by_test_id("stMetric")).to_contain_text(re.compile(r"\d of \d"))
    expect(judge.get_by_text(study.design.completion_code)).to_be_visible()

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
    expect(researcher.get_by_text("association: too few data")).to_be_visible()
    expect(researcher.get_by_text("Counted: 1. Excluded: none.")).to_be_visible()
    settle(researcher)
    with researcher.expect_download() as download:
        press(researcher, "Download the report")
    assert "<svg" in Path(download.value.path()).read_text("utf-8")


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


@pytest.mark.parametrize(
    ("headers", "address", "local"),
    [
        ({"Host": "localhost:8501"}, None, True),
        ({"Host": "[::1]:8501"}, "::1", True),
        ({"Host": "192.168.1.5:8501"}, "192.168.1.9", False),
        ({"Host": "localhost:8501"}, "192.168.1.9", False),
        ({"Host": "study.example.org"}, None, False),
        ({"Host": "127.0.0.1:8501", "X-Forwarded-For": "203.0.113.7"}, None, False),
    ],
)
def test_without_a_passphrase_only_this_computer_reaches_a_study(
    store, monkeypatch, headers, address, local
):
    from codenames_app.pages.study import lock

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
