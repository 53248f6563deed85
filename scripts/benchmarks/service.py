"""The service under 8 callers at once, against the library on one thread."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from threadpoolctl import threadpool_limits

from benchmarks import Figure, seconds
from codenames import Board, load_generator
from codenames.deal import deal
from local_servers import running_service

CALLERS, REQUESTS = 8, 2000
# The two take turns, so that a change in the machine's load falls on both.
ROUNDS = 10


def run(requests: int = REQUESTS) -> list[Figure]:
    # Every board differs, so no cache can answer.
    boards = [deal(seed=seed) for seed in range(1, requests + 1)]
    generator = load_generator()
    generator.suggest(deal(seed=0))
    expected: list[object] = []
    answers: list[object] = []
    alone = served = 0.0
    with running_service() as url, threadpool_limits(1), ThreadPoolExecutor(CALLERS) as pool:

        def in_library(batch: list[Board]) -> None:
            for board in batch:
                expected.append([each.to_dict() for each in generator.suggest(board)])

        def over_http(batch: list[Board]) -> None:
            answers.extend(pool.map(partial(_ask, url), batch))

        for start in range(ROUNDS):
            alone += seconds(partial(in_library, boards[start::ROUNDS]))
            served += seconds(partial(over_http, boards[start::ROUNDS]))
    errors = answers.count(None)
    different = sum(a != b for a, b in zip(answers, expected, strict=True)) - errors
    rates = f"{requests / served:.1f} against {requests / alone:.1f} boards a second"
    load = f"{requests:,} requests from {CALLERS} callers"
    return [
        Figure("service throughput, over the library's", alone / served, rates, at_least=0.7),
        Figure("service errors", errors, load, at_most=0),
        Figure("service answers unlike the library's", different, load, at_most=0),
    ]


def _ask(url: str, board: Board) -> object:
    """The suggestions, or None on any error. A bare client leaves the cores to the service."""
    body = json.dumps({"board": board.to_dict()})
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        try:
            connection.request("POST", "/v1/clues", body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            return json.load(response)["suggestions"] if response.status == 200 else None
        except (OSError, HTTPException):
            return None
