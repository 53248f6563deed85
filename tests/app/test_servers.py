"""`codenames app` and `codenames serve` as commands."""

import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from codenames.errors import UnavailableError
from codenames_app.cli import servers
from local_servers import ROOT, running

SAFE = {
    "server.address": "127.0.0.1",
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
}
# Prints Streamlit's settings at the moment that it would start to listen.
SETTINGS = f"""
import json, runpy, sys
from streamlit import config
from streamlit.web import bootstrap
bootstrap.run = lambda *_, **__: print(
    json.dumps({{name: config.get_option(name) for name in {list(SAFE)}}}), file=sys.__stdout__
)
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


@pytest.mark.parametrize(
    "command", [["streamlit", "run", ROOT / "app.py"], ["codenames_app.cli", "app"]], ids=str
)
def test_streamlits_defaults_are_off_from_any_folder(command, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    printed = subprocess.check_output([sys.executable, "-c", SETTINGS, *command], cwd=tmp_path)
    assert json.loads(printed.splitlines()[-1]) == SAFE


def test_the_app_command_serves_the_pages(browser):
    command = ["codenames_app.cli", "app", "--no-browser", "--port"]
    with running(command, "/_stcore/health") as url, browser.new_page() as page:
        page.goto(url, timeout=120_000)
        expect(page.locator(".cn-card")).to_have_count(25, timeout=120_000)


@pytest.fixture
def started(monkeypatch):
    """The arguments that Streamlit would be started with."""
    calls = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: calls.extend(arguments))
    return calls


def test_lan_prints_the_address_and_a_qr_code(cli, started, monkeypatch):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in [("::1", 0, 0), "192.168.1.7"]])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.setattr(servers, "_free_port", lambda address, ports: 8501)
    result = cli("app", "--lan")
    assert "http://192.168.1.7:8501" in result.out
    assert result.out.count("▄") > 30
    assert "no password" in result.err
    assert "--server.address=192.168.1.7" in started
    assert cli("app", "--lan", "--json").json == {"url": "http://192.168.1.7:8501"}


def test_the_home_network_is_preferred_to_a_containers():
    assert servers.lan_address(["127.0.0.1", "172.17.0.1", "192.168.1.7"]) == "192.168.1.7"
    with pytest.raises(UnavailableError, match="--host"):
        servers.lan_address(["127.0.0.1", "203.0.113.9"])


@pytest.mark.parametrize("command", ["app", "serve"])
def test_a_port_in_use_is_named(cli, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli(command, "--port", port)
    assert (result.code, result.out) == (2, "")
    assert f"'127.0.0.1', port {port}: Address already in use" in result.err
