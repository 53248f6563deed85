"""The association generator: a warm suggestion, a cold command, and peak memory."""

import subprocess
import sys
from functools import partial
from statistics import median

import numpy as np

from codenames import load_generator
from codenames.datafiles import data_path
from codenames.deal import deal

from . import Figure, peak_megabytes, seconds

_BOARDS, _LATER_TURNS, _STARTS = 60, 3, 9


def run() -> list[Figure]:
    return [*_warm(), *_cold()]


def _warm() -> list[Figure]:
    rng = np.random.default_rng(0)
    words, cards = rng.random((30_000, 384), np.float32), rng.random((384, 25), np.float32)
    generator = load_generator()
    generator.suggest(deal(seed=0))
    firsts, laters = [], []
    for seed in range(1, _BOARDS + 1):
        board = deal(seed=seed, first="blue")
        firsts.append(seconds(partial(generator.suggest, board)))
        for _ in range(_LATER_TURNS):
            for role in ("blue", "blue", "red"):
                board = board.reveal(board.remaining(role)[0])
            laters.append(seconds(partial(generator.suggest, board, "blue")))
    scan = median(seconds(lambda: words @ cards) for _ in range(_BOARDS))

    def figure(name: str, times: list[float], limit: float) -> Figure:
        detail = f"{median(times) * 1000:.1f} ms for five clues, {scan * 1000:.1f} ms a scan"
        return Figure(f"{name} / table scan", median(times) / scan, detail, at_most=limit)

    return [figure("warm clue on a new board", firsts, 4), figure("on a later turn", laters, 2.5)]


def _cold() -> list[Figure]:
    clue = [
        sys.executable,
        "-m",
        "codenames_app.cli",
        "clue",
        str(data_path("examples", "board.txt")),
    ]
    commands = (clue, [sys.executable, "-c", "import numpy"])
    times = [
        [seconds(partial(subprocess.run, c, check=True, capture_output=True)) for c in commands]
        for _ in range(_STARTS)
    ]
    ours, numpy = map(median, zip(*times, strict=True))
    megabytes = peak_megabytes(clue)
    return [
        Figure("cold clue / import numpy", ours / numpy, f"{ours:.2f} s, {numpy:.2f} s", at_most=4),
        Figure("peak memory of a cold clue, MB", megabytes, "resident", at_most=300),
    ]
