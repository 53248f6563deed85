"""The service, over real HTTP."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import pytest

from codenames import Board, Game, __version__, load_generator, load_guesser
from codenames.deal import deal
from codenames.forecast import forecast
from codenames.formats import Form, format_sides
from codenames.match import Match, Seat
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
        ("association", {"style": "human", "seed": 7}, {}),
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


def test_unknown_cards_may_be_allowed_and_stop_no_game(client):
    board = cards(("seal", "b"), ("shaark", "r"))
    best = post(client, "clues", board=board, unknown="allow")["suggestions"][0]
    assert best["targets"] == ["seal"] and "SHAARK" in best["notes"][0]
    game = {"board": board, "seats": {"blue_guesser": "person"}}
    assert client.post("/v1/games", json=game).status_code == 201


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("clues", {}),
        ("guesses", {"clue": "ocean"}),
        ("check", {"clue": "ocean"}),
        ("games", {"seats": {"blue_guesser": "person"}}),
    ],
)
def test_an_unused_column_is_named_to_the_client(client, route, body):
    text = "word,role,killer\nseal,blue,0\nham,red,0\nghost,neutral,1"
    notes = post(client, route, board=text, **body)["notes"]
    assert notes == ["The board: columns not used: 'killer'."]
    assert post(client, route, board=BOARD, **body)["notes"] == []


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


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_refusal_has_a_code_and_its_data(client):
    unknown = client.post("/v1/clues", json={"board": cards(("shaark", "b"))})
    assert refusal(unknown) == (422, "unknown_cards")
    assert "shark" in unknown.json()["data"]["unknown_cards"]["shaark"]
    shapeless = client.post("/v1/clues", json={"board": {"cards": [{}]}})
    assert shapeless.json()["data"] == {"fields": ["board.cards.0.word"]}
    assert refusal(client.get("/v1/clues")) == (405, "no_such_route")


@pytest.mark.parametrize("covered", ["ghost", "ham"])
def test_a_finished_board_gets_no_clue(client, covered):
    board = Board.from_key(KEY).reveal(covered).to_dict()
    answer = client.post("/v1/clues", json={"board": board})
    assert refusal(answer) == (422, "game_over")
    assert "game is over" in answer.json()["detail"]


@pytest.mark.parametrize("route", ["clues", "guesses", "check"])
def test_a_board_may_be_text(client, route):
    text = "\n".join(f"{word},{role}" for word, role in KEY.items())
    clue = {} if route == "clues" else {"clue": "ocean"}
    assert post(client, route, board=text, **clue) == post(client, route, board=BOARD, **clue)


def test_a_check_gives_each_targets_chance(client):
    answer = post(client, "check", board=BOARD, clue="ocean", targets=["SEAL", "shark"])
    picked = post(client, "check", board=BOARD, clue="ocean", number=2)["forecast"]["picked"]
    assert answer["targets"] == {word: picked[word] for word in ("seal", "shark")}
    assert post(client, "check", board="seal\nham", clue="ocean")["forecast"] is None
    for body in ({"board": BOARD}, {"words": ["ham"]}):
        refused = client.post("/v1/check", json={**body, "clue": "ocean", "targets": ["ham"]})
        assert refusal(refused) == (422, "invalid_input")


def test_a_check_remembers_earlier_turns(client):
    history = [{"team": "blue", "clue": "music", "number": 1, "guesses": []}]
    answer = post(client, "check", board=BOARD, clue="ocean", number=2, history=history)
    expected = forecast(Board.from_key(KEY), "blue", "ocean", 2, history)
    assert answer["forecast"]["picked"] == pytest.approx(expected.picked, abs=1e-4)
    assert expected != forecast(Board.from_key(KEY), "blue", "ocean", 2)


class Remote:
    """A game on the service."""

    def __init__(self, client, people=tuple(Seat), **body):
        made = client.post("/v1/games", json={"seats": dict.fromkeys(people, "person"), **body})
        assert made.status_code == 201, made.text
        self.client, self.path = client, f"/v1/games/{made.json()['id']}"
        assert set(made.json()["tokens"]) == set(people)
        self.tokens = {**made.json()["tokens"], "watcher": made.json()["watch_token"]}

    def _as(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"}

    def state(self, seat):
        return self.client.get(self.path, headers=self._as(seat)).raise_for_status().json()

    def roles(self, seat):
        return {card["word"]: card["role"] for card in self.state(seat)["cards"] if card["role"]}

    def move(self, seat, revision, **move):
        body = {"revision": revision, **move}
        return self.client.post(f"{self.path}/moves", json=body, headers=self._as(seat))


def test_people_play_a_game_to_its_end(client):
    game = Remote(client, board=BOARD)
    assert [game.roles(seat) for seat in game.tokens] == [KEY, {}, KEY, {}, {}]
    for seat in ("blue_guesser", "red_spymaster", "watcher"):
        assert refusal(game.move(seat, 0, clue="ocean", number=1)) == (403, "wrong_seat")
    assert refusal(game.move("blue_spymaster", 0, guess="seal")) == (403, "wrong_seat")
    assert refusal(game.move("blue_spymaster", 0, clue="seals", number=1)) == (422, "illegal_move")
    assert game.move("blue_spymaster", 0, clue="ocean", number=1).json()["guesses_left"] == 2
    again = game.move("blue_spymaster", 0, clue="ocean", number=1)
    assert (*refusal(again), again.json()["data"]) == (409, "stale_revision", {"revision": 1})
    for bad in ({}, {"guess": "whale"}, {"guess": "seal", "end": True}, {"end": True}):
        assert game.move("blue_guesser", 1, **bad).status_code == 422
    game.move("blue_guesser", 1, guess="SEAL")
    assert game.roles("red_guesser") == {"seal": "blue"}
    assert game.move("blue_guesser", 2, end=True).json()["to_move"] == "red_spymaster"
    game.move("red_spymaster", 3, clue="pork", number="unlimited")
    end = game.move("red_guesser", 4, guess="ghost").json()
    assert (end["winner"], end["ending"], end["to_move"]) == ("blue", "assassin", None)
    assert end["turns"][0] == {"team": "blue", "clue": "ocean", "number": 1, "guesses": ["seal"]}
    assert game.roles("watcher") == KEY
    assert refusal(game.move("red_guesser", 5, guess="ham")) == (422, "game_over")


@pytest.mark.parametrize("variant", ["classic", "solo", "duet"])
def test_machines_reply_as_the_library_would(client, variant):
    remote = Remote(client, [Seat.BLUE_GUESSER], seed=3, variant=variant)
    game = Game.deal(seed=3, variant=variant)
    match = Match.seated(game, {Seat.BLUE_GUESSER: "person"}).advance()
    state = remote.state("blue_guesser")
    while state["to_move"]:
        word = match.game.board.remaining("blue")[0]
        state = remote.move("blue_guesser", state["revision"], guess=word).json()
        match = replace(match, game=match.game.guess(word)).advance()
    assert match.game.is_over
    assert state["turns"] == [turn.to_dict() for turn in match.game.history]


def test_duet_seats_see_their_own_side(client):
    sides = Game.deal(seed=1, variant="duet").boards
    for body in (
        {"board": format_sides(sides, Form.GRID)},
        {"board": sides[0].to_dict(), "other_side": sides[1].to_dict()},
    ):
        game = Remote(client, **body)
        blue, red = ({card.word: card.role for card in side.cards} for side in sides)
        assert [game.roles(seat) for seat in game.tokens] == [blue, {}, red, {}, {}]


def test_the_order_of_a_listed_key_is_not_shown(client):
    game = Remote(client, board="Blue: shark, seal\nRed: ham\nAssassin: piano")
    words = [card["word"] for card in game.state("blue_guesser")["cards"]]
    assert words == ["ham", "piano", "seal", "shark"]


def test_a_token_opens_its_own_game_only(client):
    game, other = Remote(client), Remote(client)
    assert refusal(client.get(game.path)) == (401, "bad_token")
    game.tokens = other.tokens
    assert refusal(game.move("blue_spymaster", 0, end=True)) == (401, "bad_token")
    game.path = "/v1/games/none"
    assert refusal(game.move("blue_spymaster", 0, end=True)) == (404, "no_such_game")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"seats": {"green_guesser": "person"}}, "blue_spymaster"),
        ({"seats": {"red_guesser": "hub"}}, "no guesser 'hub'"),
        ({"seats": {"red_spymaster": "centroid:vectors=glove.txt"}}, "'vectors' here"),
        ({"board": BOARD, "seed": 1}, "to deal one"),
        ({"deck": ["seal"]}, "needs 25"),
        ({"board": deal(variant="duet").to_dict()}, "both sides"),
    ],
)
def test_a_game_that_cannot_be_played_is_not_started(client, body, cause):
    answer = client.post("/v1/games", json={"seats": {"blue_spymaster": "person"}, **body})
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_only_a_named_origin_may_call_and_workers_share_games(client):
    def allowed(http, origin):
        asked = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization,content-type",
        }
        return http.options("/v1/games", headers=asked).is_success

    assert not allowed(client, "https://bot.example")
    assert client.post("/v1/games", content='{"seats": {}}').status_code == 422
    with (
        running_service(flags=["--workers", 2, "--cors", "https://Bot.example/"]) as url,
        httpx.Client(base_url=url, trust_env=False, headers={"Connection": "close"}) as http,
    ):
        assert allowed(http, "https://bot.example")
        assert not allowed(http, "https://other.example")
        game = Remote(http, board=BOARD)
        with ThreadPoolExecutor(8) as pool:
            moves = [
                pool.submit(game.move, "blue_spymaster", 0, clue="ocean", number=1)
                for _ in range(8)
            ]
        assert sorted(move.result().status_code for move in moves) == [200] + [409] * 7


def test_an_origin_with_a_path_is_refused(cli):
    assert "not an origin" in cli("serve", "--cors", "https://bot.example/app").err


GERMAN = {"Haus": "blue", "Hund": "blue", "Apfel": "red", "Krieg": "assassin"}


def test_every_route_takes_a_language_and_gives_it_back(client):
    stated, text = Board.from_key(GERMAN, language="de"), json.dumps(GERMAN)
    unstated = Board.from_key(GERMAN).to_dict()
    expected = plain(load_generator().suggest(stated))
    for board, language in ((stated.to_dict(), None), (unstated, "de"), (text, "German")):
        answer = post(client, "clues", board=board, language=language)
        assert (answer["suggestions"], answer["language"]) == (expected, "de")
        assert (
            post(client, "check", board=board, language=language, clue="Häuser")["card"] == "Haus"
        )
    guessed = post(client, "guesses", words=[*GERMAN], language="de", clue="Katze", number=1)
    assert (guessed["picks"], guessed["language"]) == (["Hund"], "de")
    game = post(client, "games", seats={"blue_spymaster": "person"}, first="blue", language="de")
    token = {"Authorization": f"Bearer {game['watch_token']}"}
    assert client.get(f"/v1/games/{game['id']}", headers=token).json()["language"] == "de"
    listed = client.get("/v1/generators").json()["languages"]
    assert {"code": "de", "name": "German", "own_name": "Deutsch"} in listed


def test_cards_in_another_language_are_named_as_that(client):
    refusal = client.post("/v1/clues", json={"board": json.dumps(GERMAN)}).json()
    assert (refusal["code"], refusal["data"]["likely_language"]) == ("unknown_cards", "de")
    assert post(client, "guesses", words=[*GERMAN], clue="Tier")["likely_language"] == "de"
    clash = {"board": Board.from_key(GERMAN, language="de").to_dict(), "language": "en"}
    assert "in German, but English" in client.post("/v1/clues", json=clash).json()["detail"]
