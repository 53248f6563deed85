"""The language model players and judge, against a loopback server that misbehaves."""

import json
import re
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from fastapi.testclient import TestClient

from codenames import Board, load_generator, load_guesser
from codenames.chat import take_usage
from codenames.errors import InvalidInputError, UnavailableError
from codenames_app.api import create_app
from evaluation.offline.journal import Team
from evaluation.offline.standings import costs
from evaluation.offline.tournament import Tournament
from evaluation.offline.tournament_report import tournament_report
from evaluation.study.answers import answered_trials
from tests.evaluation.study.made_up import filled_in, new_study, open_study

pytest.importorskip("openai")

KEY = "sk-made-up-0123456789"
BOARD = Board.from_key({"seal": "blue", "shark": "blue", "ham": "red", "ghost": "assassin"})
HANG, ENDLESS = object(), object()


def clue(word, *targets):
    return json.dumps({"clue": word, "targets": targets})


def first_card(prompt):
    word = ["zeppelin", "quartz", "fjord"][prompt.count("Earlier, ") % 3]
    return clue(word, re.search(r"Your cards: ([^,\n]+)", prompt)[1])


class Scripted(BaseHTTPRequestHandler):
    """A step is a status, raw bytes, `HANG`, a reply or a function for one. The last repeats."""

    def do_POST(self):
        server = self.server
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.prompts.append(prompt := asked["messages"][0]["content"])
        server.authorization = self.headers["Authorization"]
        step = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        step = step(prompt) if callable(step) else step
        if step is ENDLESS:
            step = "and " * asked["max_tokens"] if "max_tokens" in asked else HANG
        if step is HANG:
            server.stopping.wait()
            return
        body = {
            "choices": [{"message": {"content": step}}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 7},
        }
        if isinstance(step, int):
            body = {"error": {"message": f"Refused {server.authorization}"}}
        self.send_response(step if isinstance(step, int) else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(step if isinstance(step, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    take_usage()
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.prompts, server.stopping = [], Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.player = f"llm:model=tiny:1b,url={server.url}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.stopping.set()
        server.shutdown()


def test_a_clue_outlasts_limits_and_nonsense_and_is_then_cached(server):
    good = f"<think>{clue('draft', 'seal')}</think>```json\n{clue('Ocean', 'SEAL', 'shark')}\n```"
    server.script = [429, 503, "Bananas!", clue("seals", "seal"), good]
    for _ in range(2):
        [best] = load_generator(server.player).suggest(BOARD, top=1)
        assert (best.word, best.number, best.targets) == ("ocean", 2, ("seal", "shark"))
    assert len(server.prompts) == 5
    assert "form of the visible card SEAL. Give one word that is on no card." in server.prompts[-1]
    assert take_usage()["tiny:1b"] == {
        "replies": 3,
        "rejected": 2,
        "cached": 1,
        "prompt_tokens": 300,
        "completion_tokens": 21,
    }


@pytest.mark.parametrize(
    "nonsense",
    [
        *(b"<html>", b"[]", b'{"choices": []}', None, '{"clue": 3}', "{" * 5000),
        *(clue("pig", "ham"), clue("sea", "whale"), clue("sea"), clue("two words", "seal")),
        *(clue("sea", "seal", "shark"), clue("used", "seal")),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_nonsense_ends_in_an_error_and_is_not_cached(server, nonsense):
    server.script = [nonsense] * 3 + [clue("walrus", "seal")]
    spymaster, asked = load_generator(server.player), {"targets": ["seal"], "avoid": ["used"]}
    with pytest.raises(UnavailableError, match="'tiny:1b' gave no usable reply in 3 tries"):
        spymaster.suggest(BOARD, **asked)
    assert spymaster.suggest(BOARD, **asked)[0].word == "walrus"


def test_a_server_that_hangs_is_given_up_on(server):
    server.script = [HANG]
    with pytest.raises(UnavailableError, match="timed out"):
        load_guesser(server.player, timeout=0.1, retries=0).guess(BOARD.view(), "ocean", 1)


def test_a_reply_without_end_is_cut_short_and_asked_again(server):
    server.script = [ENDLESS, ENDLESS, clue("ocean", "seal")]
    with pytest.raises(UnavailableError, match="set max_tokens"):
        load_generator(server.player, timeout=0.1, retries=0).suggest(BOARD)
    spymaster = load_generator(f"{server.player},max_tokens=50")
    assert spymaster.suggest(BOARD)[0].word == "ocean"
    assert take_usage()["tiny:1b"]["rejected"] == 1 and "max_tokens:50" in spymaster.signature


def test_the_guesser_sees_no_key_and_picks_within_the_rules(server):
    server.script = ['{"picks": ["whale"]}', '{"picks": ["SHARK", "seal", "ham"]}']
    guesser = load_guesser(server.player)
    assert guesser.guess(BOARD.view(), "ocean", 1) == ["shark", "seal"]
    assert guesser.guess(BOARD.view(), "ocean", 1, exact=True) == ["shark"]
    assert not re.search(r"\b(red|blue)\b", server.prompts[0])
    assert len(server.prompts) == 2


def test_the_key_reaches_only_the_server(server, tmp_path):
    server.script = [401, f"{KEY} {clue('ocean', 'seal')}"]
    spymaster = load_generator(server.player)
    with pytest.raises(UnavailableError, match="401") as refusal:
        spymaster.suggest(BOARD)
    spymaster.suggest(BOARD)
    [cached] = (tmp_path / "home" / "cache" / "llm").iterdir()
    assert server.authorization == f"Bearer {KEY}"
    for text in (*traceback.format_exception(refusal.value), spymaster.signature):
        assert KEY not in text + cached.read_text()
    for url in (server.url.replace("//", f"//me:{KEY}@"), f"{server.url}?key={KEY}", "nowhere"):
        with pytest.raises(InvalidInputError, match="no password or query"):
            load_generator("llm", model="tiny", url=url)


def test_no_request_can_name_an_endpoint(server):
    body = {"board": BOARD.to_dict(), "generator": server.player}
    assert "There is no generator" in TestClient(create_app()).post("/v1/clues", json=body).text
    assert server.prompts == []


def test_a_rate_limit_costs_one_game_and_usage_covers_the_tournament(server):
    server.script = [429, first_card]
    team = Team(f"{server.player},retries=0", "association")
    games = Tournament([team], boards=2).run(jobs=2)
    errors = [game.error or "" for game in games.values()]
    assert sum("'tiny:1b' failed" in error and "429" in error for error in errors) == 1
    assert take_usage()["tiny:1b"]["replies"] == len(server.prompts) - 1 > 0
    [used] = costs(games).query("seat == 'generator'").to_dict("records")
    assert used["prompt_tokens"] == 100 * used["replies"] == 100 * (len(server.prompts) - 1)
    # Only the endpoint's failure is played again: a model with no legal move has lost.
    assert [game.breakdown for game in games.values()] == ["429" in error for error in errors]
    said = tournament_report(games).to_markdown()
    assert "The generator llm:model=tiny:1b,retries=0 forfeited 1" in said
    assert "tokens in" in said and "127.0.0.1" not in said


def test_a_command_reports_its_tokens(server, cli):
    server.script = [lambda text: clue("zeppelin", re.search(r"Your cards: ([^,]+)", text)[1])]
    result = cli("clue", "--example", "--generator", server.player)
    assert "ZEPPELIN 1" in result.out
    assert "100 tokens in, 7 out" in result.err


def test_a_model_judges_a_study_under_its_own_name(server, store, cli, tmp_path):
    study = open_study(store, clues=4)
    server.script = [429, "No idea.", filled_in]
    result = cli(
        *("study", "judge", study.design.name, "--model", "tiny", "--url", server.url),
        *("--count", "2", "--database", str(tmp_path / "studies.sqlite")),
    )
    assert "3 answers (1 illegal or unreadable)" in result.err
    assert (len(answered_trials(study, "tiny")), answered_trials(study)) == (12, [])


def test_a_study_waits_for_an_endpoint_but_drops_a_board_with_no_usable_reply(server, store):
    players = [f"{server.player},retries=0", "codebook"]
    design = {"people": False, "generators": players, "boards": 2, "same_number": False}
    server.script = [429, *["Bananas!"] * 3, first_card]
    with pytest.raises(UnavailableError, match="429"):
        new_study(store, **design)
    [note] = new_study(store, **design).notes
    assert note.startswith("Left out 1:") and "no usable reply" in note


def test_both_players_are_told_the_language(server):
    board = Board.from_key({"Haus": "blue", "schön": "blue", "schon": "red"}, language="de")
    server.script = [clue("Häuser", "Haus"), clue("Dach", "Haus"), '{"picks": ["SCHÖN"]}']
    assert load_generator(server.player).suggest(board)[0].word == "Dach"
    assert load_guesser(server.player).guess(board.view(), "hübsch", 1) == ["schön"]
    assert all("in German" in prompt for prompt in server.prompts)
