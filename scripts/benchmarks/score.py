"""`codenames score` on ten times the rows: ten times the time, in the same memory."""

import csv
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import Figure
from codenames.deal import deal
from codenames.lexicon import load_lexicon

# Each row has a new board, which no cache helps with, and a run should take under a minute.
ROWS = 400
# The shorter run already meets every clue, so that any growth is the stream's and no cache's.
_CLUES = 100


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        runs = [_score(Path(folder, "clues.csv"), rows) for rows in (1, ROWS, 10 * ROWS)]
    (start, _), (short, small), (long, large) = runs
    sizes = f"for {ROWS:,} and {10 * ROWS:,} rows"
    return [
        Figure(
            "score: time for ten times the rows",
            (long - start) / (short - start),
            f"{short:.1f} s and {long:.1f} s of CPU {sizes}, less {start:.1f} s to start",
            at_most=12.5,
        ),
        Figure(
            "score: peak memory for ten times the rows",
            large / small,
            f"{small:.0f} MB and {large:.0f} MB {sizes}",
            at_most=1.1,
        ),
    ]


def _score(path: Path, rows: int) -> tuple[float, float]:
    """The command's CPU seconds and peak megabytes, with a new board on every row."""
    rng, clues = random.Random(0), load_lexicon().clue_words[:_CLUES]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["board", "clue", "number"])
        writer.writerows(
            (deal(seed=seed).to_line(), rng.choice(clues), rng.randint(1, 3))
            for seed in range(rows)
        )
    # On Linux a child's `ru_maxrss` starts from its parent's, so a small process stands between.
    command = [sys.executable, "-m", "codenames_app.cli", "score", str(path), "--json"]
    found = subprocess.run(
        [sys.executable, "-c", _MEASURE, *command], check=True, stdout=subprocess.PIPE, text=True
    )
    seconds, peak = map(float, found.stdout.split())
    return seconds, peak / (1 << (20 if sys.platform == "darwin" else 10))


_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
