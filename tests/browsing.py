"""Driving the Codenames pages in a real browser."""

import re
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect as _expect

PHONE, DESKTOP = {"width": 390, "height": 664}, {"width": 1280, "height": 800}
NARROW = {"width": 320, "height": 568}
PATIENCE = 90_000


class expect:
    """Playwright's assertions, patient enough for a busy machine."""

    def __init__(self, target):
        self._assertions = _expect(target)

    def __getattr__(self, name):
        return partial(getattr(self._assertions, name), timeout=PATIENCE)


@contextmanager
def visitor(browser, url):
    """Open a link in a new tab. No page may show a crash, or ask anything of another host."""
    requests = []
    context = browser.new_context()
    context.set_default_timeout(PATIENCE)
    context.on("request", lambda request: requests.append(request.url))

    def open_page(link="/", size=PHONE, prepare=None):
        page = context.new_page()
        page.set_viewport_size(size)
        if prepare:
            prepare(page)
        page.goto(link if "://" in link else url + link)
        return page

    yield open_page
    crashes = sum(page.get_by_test_id("stException").count() for page in context.pages)
    context.close()
    assert not crashes
    assert [
        r for r in requests if not r.startswith((url, "data:", "blob:")) or r.endswith("/y")
    ] == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def card(page, word):
    return page.locator(".cn-card").filter(has=page.get_by_text(word, exact=True)).first


def shows(page, selector, count):
    expect(page.locator(selector)).to_have_count(count)


def status(page, text):
    expect(page.locator(".cn-status")).to_contain_text(text)


def say(page, clue, action):
    page.get_by_label("Clue", exact=True).fill(clue)
    page.get_by_role("button", name=action, exact=True).click()


def choose_language(page, name):
    field = page.get_by_role("combobox", name="Language")
    # A scroll would close the list.
    field.scroll_into_view_if_needed()
    shows(page, "[data-test-script-state=notRunning]", 1)
    field.click()
    page.get_by_role("option", name=name).click()


def paste(page, text):
    page.locator("textarea").fill(text)
    press(page, "Use these words")


def upload(page, label, name, data):
    field = page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input")
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def assert_nothing_is_cut_off(page):
    cut = page.locator(".stMain :is(button, button p, .cn-chip, .cn-card, input)").evaluate_all(
        """all => all.filter(each => each.getBoundingClientRect().right > innerWidth
            || each.tagName == "P" && each.scrollWidth > each.clientWidth
        ).map(each => each.textContent)"""
    )
    assert cut == []


def assert_suits_a_phone(page):
    """Nothing is cut off or needs a sideways scroll, and nothing tells of the command line."""
    shows(page, "[data-test-script-state=notRunning]", 1)
    assert_nothing_is_cut_off(page)
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")
    assert not re.search(r"--\w|codenames \w", main.inner_text())


def copied_link(page, holds_key):
    """What the Copy button gives, on a screen that has a QR code, its warning and no board."""
    expect(page.get_by_text("shows the key" if holds_key else "shows no key")).to_be_visible()
    expect(page.locator("img[src^='data:image/png']")).to_be_visible()
    shows(page, ".cn-card, .cn-clue", 0)
    # A phone on a home network has no HTTPS, and so none of this.
    page.evaluate("delete Navigator.prototype.clipboard")
    page.evaluate("document.oncopy = () => { window.copied = getSelection().toString() }")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("copied")


def keep_socket(page):
    """Prepare a page so that a test can reach its connection, as `socket`."""
    page.add_init_script(
        """WebSocket = class extends WebSocket {
            constructor(...given) { super(...given); window.socket = this; }
        }"""
    )


@contextmanager
def offline(page):
    """Cut off a page that was prepared with `keep_socket`, and then let it connect again."""
    page.context.set_offline(True)
    # Offline, the closing handshake can wait for ever behind a message that is not yet sent.
    page.evaluate("socket.close(), socket.dispatchEvent(new CloseEvent('close'))")
    shows(page, "[data-test-connection-state=CONNECTED]", 0)
    yield
    page.context.set_offline(False)
    shows(page, "[data-test-connection-state=CONNECTED]", 1)


def shared_link(page, whom):
    """One of the assistant's two links."""
    tab(page, "Share")
    press(page, f"Link for {whom}")
    link = copied_link(page, holds_key=whom != "guessers")
    assert_nothing_is_cut_off(page)
    press(page, "Back to the game")
    return link
