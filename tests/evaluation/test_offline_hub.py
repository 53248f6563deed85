"""The hub guesser, on the real model."""

import shutil
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

from codenames import Board, load_generator, load_guesser
from codenames.board import View
from codenames.errors import InvalidInputError, UnavailableError
from codenames.formats import parse_deck
from evaluation.offline.partners import relation

hub = pytest.importorskip("huggingface_hub")
pytest.importorskip("tokenizers")
# It is not imported here, where its telemetry would be on.
pytestmark = pytest.mark.skipif(not find_spec("onnxruntime"), reason="onnxruntime is not installed")

CARDS = ["ham", "Piano", "NEW YORK", "shark"]
COMMIT = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("tokenizer.json", "onnx/model.onnx")


@pytest.fixture(scope="module")
def guesser():
    return load_guesser("hub")


def downloaded(name):
    return hub.hf_hub_download("Xenova/all-MiniLM-L6-v2", name, revision=COMMIT)


def copy_model(folder):
    (folder / "onnx").mkdir(exist_ok=True)
    for name in FILES:
        shutil.copy(downloaded(name), folder / name)


def test_an_unknown_card_is_placed_by_the_encoder_and_flagged_as_a_guess():
    key = {"guitarzz": "blue", "🦭": "neutral", "zzqx": "red", "tempreture": "assassin"}
    clue = load_generator().suggest(Board.from_key(key), "blue", unknown="guess")[0]
    assert clue.targets == ("guitarzz",)
    assert clue.notes[0].startswith("Unknown to the machine: 🦭, ZZQX.")
    assert clue.notes[1] == "A guess: GUITARZZ is read as reggae, bass, guitar."
    assert clue.notes[2].startswith("A guess: TEMPRETURE is read as temperature, ")
    assert clue.notes[3].endswith("against the assassin: TEMPRETURE.")


def test_a_decks_guesses_can_be_copied_into_it(cli):
    offered = cli("deck", "check", "-", "--guess", stdin="ham\nguitarzz\nzzqx").out
    (card,) = parse_deck(offered.partition("copy them:")[2])
    assert card == "guitarzz = reggae, bass, guitar"


def test_the_default_model_is_pinned(guesser):
    assert f"revision:{COMMIT[:12]}" in str(guesser.signature)


@pytest.mark.parametrize(
    ("clue", "card"), [("music", "Piano"), ("Manhattan", "NEW YORK"), ("fish", "shark")]
)
def test_it_reads_plain_clues(guesser, clue, card):
    ranking = guesser.rank(CARDS, clue)
    assert ranking[0].word == card
    assert ranking[0].probability > 0.5


def test_what_the_model_cannot_spell_is_flagged(guesser):
    assert {card.probability for card in guesser.rank(CARDS, "🦭")} == {0.25}
    assert guesser.rank(CARDS, "🦭")[0].unknown_clue
    assert [card.word for card in guesser.rank([*CARDS, "🦭"], "fish") if card.unknown_card] == [
        "🦭"
    ]


def test_known_words_need_no_network_pass(guesser, monkeypatch):
    expected = guesser.rank(CARDS, "music")
    monkeypatch.delattr(type(guesser), "_encoder")
    assert load_guesser("hub").rank(CARDS, "music") == expected


def test_only_a_named_model_plays_another_language(guesser, tmp_path):
    view = View.of(["Hund", "Musik", "Apfel"], "de")
    with pytest.raises(InvalidInputError, match="default model knows only English"):
        guesser.rank(view, "Musiker")
    copy_model(tmp_path)
    assert load_guesser("hub", model=tmp_path).rank(view, "Musiker")[0].word == "Musik"


def test_a_folder_is_a_model_and_a_teacher_is_not_independent(guesser, tmp_path):
    folder = tmp_path / "all-mpnet-base-v2"
    (folder / "onnx").mkdir(parents=True)
    with pytest.raises(UnavailableError, match="Cannot get the model"):
        load_guesser("hub", model=folder)
    copy_model(folder)
    assert load_guesser("hub", model=folder).rank(CARDS, "fish") == guesser.rank(CARDS, "fish")
    assert relation("association", f"hub:model={folder}") == "not independent"
    assert relation("association", "hub") == "independent"


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_was_cut_short_is_named(tmp_path, name):
    copy_model(tmp_path)
    with (tmp_path / name).open("r+b") as file:
        file.truncate(1000)
    with pytest.raises(UnavailableError, match=f"damaged or incomplete.*Delete .*{name}"):
        load_guesser("hub", model=tmp_path)


@pytest.mark.parametrize("broken", FILES)
def test_a_download_that_breaks_off_is_a_message(tmp_path, monkeypatch, broken):
    files = {name: Path(downloaded(name)).read_bytes() for name in FILES}

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.name = next(name for name in FILES if self.path.endswith(name))
            self.send_response(200)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", f'"{FILES.index(self.name)}"')
            self.send_header("Content-Length", str(len(files[self.name])))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"" if self.name == broken else files[self.name])

    # The hub's client waits between its tries.
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        download = partial(hub.hf_hub_download, endpoint=endpoint, cache_dir=tmp_path)
        monkeypatch.setattr(hub, "hf_hub_download", download)
        monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
        with pytest.raises(UnavailableError, match=f"{broken} did not arrive"):
            load_guesser("hub", model="tests/broken")
        server.shutdown()
