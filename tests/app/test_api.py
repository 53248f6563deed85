"""The service, over real HTTP."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from codenames import Board, __version__, load_generator, load_guesser
from codenames.deal import deal
from local_servers import running_service

KEY = {"seal": "blue", "shark": "blue", "Piano": "blue", "ham": "red", "ghost": "assassin"}
BOARD = {"cards": [{"word": word, "role": role} for word, role in KEY.items()]}
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def client():
    with running_service() as url, httpx.Client(base_url=url, trust_env=False, timeout=120) as http:
        yield http


def post(client, route, **body):
    return client.post(f"/v1/{route}", json=body).raise_for_status().json()


def plain(suggestions):
    """Without the last digits, which depend on how many threads did the sums."""
    listed = [each if isinstance(each, dict) else each.to_dict() for each in suggestions]
    return json.loads(json.dumps(listed), parse_float=lambda x: pytest.approx(float(x), abs=1e-4))


@pytest.mark.parametrize(
    ("name", "settings", "options"),
    [
        ("association", {}, {}),
        ("association", {"style": "bold"}, {"top": 2, "targets": ["seal", "piano"]}),
        ("association", {}, {"number": "unlimited", "avoid": ["ocean"]}),
        ("association", {}, {"history": [{"team": "blue", "clue": "whale", "guesses": []}]}),
        ("centroid", {"metric": "euclidean"}, {}),
        ("wordnet", {}, {}),
        ("codebook", {"codebook": "dictionary"}, {}),
    ],
)
def test_clues_are_the_librarys(client, name, settings, options):
    answer = post(client, "clues", board=BOARD, team="blue", generator=name, **settings, **options)
    generator = load_generator(name, **settings)
    expected = generator.suggest(Board.from_key(KEY), "blue", **options)
    assert expected
    assert (answer["suggestions"], answer["generator"]) == (plain(expected), generator.signature)


def test_a_suggestion_passed_back_as_history_is_not_repeated(client):
    best = post(client, "clues", board=BOARD)["suggestions"][0]
    again = post(client, "clues", board=BOARD, history=[best])["suggestions"]
    assert best["word"] not in [each["word"] for each in again]


def test_eight_callers_at_once_get_their_own_answers(client):
    boards = [deal(seed=seed) for seed in range(16)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda b: post(client, "clues", board=b.to_dict()), boards))
    generator = load_generator()
    assert [a["suggestions"] for a in answers] == [plain(generator.suggest(b)) for b in boards]


def test_guesses_need_no_key_and_use_none(client):
    answer = post(client, "guesses", words=list(KEY), clue="ocean", number=2)
    ranking = load_guesser().rank(list(KEY), "ocean", 2)
    assert answer["cards"] == plain({"word": c.word, "probability": c.probability} for c in ranking)
    assert answer["picks"] == load_guesser().guess(list(KEY), "ocean", 2)
    assert post(client, "guesses", board=BOARD, clue="ocean", number=2) == answer


def test_unknown_words_in_a_guess_are_flagged(client):
    answer = post(client, "guesses", words=["seal", "zzqx"], clue="qqzx")
    assert (answer["unknown_clue"], answer["unknown_cards"]) == (True, ["zzqx"])


def test_a_check_gives_the_verdict_and_with_a_key_the_forecast(client):
    answer = post(client, "check", words=list(KEY), clue="seals")
    assert (answer["legal"], answer["card"], answer["forecast"]) == (False, "seal", None)
    covered = {"cards": [{**BOARD["cards"][0], "revealed": True}, *BOARD["cards"][1:]]}
    answer = post(client, "check", board=covered, clue="seals", number=1)
    assert answer["legal"]
    assert set(answer["forecast"]["first"]) == set(KEY) - {"seal"}


def test_the_lists_and_health(client):
    listed = client.get("/v1/generators").json()
    names = ["association", "centroid", "wordnet", "codebook"]
    assert ([each["name"] for each in listed["generators"]], listed["guessers"]) == (names, names)
    assert client.get("/v1/health").json() == {"status": "ok", "version": __version__}


def test_the_docs_need_no_other_host_and_their_examples_run(client):
    page = client.get("/docs").raise_for_status()
    assert "://" not in page.text
    document = client.get("/openapi.json").json()
    for route in ("clues", "guesses", "check"):
        schema = document["components"]["schemas"][f"{route.title()}Request"]
        assert post(client, route, **schema["examples"][0])


def cards(*pairs):
    return {"cards": [{"word": word, "role": role} for word, role in pairs]}


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("clues", {}, "'board': Field required"),
        ("clues", {"board": cards()}, "empty"),
        ("clues", {"board": cards(("seal", "purple"))}, "'purple' is not a role"),
        ("clues", {"board": cards(("seal", None))}, '"role"'),
        ("clues", {"board": cards(("seal", "b"), ("SEAL", "r"))}, "twice"),
        ("clues", {"board": cards(("shaark", "b"))}, "did you mean shark"),
        ("clues", {"board": cards(("\ud800", "b"))}, "board.cards.0.word|control"),
        ("clues", {"board": cards(*[(f"w{n}", "b") for n in range(101)])}, "100"),
        ("clues", {"board": BOARD, "team": "pink"}, "not a team"),
        ("clues", {"board": BOARD, "top": 0}, "1 to 100"),
        ("clues", {"board": BOARD, "top": float("nan")}, "'top'"),
        ("clues", {"board": BOARD, "targets": ["ham"]}, "is red"),
        ("clues", {"board": BOARD, "history": [7]}, "not a turn"),
        ("clues", {"board": BOARD, "generator": "os:system"}, "no generator"),
        ("clues", {"board": BOARD, "generator": "wordnet", "style": "bold"}, "style"),
        ("clues", {"board": BOARD, "generator": "centroid", "vectors": "glove.txt"}, "'vectors'"),
        ("clues", {"board": BOARD, "generator": "codebook", "key_cards": "k.txt"}, "'key_cards'"),
        ("clues", {"board": BOARD, "generator": "codebook", "codebook": "k.txt"}, "'codebook'"),
        ("guesses", {"words": ["seal"], "clue": "x", "guesser": "hub"}, "no guesser 'hub'"),
        ("clues", {"board": BOARD, "generator": "centroid:vectors=glove.txt"}, "'vectors' here"),
        ("guesses", {"clue": "x"}, '"words" or as "board"'),
        ("check", {"words": ["seal"], "clue": "x", "number": -1}, "not a clue's number"),
    ],
)
def test_a_bad_body_gets_422_with_the_cause(client, route, body, cause):
    response = client.post(f"/v1/{route}", content=json.dumps(body), headers=JSON)
    assert response.status_code == 422
    assert re.search(cause, response.json()["detail"])


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[]", b'{"a": "\xff"}', b"[" * 100_000], ids=lambda body: body[:9]
)
def test_a_body_that_is_no_json_object_gets_422(client, content):
    response = client.post("/v1/clues", content=content, headers=JSON)
    assert (response.status_code, "JSON" in response.json()["detail"]) == (422, True)


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(1_000_000, 200), (1_000_001, 413)])
def test_the_limit_is_one_megabyte(client, size, status, chunked):
    body = json.dumps({"board": BOARD}).encode().ljust(size)
    response = client.post("/v1/clues", content=iter([body]) if chunked else body, headers=JSON)
    assert response.status_code == status


def test_null_lists_are_empty_and_a_missing_role_is_named(client):
    assert post(client, "clues", board=BOARD, history=None, avoid=None, targets=None)["suggestions"]
    answer = client.post("/v1/clues", json={"board": {"cards": [{"word": "seal"}]}})
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith("Card 'seal' needs a \"role\"")
