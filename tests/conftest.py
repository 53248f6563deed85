import gc
import json
import os
import shutil
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest
from hypothesis import settings

from codenames_app.cli import main
from local_servers import new_postgres, running_app

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# A test that uses one of these takes seconds, so it is marked `slow`.
_SLOW_FIXTURES = {"browser", "reference", "glove", "nltk_wordnet"}

if not find_spec("numba"):
    # The companions cannot run without it.
    collect_ignore_glob = ["companions/*", "app/test_guessing_*", "app/test_minesweeper_*"]
    collect_ignore_glob += ["app/test_companion_*"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if not _SLOW_FIXTURES.isdisjoint(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # statsmodels collects garbage in every call. This spares it a walk through all the imports.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test reads or writes the user's own data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CODENAMES_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def _own_main():
    """Streamlit's `AppTest` leaves its script as `__main__`, which a spawned process would run."""
    kept = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = kept


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's data."""
    folder = os.environ.get("CODENAMES_REFERENCE_DATA")
    if not folder:
        pytest.skip("set CODENAMES_REFERENCE_DATA to the reference data folder")
    return Path(folder)


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """Where a new, empty database of each kind is."""
    if request.param == "sqlite":
        yield str(tmp_path / "studies.sqlite")
        return
    if not (server := os.environ.get("CODENAMES_TEST_POSTGRES")):
        pytest.skip("set CODENAMES_TEST_POSTGRES to a PostgreSQL server's URL")
    with new_postgres(server) as url:
        yield url


def _unanimated(make):
    """An expander scrolls its contents while it slides open, so a click inside it can miss."""

    def made(**options):
        opened = make(**options)
        opened.add_init_script(
            "const animate = Element.prototype.animate;"
            "Element.prototype.animate = function (frames) { return animate.call(this, frames, 0) }"
        )
        return opened

    return made


@pytest.fixture(scope="session")
def browser():
    """A real Chromium."""
    from playwright.sync_api import sync_playwright

    path = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not path:
        pytest.skip("install Chromium to run the browser tests")
    with sync_playwright() as playwright:
        # Without a graphics card, emulating one costs more than drawing directly.
        flags = ["--disable-quic", "--disable-gpu"]
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        chromium.new_context = _unanimated(chromium.new_context)
        chromium.new_page = _unanimated(chromium.new_page)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def app_url():
    """The app, which forgets a browser as soon as it disconnects and not two minutes later."""
    with running_app({"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "0"}) as address:
        yield address


@pytest.fixture
def visit(browser, app_url):
    """Open a link to that app in a new tab."""
    from tests.browsing import visitor

    with visitor(browser, app_url) as open_page:
        yield open_page


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `codenames` with these arguments, in this process."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(data), encoding="utf-8"))
        code = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code or 0
        return Result(code, *capsys.readouterr())

    return run
