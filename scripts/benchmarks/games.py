"""Games over HTTP: 50 at once with the server killed midway, and a move's cost against a clue's.

PostgreSQL is measured too if `CODENAMES_TEST_POSTGRES` gives a server's URL.
"""

import json
import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from benchmarks import Figure
from codenames import Game
from codenames.datafiles import DATABASE_VARIABLE
from codenames.deal import deal
from codenames.game import Phase
from codenames.legality import check_clue
from codenames.match import PERSON, Seat
from local_servers import free_port, new_postgres, running_service

GAMES, TIMED_GAMES = 50, 10
# A game takes about 30 moves, so the server dies with every game under way.
MOVES_BEFORE_THE_KILL = 12
_CLUES = ("zeitgeist", "paradigm", "quixotic")
_RESTART_SECONDS = 180


def run(games: int = GAMES) -> list[Figure]:
    with TemporaryDirectory() as folder:
        figures = _measure("SQLite", f"{folder}/games.sqlite", games)
    if server := os.environ.get("CODENAMES_TEST_POSTGRES"):
        with new_postgres(server) as url:
            figures += _measure("PostgreSQL", url, games)
    return figures


def _measure(name: str, database: str, games: int) -> list[Figure]:
    env, port = {DATABASE_VARIABLE: database}, free_port()
    with ThreadPoolExecutor(games) as pool:
        with running_service(env, port):
            tables = [_RemoteGame(port, seed) for seed in range(games)]
            playing = [pool.submit(table.play) for table in tables]
            for table in tables:
                table.midway.wait(_RESTART_SECONDS)
        with running_service(env, port):
            for each in playing:
                each.result()
            wrong = sum(not table.is_stored_as_confirmed() for table in tables)
            move, clue = _costs(port)
    counts = sum((table.counts for table in tables), Counter[str]())
    load = (
        f"{games} games, {counts['moves']:,} moves; of {counts['cut off']} cut off by the kill "
        f"and sent again, {counts['already made']} had been made"
    )
    medians = f"medians of {1000 * move:.1f} ms and {1000 * clue:.1f} ms"
    return [
        Figure(f"games with a move lost or doubled, on {name}", wrong, load, at_most=0),
        Figure(f"a move over a warm clue, on {name}", move / clue, medians, at_most=0.2),
    ]


def _costs(port: int) -> tuple[float, float]:
    """Games and clues take turns, so that a change in the machine's load falls on both."""
    moves, clues = [], []
    for seed in range(TIMED_GAMES):
        table = _RemoteGame(port, seed)
        table.play()
        moves += table.seconds
        for board in (deal(seed=1 + seed + TIMED_GAMES * n) for n in range(10)):
            start = time.perf_counter()
            status, answer = _call(port, "/v1/clues", {"board": board.to_dict()})
            clues.append(time.perf_counter() - start)
            assert status == 200, answer
    return median(moves), median(clues)


class _RemoteGame:
    """Four people's game on the service, and the same game here with every confirmed move."""

    def __init__(self, port: int, seed: int) -> None:
        self.port, self.game, self.rng = port, Game.deal(seed=seed), random.Random(seed)
        _, made = _call(port, "/v1/games", {"seats": dict.fromkeys(Seat, PERSON), "seed": seed})
        self.path, self.tokens = f"/v1/games/{made['id']}", made["tokens"]
        self.midway, self.counts = Event(), Counter[str]()
        self.seconds: list[float] = []

    def play(self) -> None:
        while not (game := self.game).is_over:
            move, after = self._choose()
            seat = Seat.of(game.team, gives_clues=game.phase is Phase.CLUE)
            start = time.perf_counter()
            self._confirm({"revision": len(game.moves), **move}, self.tokens[seat])
            self.seconds.append(time.perf_counter() - start)
            self.game = after
            self.counts["moves"] += 1
            if len(after.moves) == MOVES_BEFORE_THE_KILL:
                self.midway.set()

    def is_stored_as_confirmed(self) -> bool:
        _, state = _call(self.port, self.path, None, self.tokens[Seat.BLUE_GUESSER])
        turns = [turn.to_dict() for turn in self.game.history]
        confirmed = (len(self.game.moves), turns, self.game.winner)
        stored = (state["revision"], state["turns"], state["winner"])
        return stored == confirmed and not self.counts["refused"]

    def _choose(self) -> tuple[dict[str, Any], Game]:
        game = self.game
        if game.phase is Phase.CLUE:
            word = next(word for word in _CLUES if check_clue(word, game.board.visible).legal)
            return {"clue": word, "number": 2}, game.give_clue(word, 2)
        if game.history[-1].guesses and self.rng.random() < 0.5:
            return {"end": True}, game.end_turn()
        word = self.rng.choice(game.board.remaining(game.team))
        return {"guess": word}, game.guess(word)

    def _confirm(self, move: dict[str, Any], token: str) -> None:
        """Send the move until it is answered, as a bot would."""
        deadline, repeated = time.monotonic() + _RESTART_SECONDS, False
        while True:
            try:
                status, answer = _call(self.port, f"{self.path}/moves", move, token)
                break
            except (OSError, HTTPException):
                if time.monotonic() > deadline:
                    raise
                repeated = True
                time.sleep(0.2)
        made = repeated and status == 409 and answer["data"]["revision"] == move["revision"] + 1
        self.counts.update(
            {
                "cut off": int(repeated),
                "already made": int(made),
                "refused": int(status != 200 and not made),
            }
        )


def _call(port: int, path: str, body: object, token: str = "") -> tuple[int, Any]:
    """A bare client leaves the cores to the service."""
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        if body is None:
            connection.request("GET", path, headers=headers)
        else:
            connection.request("POST", path, json.dumps(body).encode(), headers)
        response = connection.getresponse()
        return response.status, json.load(response)
