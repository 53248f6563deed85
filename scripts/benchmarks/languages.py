"""A clue in each other language, against one in English."""

import sys
from functools import partial
from statistics import median

from codenames import load_generator
from codenames.deal import deal
from codenames.language import ENGLISH, packs

from . import Figure, peak_megabytes, seconds

_BOARDS = 40
_CLUE = (
    "import sys, codenames as c;"
    "c.load_generator().suggest(c.Game.deal(seed=1, language=sys.argv[1]).board)"
)


def run() -> list[Figure]:
    return [figure for pack in packs() for figure in (_warm(pack.code), _memory(pack.code))]


def _warm(code: str) -> Figure:
    generator = load_generator()
    pairs = [
        [seconds(partial(generator.suggest, deal(seed=seed, language=x))) for x in (code, ENGLISH)]
        for seed in range(_BOARDS + 1)
    ]
    own, english = map(median, zip(*pairs[1:], strict=True))
    detail = f"{own * 1000:.1f} ms, {english * 1000:.1f} ms"
    return Figure(f"warm clue in {code} / in English", own / english, detail, at_most=1.5)


def _memory(code: str) -> Figure:
    peak = peak_megabytes([sys.executable, "-c", _CLUE, code])
    return Figure(f"peak memory of a clue in {code}, MB", peak, "resident", at_most=300)
