"""Every address that a release handed out leads where it did."""

import base64
import json
import re
import zlib
from urllib.parse import parse_qs, urlsplit

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from codenames.tables.links import pack_table
from codenames.tables.sharing import TABLES
from tests.released.doors import ROOT, frozen, run, users_folder

LINKS = frozen("links.json")
_STATES = {"blue", "red", "agent", "bystander", "assassin", "covered", "marked"}


@pytest.fixture(autouse=True)
def _users_folder():
    with users_folder():
        yield


@pytest.fixture
def unlocked():
    run("study passphrase --remove")


def visit(link):
    address = urlsplit(link)
    page = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    page.query_params = parse_qs(address.query)
    # `switch_page` takes only files. This is what a browser sends for a path.
    page._page_hash = calc_hash(address.path[1:]) if address.path != "/" else ""
    page.run()
    assert [problem.value for problem in (*page.exception, *page.error, *page.toast)] == []
    return page


def shown(page):
    """Everything that is sent to the browser, as one text."""
    protos = (getattr(element, "proto", "") for element in page.main)
    return "\n".join(map(str, protos)).replace("\\", "")


def cards(page):
    """The board as a screen reader gets it, without the model's figures."""
    labels = [label.split(", ") for label in re.findall(r'aria-label="([^"]*)"', shown(page))]
    return [" ".join([word, *(s for s in rest if s in _STATES)]) for word, *rest in labels]


def press(page, label):
    return next(button for button in page.button if button.label == label).click().run()


def unpacked(text):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(f"{text}==")))


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("/", "New board"),
        ("/assistant", "New board"),
        ("/guesser", "Use these words"),
        ("/play", "Play with the machine"),
        ("/study", "Blind judging"),
        ("/wordle?seed=7", "Wordle"),
        ("/hangman?seed=7", "Hangman"),
        ("/guess-who?seed=7", "Guess Who"),
        ("/minesweeper", "Minesweeper"),
    ],
)
def test_a_page_keeps_its_path(unlocked, link, text):
    assert text in shown(visit(link))


@pytest.mark.parametrize(("name", "board"), frozen("link-boards.json").items())
def test_a_link_shows_its_board(unlocked, name, board):
    page = visit(LINKS[name])
    assert cards(page)[: len(board)] == board
    if sent := parse_qs(urlsplit(LINKS[name]).query).get("table"):
        # The table moves whole into the store, and the address keeps only its token.
        assert "table" not in page.query_params
        kept = TABLES.open(page.query_params["spymaster"]).state.state
        old, new = unpacked(sent[0]), unpacked(pack_table(kept))
        assert new["version"] > old["version"] or old.items() <= new.items()


@pytest.mark.parametrize("name", ["wishes", "deck"])
def test_the_address_keeps_the_users_choices(unlocked, name):
    """A page drops from the address any choice that it could not use."""
    kept = visit(LINKS[name]).query_params
    for key, values in parse_qs(urlsplit(LINKS[name]).query).items():
        assert key == "table" or kept[key] in (values, *values[:1])
    if name == "deck":
        assert "your deck of 25 words" in shown(visit(f"/play{LINKS[name][1:]}"))


def test_a_seed_and_a_level_fix_the_game(unlocked):
    link = "/minesweeper?level=intermediate&seed=7"
    pages = [press(visit(link), "Make the best move") for _ in range(2)]
    first, second = (re.findall(r'aria-label="(row [^"]*)"', shown(page)) for page in pages)
    assert first == second
    assert len(first) == 16 * 16


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("judge", "Judge Codenames clues"),
        ("write", "Write Codenames clues"),
        ("me", "C0DE"),
        ("prolific", "C0DE"),
    ],
)
def test_a_participants_link_resumes(name, text):
    """Those who had finished are shown the completion code."""
    assert text in shown(visit(LINKS[name]))


def test_the_passphrase_opens_the_named_study():
    page = visit("/study?name=single")
    page.text_input[0].set_value("a sample passphrase")
    assert press(page, "Sign in").selectbox[0].value == "single"
