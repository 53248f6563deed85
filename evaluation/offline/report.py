"""The report of `evaluate`."""

import pandas as pd

from evaluation.offline.agreement import AGREEMENT
from evaluation.offline.bootstrap import ALL, INTERVALS, spread
from evaluation.offline.clue_match import IN_FIRST_FIVE, NO_CLUE
from evaluation.offline.evaluate import Evaluation
from evaluation.reporting import Block, Report, Verbatim
from evaluation.reporting.charts import calibration_chart, interval_chart

_TELLS_SHOWN = 6


def evaluation_report(result: Evaluation) -> Report:
    """The report on players against recorded play."""
    sections: dict[str, list[Block]] = {"": [*result.notes, INTERVALS]}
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


def _only(figures: pd.DataFrame, name: str) -> pd.DataFrame:
    return figures[figures["figure"] == name]


def _as_text(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return table.assign(**{column: table[column].map("{:.2f}".format) for column in columns})


def _by_source(figures: pd.DataFrame, player: str) -> pd.DataFrame:
    """The players side by side within each source."""
    grouped = pd.concat(rows for _, rows in figures.groupby("source", sort=False))
    return spread(grouped, ["source", player])
