"""What a tournament's report calls its players and teams."""

from collections import Counter
from collections.abc import Iterable

import pandas as pd

from codenames.provenance import is_secret, text_digest
from codenames.registry import player_name, written_options
from evaluation.offline.games import Outcome
from evaluation.offline.journal import Fixture, Team


class Labels:
    """Names as they were typed, less any address or key: a report may be published."""

    def __init__(self, teams: Iterable[Team]) -> None:
        self._teams = set(teams)
        public = {name: _public(name) for team in self._teams for name in vars(team).values()}
        uses = Counter(public.values())
        self._players = {
            name: label if uses[label] == 1 or label == name else f"{label}@{text_digest(name)}"
            for name, label in public.items()
        }

    def team(self, team: Team) -> str:
        """The generator alone, unless it plays with several guessers."""
        generator, guesser = self._players[team.generator], self._players[team.guesser]
        partners = sum(other.generator == team.generator for other in self._teams)
        return generator if partners == 1 else f"{generator} with {guesser}"

    def culprit(self, game: Fixture, outcome: Outcome) -> str:
        """Who forfeited this game, to start a sentence. A version 1 file knows only the team."""
        if outcome.failed is None:
            return f"The team of {self.team(game.team(outcome.last))}"
        return f"The {outcome.failed} {self._players[game.player(outcome.last, outcome.failed)]}"

    def in_table(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table, with labels in the columns that name players."""
        named = table.columns.intersection(["generator", "guesser", "player"])
        return table.assign(**{column: table[column].map(self._players) for column in named})


def _public(player: str) -> str:
    options = written_options(player)
    shown = [f"{n}={text}" for n, text in options.items() if n != "url" and not is_secret(n)]
    if len(shown) == len(options):
        return player
    return ":".join(filter(None, [player_name(player), ",".join(shown)]))
