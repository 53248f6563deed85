"""Score a file of boards and clues, one row at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from codenames import registry, rules
from codenames.board import Board
from codenames.card import Role
from codenames.clue import Number
from codenames.datafiles.reading import name_of, stream_lines
from codenames.errors import CodenamesError, InvalidInputError
from codenames.forecast import Forecast, forecast
from codenames.guessers import Guesser
from codenames.language import ENGLISH, load_language
from codenames.legality import check_clue
from evaluation.offline.failures import FAILURES, cause_of
from evaluation.turns.lines import split_rows
from evaluation.turns.rows import ClueRow, Fields, note_language, parse_row

_LIKELY = 3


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
    #: The figures then say more about the model than about the clue.
    unknown_clue: bool = False
    #: The row's other columns, as the file has them.
    columns: Fields = field(default_factory=dict, compare=False)
    language: str = ENGLISH


@dataclass(frozen=True)
class BadRow:
    line: int
    error: str
    columns: Fields = field(default_factory=dict, compare=False)


def score_file(
    path: str | Path, *, guesser: str | Guesser | None = None, language: str = ENGLISH
) -> Iterator[ScoredClue | BadRow]:
    """Score each row of a CSV or JSON-lines file, in constant memory. "-" is standard input.

    The figures are the forecast for a person. A `guesser` plays each turn instead, so every
    chance is 0 or 1. `language` is that of the rows that name none.
    """
    reader = None if guesser is None else registry.guessers.shared(guesser)
    language, first = load_language(language).code, True
    for line, fields, others in split_rows(stream_lines(path), name_of(path), keep=True):
        try:
            if isinstance(fields, str):
                raise InvalidInputError(fields)
            row = parse_row(fields, language=language)
            if first:
                note_language(row.cards, name_of(path))
            first = False
            # These two are read, but they are also what a user joins and groups on.
            labels = {"board": row.game, "language": fields.get("language")}
            yield _score(line, row, {n: v for n, v in labels.items() if v} | dict(others), reader)
        except CodenamesError as error:
            yield BadRow(line, str(error), dict(others))


def _score(line: int, row: ClueRow, columns: Fields, guesser: Guesser | None) -> ScoredClue:
    board, clue, number = row.cards, row.clue, row.number
    if not isinstance(board, Board):
        raise InvalidInputError('Its words have no roles. Give "key", or a column for each role.')
    default = Role.BLUE if row.sided else board.starting_team
    team = default if row.team is None else Role.team(row.team)
    if not board.remaining(team):
        raise InvalidInputError(f"There is no {team} card left. Check the team.")
    verdict = check_clue(clue, board)
    if guesser is None:
        expected = forecast(board, team, clue, number)
        shown = max(_LIKELY, number + 1 if isinstance(number, int) else 0)
    else:
        expected = _played(guesser, board, team, clue, 1 if number is None else number)
        shown = len(expected.picked)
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
        bool(expected.unknown_clue),
        columns,
        board.language,
    )


def _played(guesser: Guesser, board: Board, team: Role, clue: str, number: Number) -> Forecast:
    """The turn as this guesser plays it, as a forecast that is certain."""
    try:
        ranking = guesser.rank(board.view(), clue, number, team=team)
        chosen = [board.card(word) for word in guesser.guess(board.view(), clue, number, team=team)]
    except FAILURES as error:
        raise CodenamesError(f"The guesser failed: {cause_of(error)}") from error
    picks = []
    for card in list(dict.fromkeys(chosen))[: rules.picks_left(board, number, 0)]:
        picks.append(card)
        if card.role is not team or len(picks) == len(board.remaining(team)):
            break
    return Forecast(
        {card.word: card.probability for card in ranking},
        {card.word: 1 for card in picks},
        sum(card.role is team for card in picks),
        any(card.role is Role.ASSASSIN for card in picks),
        None,
        ranking[0].unknown_clue,
        tuple(card.word for card in ranking if card.unknown_card),
    )
