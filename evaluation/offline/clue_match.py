"""Generators against people's clues: is a person's clue offered for the same cards?"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import pandas as pd

from codenames.board import Board
from codenames.card import Role
from codenames.generators import Generator
from codenames.language import load_language
from codenames.signature import signature
from evaluation.offline.bootstrap import by_source
from evaluation.offline.failures import Attempts
from evaluation.signing import signed
from evaluation.turns import HUMAN, HumanTurn, digest

IN_FIRST_FIVE, FIRST, NO_CLUE = "in first five", "first", "no clue"
_TOP = 5
# With fewer people on the same cards, the others' five commonest clues are simply all of them.
_ENOUGH_PEOPLE = 2 * _TOP

_Position = tuple[Board, frozenset[str]]


def evaluate_generators(
    generators: Mapping[str, Generator], turns: Sequence[HumanTurn], *, seed: int = 0
) -> pd.DataFrame:
    """How often a person's clue is among each generator's first five, by source.

    A position that a generator refuses counts as a miss, and under "no clue".
    """
    figures = []
    positions, data = _positions(turns), digest(turns)
    languages = {turn.language for turn in turns}
    for name, generator in generators.items():
        offers, attempts = [], Attempts(f"The generator {name}")
        for (board, _), alike in positions.items():
            ask = partial(generator.suggest, board, Role.BLUE, _TOP, alike[0].targets)
            clues = attempts.make(ask) or []
            offers += [(turn, [_key(turn, clue.word) for clue in clues]) for turn in alike]
        attempts.finish("count as misses")
        mark = {"signature": f"{signed(generator, languages)}|data:{data}|seed:{seed}"}
        figures += [{"generator": name} | figure | mark for figure in _figures(offers, seed)]
    return pd.DataFrame(figures)


def clue_references(turns: Sequence[HumanTurn], *, seed: int = 0) -> pd.DataFrame:
    """The same figures for the commonest clues of the other people who had the same cards."""
    offers = []
    for alike in _positions(turns).values():
        counts = Counter(_key(turn, turn.clue) for turn in alike for _ in range(turn.givers))
        if counts.total() > _ENOUGH_PEOPLE:
            for turn in alike:
                others = counts - Counter([_key(turn, turn.clue)])
                # Ties go by spelling, so that the order of the file cannot favour a clue.
                offers.append((turn, sorted(others, key=lambda w: (-others[w], w))[:_TOP]))
    mark = {"signature": signature("recorded", data=digest(turns), seed=seed)}
    return pd.DataFrame([{"generator": "other people"} | f | mark for f in _figures(offers, seed)])


def _key(turn: HumanTurn, clue: str) -> str:
    """In another language than English, an accent makes another word."""
    return load_language(turn.language).families.key(clue)


def _positions(turns: Iterable[HumanTurn]) -> dict[_Position, list[HumanTurn]]:
    positions: dict[_Position, list[HumanTurn]] = {}
    for turn in turns:
        if turn.giver == HUMAN and turn.targets:
            positions.setdefault((turn.to_board(), frozenset(turn.targets)), []).append(turn)
    return positions


def _figures(offers: Iterable[tuple[HumanTurn, list[str]]], seed: int) -> list[dict[str, object]]:
    rows = pd.DataFrame(
        [
            (
                t.source,
                t.board,
                t.givers,
                _key(t, t.clue) in clues,
                [_key(t, t.clue)] == clues[:1],
                not clues,
            )
            for t, clues in offers
        ],
        columns=["source", "board", "weight", IN_FIRST_FIVE, FIRST, NO_CLUE],
    )
    return [
        figure
        for column in (IN_FIRST_FIVE, FIRST, NO_CLUE)
        for figure in by_source(rows, column, share=True, seed=seed)
    ]
