import gzip
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from codenames import Board, load_generator
from codenames.datafiles import fetch as module
from codenames.datafiles.fetch import Download, downloads, fetch, fetched
from codenames.errors import InvalidInputError, UnavailableError

FILES = {
    "lists/one": bytes(range(256)) * 1000,
    "lists/two": b"second\n",
    "glove-tiny": gzip.compress(b"3 2\nseal 1 0\nwalrus 0.9 0.1\nham 0 1\n"),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body, fault = FILES[self.path[1:]], self.server.fault
        if fault == "missing":
            self.send_error(404)
            return
        self.send_response(200)
        if fault != "cut without a length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[::-1] if fault == "changed" else body[: 70_000 if fault else None])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A loopback server, and a catalogue that names nothing else."""
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.asked, running.fault = [], None
        catalogue = {
            name: {
                "url": f"http://127.0.0.1:{running.server_port}/{name}",
                "bytes": len(body),
                "hash": f"sha256:{hashlib.sha256(body).hexdigest()}",
            }
            for name, body in FILES.items()
        }
        (tmp_path / "downloads.json").write_text(json.dumps(catalogue))
        monkeypatch.setattr(module, "data_path", tmp_path.joinpath)
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.shutdown()


def test_a_group_is_fetched_once_with_progress(server):
    assert fetched("lists") is None
    assert server.asked == []
    steps = []
    paths = fetch("lists", lambda *step: steps.append(step))
    assert [path.read_bytes() for path in paths] == [FILES["lists/one"], FILES["lists/two"]]
    assert steps == sorted(steps)
    assert 0 < steps[0][0] < 256_000
    assert steps[-1] == (256_007, 256_007)
    assert fetch("lists") == fetched("lists") == paths
    assert server.asked == ["/lists/one", "/lists/two"]


def test_part_of_a_group_is_not_the_group(server):
    assert fetch("lists/two") == fetched("lists/two")
    assert fetched("lists") is None


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "broke off|checksum"),
        ("cut without a length", "checksum"),
        ("changed", "checksum"),
        ("missing", "answered 404"),
    ],
)
def test_a_broken_transfer_leaves_nothing_and_can_be_retried(server, tmp_path, fault, cause):
    server.fault = fault
    with pytest.raises(UnavailableError, match=cause):
        fetch("lists/one")
    assert [path for path in (tmp_path / "cache").rglob("*") if path.is_file()] == []
    server.fault = None
    assert fetch("lists/one")[0].read_bytes() == FILES["lists/one"]


def test_an_interruption_leaves_nothing(server, tmp_path):
    def interrupt(done, total):
        assert fetched("lists/one") is None
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch("lists/one", interrupt)
    assert [path for path in (tmp_path / "cache").rglob("*") if path.is_file()] == []


def test_a_damaged_file_is_fetched_again(server):
    (path,) = fetch("lists/two")
    path.write_bytes(b"damage\n")
    assert fetch("lists/two")[0].read_bytes() == b"second\n"


def test_fetched_glove_becomes_the_default_and_nothing_else_downloads_it(server):
    board = Board.from_key({"seal": "blue", "ham": "red"})
    assert "codenames fetch glove" in load_generator("centroid").suggest(board)[0].notes[0]
    with pytest.raises(UnavailableError, match="Run: codenames fetch glove-tiny"):
        load_generator("centroid", vectors="glove-tiny")
    assert server.asked == []
    fetch("glove-tiny")
    best = load_generator("centroid").suggest(board)[0]
    assert (best.word, best.notes) == ("walrus", ())
    assert "vectors:glove-tiny" in load_generator("centroid").signature


def test_the_command_lists_fetches_and_refuses(server, cli):
    assert [row["path"] for row in cli("fetch", "--json").json["downloads"]] == [None] * 3
    refused = cli("fetch", "lists", "list")
    assert (refused.code, server.asked) == (2, [])
    assert "Use lists, glove-tiny" in refused.err
    assert cli("fetch", "lists", "--json").json["files"] == list(map(str, fetched("lists")))
    assert cli("fetch").out.count("yes") == 2
    server.fault = "missing"
    assert cli("fetch", "glove-tiny").code == 2


@pytest.mark.parametrize("name", ["", "word", "../wordle"])
def test_only_whole_names_and_groups_are_known(name):
    with pytest.raises(InvalidInputError, match="no download called"):
        fetched(name)


def test_the_catalogue_is_the_pinned_one(reference):
    pinned = json.loads((reference / "downloads.json").read_text())
    assert downloads() == [Download(name, **entry) for name, entry in pinned.items()]
