"""Every two teams of a tournament, compared on the boards that both played."""

from collections.abc import Mapping
from itertools import combinations
from math import nan

import pandas as pd

from evaluation.offline.bootstrap import mean
from evaluation.offline.games import Mode, Outcome
from evaluation.offline.journal import Fixture
from evaluation.offline.standings import SCORE, WON, game_table, run_signature

_TEAM = ["generator", "guesser", "players"]


def differences(games: Mapping[Fixture, Outcome]) -> pd.DataFrame:
    """One row for each two teams in each mode: the first's solo score or wins, less the other's.

    Pairing by board takes the luck of the deal out of the interval. `better`, `tied` and `worse`
    count the first team's games. In two-team games, only those between the two count.
    """
    rows = []
    for mode, played in game_table(games).groupby("mode", sort=False):
        run = run_signature(games, str(mode), played)
        for (one, ours), (other, theirs) in combinations(played.groupby(_TEAM, sort=False), 2):
            gaps = _gaps(Mode(str(mode)), ours, theirs)
            if gaps.empty:
                continue
            found = mean(gaps, "gap")
            if found["low"] == found["high"]:
                # Resampling boards that all went one way would claim certainty.
                found["low"] = found["high"] = nan
            lead = -gaps["gap"] if mode == Mode.SOLO else gaps["gap"]
            rows.append(
                {"mode": mode, "generator": one[0], "guesser": one[1]}
                | {"other_generator": other[0], "other_guesser": other[1]}
                | {"figure": SCORE if mode == Mode.SOLO else WON, **found}
                | {"better": sum(lead > 0), "tied": sum(lead == 0), "worse": sum(lead < 0)}
                | {"forfeits": sum(gaps["forfeit"]), "signature": f"{run} {one[2]} {other[2]}"}
            )
    return pd.DataFrame(rows)


def _gaps(mode: Mode, ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """For each two games that go together: the board, the gap, and whether either was forfeited."""
    pairs = ours.merge(theirs, on="board", suffixes=("", "_other"))
    if mode is Mode.TWO_TEAM:
        pairs = pairs.query("rival == players_other & rival_other == players & side != side_other")
    column = "score" if mode is Mode.SOLO else "won"
    return pairs[["board"]].assign(
        gap=pairs[column].astype(float) - pairs[f"{column}_other"].astype(float),
        forfeit=pairs["forfeit"].notna() | pairs["forfeit_other"].notna(),
    )
