"""Score a file of boards and clues, one row at a time."""

import json
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from math import sqrt
from pathlib import Path
from typing import Any

from codenames.board import Board
from codenames.card import Role, check_word
from codenames.clue import Number, parse_number
from codenames.datafiles.reading import name_of, parse_json, stream_lines
from codenames.datafiles.tables import SEPARATORS, table_rows, whole_number
from codenames.errors import CodenamesError, InvalidInputError
from codenames.forecast import forecast
from codenames.formats import parse_board
from codenames.legality import check_clue
from codenames.registry import load_guesser
from codenames.text import fold, quoted
from codenames.versions import check_version

FORMAT_VERSION = 1

_ROLE_COLUMNS = {
    "blue": ("blues", "blue team"),
    "red": ("reds", "red team"),
    "own": ("ours",),
    "opponent": ("opponents", "theirs"),
    "neutral": ("neutrals", "bystander", "bystanders"),
    "assassin": ("assassins", "black"),
}
_COLUMNS = {
    "clue": ("hint", "clue word"),
    "number": ("count", "n"),
    "team": ("side",),
    "board": ("words", "cards"),
    "key": ("roles",),
    "version": (),
    **_ROLE_COLUMNS,
}
_NAMES = {fold(name): column for column, more in _COLUMNS.items() for name in (column, *more)}
# Enough lines for the largest board written one card a line, or for a title above the rows.
_LOOK_AHEAD = 120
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


@dataclass(frozen=True)
class BadRow:
    line: int
    error: str


def score_file(path: str | Path) -> Iterator[ScoredClue | BadRow]:
    """Score each row of a CSV or JSON-lines file, in constant memory. "-" is standard input."""
    for line, fields in _rows(path):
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


def _score(line: int, fields: Mapping[str, Any]) -> ScoredClue:
    version = fields.get("version", FORMAT_VERSION)
    check_version(whole_number(version), FORMAT_VERSION, "row")
    if "clue" not in fields:
        raise InvalidInputError("It has no clue.")
    clue = check_word(fields["clue"], "clue").strip()
    number = parse_number(whole_number(fields["number"])) if "number" in fields else None
    board = _parse_board(_board_text(fields))
    team = Role.team(fields["team"]) if "team" in fields else _default_team(fields, board)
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
        (clue,) * expected.unknown_clue + expected.unknown_cards,
    )


# A file often has many clues for each board.
_parse_board = lru_cache(maxsize=64)(parse_board)


def _board_text(fields: Mapping[str, Any]) -> str:
    board, key = fields.get("board"), fields.get("key")
    if isinstance(key, dict):
        # It names every card. In a recorded turn, "board" is only the game's name.
        return json.dumps(key)
    if parts := [part for part in (board, key) if part is not None]:
        if all(isinstance(part, str) for part in parts):
            return "\n\n".join(parts)
        return json.dumps({"words": board, "key": key} if parts[1:] else parts[0])
    lists = {role: fields[role] for role in _ROLE_COLUMNS if role in fields}
    if not lists:
        raise InvalidInputError('It has no board. Give "board", or a column for each role.')
    if all(isinstance(words, str) for words in lists.values()):
        return "\n".join(f"{role}: {words}" for role, words in lists.items())
    return json.dumps(lists)


def _default_team(fields: Mapping[str, Any], board: Board) -> Role:
    """The team that starts, unless the key is written from the giver's side."""
    key = fields.get("key", fields.get("board"))
    sided = "own" in fields or (isinstance(key, dict) and "own" in key.values())
    return Role.BLUE if sided else board.starting_team


def _rows(path: str | Path) -> Iterator[tuple[int, Mapping[str, Any] | str]]:
    """Each row's line, with its fields or what is wrong with it."""
    rest = stream_lines(path)
    head = list(islice(rest, _LOOK_AHEAD))
    lines = chain(head, rest)
    filled = [line.strip() for line in head if line.strip()] or [""]
    if filled[0] in ("[", "{") or filled[0].startswith("[{"):
        raise InvalidInputError(f"{name_of(path)} must have one JSON object on each line.")
    if filled[0].startswith("{") or 2 * sum(line.startswith("{") for line in filled) >= len(filled):
        yield from ((n, _json_row(line)) for n, line in enumerate(lines, 1) if line.strip())
        return
    stray: deque[int] = deque()
    unclosed = "A quotation mark is not closed."
    for row in table_rows(_without_stray_quotes(lines, stray), _COLUMNS, ["clue"], name_of(path)):
        while stray and stray[0] < row.line:
            yield stray.popleft(), unclosed
        problem = row.problem and f"{row.problem[0].upper()}{row.problem[1:]}."
        yield row.line, problem or {name: cell for name, cell in row.cells.items() if cell}
    yield from ((line, unclosed) for line in stray)


def _json_row(line: str) -> Mapping[str, Any] | str:
    try:
        record = parse_json(line.strip(), "It")
    except InvalidInputError as error:
        return str(error).replace("line 1, ", "")
    if not isinstance(record, dict):
        return f"A row is a JSON object, not {quoted(record)}."
    named = ((_NAMES.get(fold(name)), value) for name, value in record.items())
    return {name: value for name, value in named if name and value not in (None, "")}


def _without_stray_quotes(lines: Iterator[str], stray: deque[int]) -> Iterator[str]:
    """The lines, less those whose open quotation mark would swallow the rows below it."""
    ahead: deque[str] = deque()
    number, inside = 0, False
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        number += 1
        if line.count('"') % 2:
            if not inside:
                ahead.extend(islice(lines, _LOOK_AHEAD - len(ahead)))
                if not _closes_a_cell(ahead):
                    stray.append(number)
                    yield "\n"
                    continue
            inside = not inside
        yield line


def _closes_a_cell(lines: deque[str]) -> bool:
    """Whether the next quotation mark ends a cell, rather than starting one."""
    for line in lines:
        _, mark, after = line.replace('""', "").partition('"')
        if mark:
            return not after.strip() or after.lstrip(" ").startswith(SEPARATORS)
    return False
