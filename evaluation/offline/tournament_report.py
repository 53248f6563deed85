"""The report of `tournament`."""

from collections import Counter
from collections.abc import Iterator, Mapping

import pandas as pd

from codenames.language import ENGLISH, load_language
from codenames.text import counted
from evaluation.offline.bootstrap import INTERVALS, spread
from evaluation.offline.differences import differences
from evaluation.offline.games import FORFEIT, Mode, Outcome
from evaluation.offline.journal import Fixture, Team
from evaluation.offline.labels import Labels
from evaluation.offline.standings import (
    LOSS_SCORE,
    USAGE,
    WON,
    costs,
    numbers_given,
    signatures,
    standings,
)
from evaluation.offline.transcripts import games_to_read
from evaluation.reporting import Block, Report, Verbatim
from evaluation.reporting.charts import interval_chart

_MODES = {
    Mode.SOLO: (
        "Solo",
        f"The score is the mean number of turns, so lower is better; a loss counts {LOSS_SCORE}.",
    ),
    Mode.PACE: (
        "Against the human pace",
        "Red never errs, and finds cards as fast as recorded human teams did.",
    ),
    Mode.TWO_TEAM: (
        "Two teams",
        "Each team meets every other twice a board, once on each side. A lone team plays itself.",
    ),
    Mode.DUET: ("Duet", "The generator and the guesser play both sides, with nine turns."),
}
# Six teams have this many pairs. Past it, a table of them all cannot be read.
_PAIRS_SHOWN = 15
_CAUSES_SHOWN = 3


def tournament_report(games: Mapping[Fixture, Outcome], *, transcripts: bool = True) -> Report:
    """The report on a tournament's games. With `transcripts`, it tells a few of them in full."""
    labels = Labels(team for game in games for team in (game.blue, game.red) if team)
    sections: dict[str, list[Block]] = {
        "": [
            "Every player here is a program. Self-play, and a partner that is not independent, "
            "flatter a generator: the two players share their mistakes.",
            INTERVALS,
        ]
    }
    if (language := next(iter(games)).language) != ENGLISH:
        sections[""].append(f"The games were played in {load_language(language).name}.")
    paired = differences(games)
    for mode, rows in labels.in_table(standings(games)).groupby("mode", sort=False):
        heading, about = _MODES[Mode(str(mode))]
        sections[heading] = [f"{about} Boards: {rows['boards'].max():,}.", *_standings(rows)]
        if not (paired.empty or (pairs := paired[paired["mode"] == mode]).empty):
            sections[f"{heading}: head to head"] = list(_head_to_head(pairs, labels))
    sections["Forfeits"] = list(_forfeits(games, labels))
    if not (numbers := labels.in_table(numbers_given(games))).empty:
        counts = numbers.pivot_table("clues", "generator", "number", "sum", fill_value=0)
        sections["Clues by number"] = [counts.reset_index()]
    sections["Time and tokens"] = list(_costs(labels.in_table(costs(games))))
    sections["Games to read"] = list(games_to_read(games, labels)) if transcripts else []
    sections["Signatures"] = [Verbatim(signatures(games))]
    return Report("Codenames tournament", {name: part for name, part in sections.items() if part})


def _standings(rows: pd.DataFrame) -> Iterator[Block]:
    names = list(rows["figure"].unique())
    first, rest = rows[rows["figure"] == names[0]], rows[rows["figure"] != names[0]]
    table = spread(first, ["generator", "guesser", "partner", "forfeits"], places=2)
    yield table[["generator", "guesser", names[0], "forfeits", "partner"]]
    colour = "partner" if first["generator"].is_unique else "guesser"
    yield interval_chart(first, "generator", names[0].capitalize(), colour=colour)
    yield spread(rest, ["generator", "guesser"], places=2)


def _head_to_head(pairs: pd.DataFrame, labels: Labels) -> Iterator[Block]:
    records = pairs.to_dict("records")
    figure = "share of wins" if records[0]["figure"] == WON else records[0]["figure"]
    pairs = pairs.assign(
        figure="difference",
        team=[labels.team(Team(row["generator"], row["guesser"])) for row in records],
        less=[labels.team(Team(row["other_generator"], row["other_guesser"])) for row in records],
    )
    teams = list(dict.fromkeys([*pairs["team"], *pairs["less"]]))
    table = pd.DataFrame("–", teams, teams)
    for row in pairs.to_dict("records"):
        counts = [str(row[name]) for name in ("better", "tied", "worse")]
        table.loc[row["team"], row["less"]] = "–".join(counts)
        table.loc[row["less"], row["team"]] = "–".join(reversed(counts))
    yield "The games in which the row's team did better than the column's, as well, and worse."
    yield table.reset_index(names="better–tied–worse")
    yield (
        f"One team's {figure} less another's, paired by board. A difference is clear where its "
        "interval leaves out 0, though one in twenty does so by chance. Forfeits count as losses."
    )
    if len(pairs) > _PAIRS_SHOWN:
        pairs = pairs[pairs["team"] == teams[0]]
        yield "Only the first team's are shown. --json has them all."
    yield spread(pairs, ["team", "less"], places=2).assign(forfeits=list(pairs["forfeits"]))


def _forfeits(games: Mapping[Fixture, Outcome], labels: Labels) -> Iterator[str]:
    causes: dict[str, Counter[str | None]] = {}
    for game, outcome in games.items():
        if outcome.ending == FORFEIT:
            causes.setdefault(labels.culprit(game, outcome), Counter())[outcome.error] += 1
    if causes:
        yield "A team that cannot move loses that game."
    for who, errors in causes.items():
        commonest = errors.most_common(_CAUSES_SHOWN)
        for error, count in commonest:
            yield f"{who} forfeited {count:,}: {error}"
        if others := errors.total() - sum(count for _, count in commonest):
            yield f"{who} forfeited {others:,} more, for other causes."
    if broken := sum(outcome.breakdown for outcome in games.values()):
        yield (
            f"In {counted(broken, 'game')} a player raised an error or its endpoint failed. "
            "Run the same tournament again, and just those are replayed."
        )


def _costs(players: pd.DataFrame) -> Iterator[Block]:
    if not players.empty:
        yield "The median seconds for a move, by the clock, so a busy machine adds to them."
        yield players.drop(columns=list(USAGE))
    if not (models := players[players["replies"] + players["cached"] > 0]).empty:
        yield (
            "Language models. A rejected reply was illegal or unreadable, and the model was asked "
            "again or forfeited. A cached one cost no tokens."
        )
        names = {"prompt_tokens": "tokens in", "completion_tokens": "tokens out"}
        yield models.drop(columns=["moves", "seconds"]).rename(columns=names)
