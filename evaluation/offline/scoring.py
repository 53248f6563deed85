"""Score a file of boards and clues, one row at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from pathlib import Path
from typing import Any

from codenames.board import Board
from codenames.card import Role
from codenames.clue import Number
from codenames.datafiles.reading import name_of, stream_lines
from codenames.errors import CodenamesError, InvalidInputError
from codenames.forecast import forecast
from codenames.legality import check_clue
from codenames.registry import load_guesser
from evaluation.turns.lines import split_rows
from evaluation.turns.rows import Fields, parse_row

_LIKELY = 3
_Z95 = 1.96


@dataclass(frozen=True)
class ScoredClue:
    line: int
    team: str
    clue: str
    number: Number | None
    legal: bool
    reason: str
    #: The likeliest cards, each with its chance of being picked in this turn.
    guesses: dict[str, float]
    expected_cards: float
    assassin_chance: float
    #: The clue and cards that the model does not know, and so guesses blindly.
    unknown: tuple[str, ...]
    #: Without one, a chance of 0 says nothing about the clue.
    has_assassin: bool


@dataclass(frozen=True)
class BadRow:
    line: int
    error: str


def score_file(path: str | Path) -> Iterator[ScoredClue | BadRow]:
    """Score each row of a CSV or JSON-lines file, in constant memory. "-" is standard input."""
    for line, fields in split_rows(stream_lines(path), name_of(path)):
        try:
            yield BadRow(line, fields) if isinstance(fields, str) else _score(line, fields)
        except CodenamesError as error:
            yield BadRow(line, str(error))


class ScoreTotals:
    """Running means of the scored rows. The intervals treat rows as independent."""

    def __init__(self) -> None:
        self.scored = self.bad = 0
        self._sums = dict.fromkeys(("legal", "expected_cards", "assassin_chance"), (0.0, 0.0))

    def add(self, row: ScoredClue | BadRow) -> None:
        if isinstance(row, BadRow):
            self.bad += 1
            return
        self.scored += 1
        for name, (total, squares) in self._sums.items():
            value = float(getattr(row, name))
            self._sums[name] = (total + value, squares + value * value)

    def figures(self) -> list[dict[str, Any]]:
        """Each mean with its 95% interval."""
        figures, count = [], self.scored
        for name, (total, squares) in self._sums.items() if count else ():
            value, low, high = total / count, None, None
            if name == "legal":
                low, high = _wilson(value, count)
            elif count > 1:
                half = _Z95 * sqrt(max(squares / count - value**2, 0) / (count - 1))
                low, high = max(value - half, 0), value + half
                high = high if name == "expected_cards" else min(high, 1)
            figures.append({"figure": name, "value": value, "low": low, "high": high})
        return figures

    @property
    def signature(self) -> str:
        return load_guesser().signature


def _wilson(share: float, count: int) -> tuple[float, float]:
    """A normal interval would claim certainty from a few clues that are all legal."""
    pull = _Z95**2 / count
    centre, reach = share + pull / 2, sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    return min(max(low, 0), share), max(min(high, 1), share)


def _score(line: int, fields: Fields) -> ScoredClue:
    row = parse_row(fields)
    board, clue, number = row.cards, row.clue, row.number
    if not isinstance(board, Board):
        raise InvalidInputError('Its words have no roles. Give "key", or a column for each role.')
    default = Role.BLUE if row.sided else board.starting_team
    team = default if row.team is None else Role.team(row.team)
    if not board.remaining(team):
        raise InvalidInputError(f"There is no {team} card left. Check the team.")
    verdict = check_clue(clue, board.visible)
    expected = forecast(board, team, clue, number)
    shown = max(_LIKELY, number + 1 if isinstance(number, int) else 0)
    return ScoredClue(
        line,
        team.value,
        clue,
        number,
        verdict.legal,
        verdict.reason,
        {word: float(chance) for word, chance in islice(expected.picked.items(), shown)},
        float(expected.expected_cards),
        float(expected.assassin_chance),
        (clue, *expected.unknown_cards) if expected.unknown_clue else expected.unknown_cards,
        bool(board.remaining(Role.ASSASSIN)),
    )
