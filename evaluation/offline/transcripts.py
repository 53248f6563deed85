"""A few of a tournament's games, told in full."""

from collections.abc import Iterator, Mapping

import pandas as pd

from codenames.board import Board
from codenames.card import Role
from codenames.rules import Ending
from codenames.text import counted
from evaluation.offline.games import FORFEIT, Mode, Outcome, PlayedTurn
from evaluation.offline.journal import Fixture, Team
from evaluation.offline.labels import Labels
from evaluation.reporting import Block, Verbatim

_Side = tuple[Fixture, Outcome, str]


def games_to_read(games: Mapping[Fixture, Outcome], labels: Labels) -> Iterator[Block]:
    """Each team's worst game and its best."""
    played: dict[Team, list[_Side]] = {}
    for game, outcome in games.items():
        for side in ("blue", "red") if game.red else ("blue",):
            # A win that the rival threw away says nothing of the winner.
            gift = outcome.winner == side != outcome.last and game.red
            if outcome.turns and not gift:
                played.setdefault(game.team(side), []).append((game, outcome, side))
    if played:
        yield "Each team's worst game and its best. A wrong pick has its role in brackets."
    for team, sides in played.items():
        worst, best = min(sides, key=_merit), max(sides, key=_merit)
        chosen = {"Worst": worst, "Best": best} if worst is not best else {"A game": worst}
        for kind, (game, outcome, side) in chosen.items():
            rival = game.team("red" if side == "blue" else "blue")
            against = f", as {side} against {labels.team(rival)}" if game.red else ""
            yield (
                f"{kind} of {labels.team(team)}: {game.mode}, board {game.seed}{against}. "
                f"{_result(game, outcome, side, labels)}"
            )
            if outcome.boards:
                yield Verbatim(list(_key(outcome)))
            table = pd.DataFrame(map(_turn, outcome.turns))
            yield table if table["team"].nunique() > 1 else table.drop(columns="team")
            if outcome.sudden_death:
                yield f"Then, in sudden death: {', '.join(outcome.sudden_death)}."


def _merit(played: _Side) -> tuple[bool, bool, bool, int]:
    """Lowest for a quick assassin, and highest for a quick win. A forfeit tells little."""
    _, outcome, side = played
    won, turns = outcome.winner == side, len(outcome.turns)
    if won:
        return True, True, True, -turns
    return False, outcome.ending == FORFEIT, outcome.ending != Ending.ASSASSIN, turns


def _result(game: Fixture, outcome: Outcome, side: str, labels: Labels) -> str:
    turns = sum(turn.team == side or game.mode == Mode.DUET for turn in outcome.turns)
    result = f"{'Won' if outcome.winner == side else 'Lost'} after {counted(turns, 'clue')}"
    if outcome.ending == FORFEIT:
        return f"{result}. {labels.culprit(game, outcome)} forfeited: {outcome.error}"
    return f"{result}: {outcome.ending}."


def _key(outcome: Outcome) -> Iterator[str]:
    for side, line in zip(("Blue", "Red"), outcome.boards, strict=False):
        if len(outcome.boards) > 1:
            yield f"{side}'s side"
        board = Board.from_line(line)
        for role in Role:
            if words := board.remaining(role):
                yield f"{role}: {', '.join(words)}"


def _turn(turn: PlayedTurn) -> dict[str, str]:
    picks = zip(turn.guesses, turn.roles, strict=True)
    return {
        "team": turn.team,
        "clue": f"{turn.clue} {turn.number}",
        "meant": ", ".join(turn.targets),
        "picked": ", ".join(w if role == turn.team else f"{w} ({role})" for w, role in picks),
        "reason": turn.reason,
    }
