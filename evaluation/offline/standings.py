"""A tournament's games as tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import nan
from statistics import median

import pandas as pd

from codenames.language import ENGLISH
from codenames.rules import Ending
from codenames.signature import signature
from evaluation.offline.bootstrap import mean
from evaluation.offline.games import FORFEIT, GENERATOR, GUESSER, Mode, Outcome
from evaluation.offline.journal import Fixture
from evaluation.offline.partners import relation

#: The turns that a lost solo game counts as.
LOSS_SCORE = 25
SCORE, WON, LOST = "solo score", "won", "lost"
CARDS_A_TURN, RIGHT_GUESSES = "cards a turn", "right guesses"
#: What `costs` counts for a language model. A rejected reply was illegal or unreadable.
USAGE = ("replies", "rejected", "cached", "prompt_tokens", "completion_tokens")

# Each figure as the column that is averaged and the column that weighs it.
_FIGURES = {
    SCORE: ("score", None),
    WON: ("won", None),
    LOST: ("lost", None),
    "assassin": ("assassin", None),
    CARDS_A_TURN: ("found", "turns"),
    RIGHT_GUESSES: ("found", "guesses"),
}


def game_table(games: Mapping[Fixture, Outcome]) -> pd.DataFrame:
    """One row for each team in each game. `board` is the seed that deals the board."""
    return pd.DataFrame([row for game in games.items() for row in _sides(*game)])


def standings(games: Mapping[Fixture, Outcome]) -> pd.DataFrame:
    """Each team's figures in each mode. `partner` marks self-play.

    `forfeits` says how many of its `games` it lost by not moving. They count as any other loss.
    """
    figures = []
    teams = game_table(games).groupby(["mode", "generator", "guesser", "players"], sort=False)
    for (mode, generator, guesser, players), rows in teams:
        labels = {"mode": mode, "generator": generator, "guesser": guesser}
        labels["partner"] = relation(str(generator), str(guesser))
        counts = {"games": len(rows), "forfeits": int(rows["forfeit"].count())}
        mark = {"signature": f"{run_signature(games, str(mode), rows)} {players}"}
        for name, (column, per) in _FIGURES.items():
            if name in ((WON,) if mode == Mode.SOLO else (SCORE, LOST)):
                continue
            counted = rows[rows[per] > 0] if per else rows
            if counted.empty:
                continue
            if per:
                counted = counted.assign(found=counted[column] / counted[per], weight=counted[per])
            found = mean(counted, column, share=name not in (SCORE, CARDS_A_TURN))
            figures.append(labels | {"figure": name, **found, **mark, **counts})
    return pd.DataFrame(figures)


def signatures(games: Mapping[Fixture, Outcome]) -> list[str]:
    """The signature of each mode's boards and settings, and then of each player."""
    modes = game_table(games).groupby("mode", sort=False)
    runs = [run_signature(games, str(mode), rows) for mode, rows in modes]
    return [*runs, *dict.fromkeys(player for game in games for player in game.signatures)]


def numbers_given(games: Mapping[Fixture, Outcome]) -> pd.DataFrame:
    """How many of each generator's clues had each number."""
    counts = Counter(
        (game.player(turn.team, GENERATOR), str(turn.number))
        for game, outcome in games.items()
        for turn in outcome.turns
    )
    rows = [(*labels, count) for labels, count in sorted(counts.items())]
    return pd.DataFrame(rows, columns=["generator", "number", "clues"])


def costs(games: Mapping[Fixture, Outcome]) -> pd.DataFrame:
    """Each player's moves, its median seconds for one, and what its language model used."""
    times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    usage: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for game, outcome in games.items():
        for turn in outcome.turns:
            for seat, seconds in ((GENERATOR, turn.clue_seconds), (GUESSER, turn.guess_seconds)):
                if seconds is not None:
                    times[game.player(turn.team, seat), seat].append(seconds)
        for place, used in outcome.usage.items():
            side, seat = place.split()
            usage[game.player(side, seat), seat].update(used)
    return pd.DataFrame(
        [
            (*who, len(times[who]), median(times[who] or [nan]), *(usage[who][n] for n in USAGE))
            for who in dict.fromkeys([*times, *usage])
        ],
        columns=["player", "seat", "moves", "seconds", *USAGE],
    )


def run_signature(games: Mapping[Fixture, Outcome], mode: str, rows: pd.DataFrame) -> str:
    """The signature of the boards and settings behind these rows of `game_table`."""
    first, seeds = next(iter(games)), f"{rows['board'].min()}-{rows['board'].max()}"
    language = None if first.language == ENGLISH else first.language
    return signature(mode, seeds=seeds, deck=first.deck, exact=first.exact, language=language)


def _sides(game: Fixture, outcome: Outcome) -> Iterator[dict[str, object]]:
    # In Duet, one generator and one guesser play both colours.
    together = game.mode == Mode.DUET
    for place, (side, team) in enumerate((("blue", game.blue), ("red", game.red))):
        if team is None:
            continue
        turns = [turn for turn in outcome.turns if together or turn.team == side]
        won, ended_it = outcome.winner == side, together or outcome.last == side
        forfeited = ended_it and outcome.ending == FORFEIT
        yield {
            "mode": game.mode,
            "generator": team.generator,
            "guesser": team.guesser,
            "board": game.seed,
            "side": side,
            "won": won,
            "lost": not won,
            "ending": outcome.ending,
            "assassin": ended_it and outcome.ending == Ending.ASSASSIN,
            "forfeit": outcome.error if forfeited else None,
            "score": (len(turns) if won else LOSS_SCORE) if game.mode == Mode.SOLO else None,
            "turns": len(turns),
            "guesses": sum(len(turn.guesses) for turn in turns),
            "found": sum(turn.roles.count(turn.team) for turn in turns),
            "players": " ".join(game.signatures[2 * place : 2 * place + 2]),
            "failed": outcome.failed if forfeited else None,
            "language": game.language,
            "rival": " ".join(game.signatures[2 - 2 * place : 4 - 2 * place]) or None,
        }
