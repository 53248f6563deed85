"""The reports of `evaluate` and `tournament`."""

from collections.abc import Mapping

import pandas as pd

from evaluation.offline.agreement import AGREEMENT
from evaluation.offline.bootstrap import ALL, spread
from evaluation.offline.clue_match import IN_FIRST_FIVE, NO_CLUE
from evaluation.offline.evaluate import Evaluation
from evaluation.offline.games import Mode, Outcome
from evaluation.offline.journal import Fixture
from evaluation.offline.standings import (
    LOSS_SCORE,
    game_table,
    numbers_given,
    signatures,
    standings,
)
from evaluation.reporting import Block, Report, Verbatim
from evaluation.reporting.charts import calibration_chart, interval_chart

_INTERVALS = "Brackets hold 95% intervals, from resampling the boards."
_TELLS_SHOWN = 6
_MODES = {
    Mode.SOLO: ("Solo", f"The score is the mean number of turns; a loss counts {LOSS_SCORE}."),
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


def evaluation_report(result: Evaluation) -> Report:
    """The report on players against recorded play."""
    sections: dict[str, list[Block]] = {"": [*result.notes, _INTERVALS]}
    if not (figures := result.guessers).empty:
        sections["Guessers against people's guesses"] = [
            "Agreement is the share of a person's k picks that are among the guesser's first k. "
            "Log-loss is that of the person's first pick, in nats; lower is better.",
            _by_source(figures, "guesser"),
            interval_chart(_only(figures, AGREEMENT), "source", "Agreement", colour="guesser"),
        ]
    if not (bins := result.first_pick).empty:
        sections["Calibration of the first pick"] = [
            "Of the cards given each chance of being picked first, how many were?",
            spread(bins.sort_values("chance", kind="stable"), ["chance"], "guesser", places=2),
            calibration_chart(bins),
        ]
    if not (bins := result.forecast).empty:
        sections["Calibration of the forecast"] = [
            "Of the targets of people's clues given each chance, how many did a guesser find "
            "before a miss?",
            spread(_as_text(bins, "said"), ["chance", "cases", "said"], places=2),
            calibration_chart(bins),
        ]
    if not (figures := result.generators).empty:
        refusals = _only(figures, NO_CLUE).query("value > 0").to_dict("records")
        sections["Generators against people's clues"] = [
            "How often a person's clue is among those offered for the same cards.",
            _by_source(figures[figures["figure"] != NO_CLUE], "generator"),
            interval_chart(
                _only(figures, IN_FIRST_FIVE), "source", "In first five", colour="generator"
            ),
            *(
                f"{row['generator']} had no clue for {row['value']:.1%} of {row['source']}."
                for row in refusals
                if row["source"] != ALL
            ),
        ]
    if not (figures := result.detector).empty:
        tells = result.tells.groupby("generator", sort=False).head(_TELLS_SHOWN)
        sections["Telling the generator from a person"] = [
            "A classifier's AUC on boards that it never saw: 0.5 is chance, and 1 is certainty.",
            _by_source(figures, "generator"),
            interval_chart(figures, "source", "AUC", colour="generator"),
            "The features that tell most, with their means. Each AUC is the feature's own: above "
            "0.5, the generator's clues have more of it.",
            spread(
                _as_text(tells, "people", "machine"),
                ["generator", "feature", "people", "machine"],
            ),
        ]
    tables = (result.guessers, result.forecast, result.generators, result.detector)
    marks = [mark for table in tables for mark in table.get("signature", ())]
    sections["Signatures"] = [Verbatim(list(dict.fromkeys(marks)))]
    return Report("Codenames players against people", sections)


def tournament_report(games: Mapping[Fixture, Outcome]) -> Report:
    """The report on a tournament's games."""
    figures = standings(games)
    sections: dict[str, list[Block]] = {
        "": [
            "Every player here is a program. Self-play, and a partner that is not independent, "
            "flatter a generator: the two players share their mistakes.",
            _INTERVALS,
        ]
    }
    for mode, rows in figures.groupby("mode", sort=False):
        heading, about = _MODES[Mode(str(mode))]
        names = list(rows["figure"].unique())
        leading = rows["figure"].isin(names[:2])
        first = _only(rows, names[0])
        colour = "partner" if first["generator"].is_unique else "guesser"
        sections[heading] = [
            f"{about} Boards: {rows['boards'].max():,}.",
            spread(rows[leading], ["generator", "guesser", "partner"], places=2),
            interval_chart(first, "generator", names[0].capitalize(), colour=colour),
        ]
        if not leading.all():
            sections[heading].append(spread(rows[~leading], ["generator", "guesser"], places=2))
    if not (numbers := numbers_given(games)).empty:
        counts = numbers.pivot_table("clues", "generator", "number", "sum", fill_value=0)
        sections["Clues by number"] = [counts.reset_index()]
    if not (forfeits := game_table(games).dropna(subset="forfeit")).empty:
        sections["Forfeits"] = ["A team that cannot move loses. Each line gives the first cause."]
        sections["Forfeits"] += [
            f"{generator} with {guesser} forfeited {len(rows)}: {rows['forfeit'].iloc[0]}"
            for (generator, guesser), rows in forfeits.groupby(["generator", "guesser"])
        ]
    sections["Signatures"] = [Verbatim(signatures(games))]
    return Report("Codenames tournament", sections)


def _only(figures: pd.DataFrame, name: str) -> pd.DataFrame:
    return figures[figures["figure"] == name]


def _as_text(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return table.assign(**{column: table[column].map("{:.2f}".format) for column in columns})


def _by_source(figures: pd.DataFrame, player: str) -> pd.DataFrame:
    """The players side by side within each source."""
    grouped = pd.concat(rows for _, rows in figures.groupby("source", sort=False))
    return spread(grouped, ["source", player])
