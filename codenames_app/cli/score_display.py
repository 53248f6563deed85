"""Scored clues as text, CSV or JSON, each written a row at a time."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from codenames.datafiles.tables import safe_cell
from codenames.errors import InvalidInputError
from codenames.guessers import Guesser
from codenames.text import counted, fold, percent, quoted
from codenames_app.cli.output import say, warn
from evaluation.offline.score_totals import OWN_GROUPS, ScoreTotals
from evaluation.offline.scoring import BadRow, ScoredClue
from evaluation.signing import signed

# Programs may count on the place of each column, so a new one comes last.
_CSV_COLUMNS = (
    *("line", "team", "clue", "number", "legal", "reason", "guesses", "expected_cards"),
    *("assassin_chance", "unknown", "error", "signature", "has_assassin", "unknown_clue"),
)
# JSON lines have no header, so the file's own columns are those of this many rows.
_LOOK_AHEAD = 100
_NEGATIVE = re.compile(r"-[\d.,]+([eE][-+]?\d+)?")


@dataclass(frozen=True)
class ScoreDisplay:
    """Prints one file's rows in one form, and adds them to the totals on the way."""

    rows: Iterator[ScoredClue | BadRow]
    name: str
    totals: ScoreTotals
    guesser: Guesser
    #: Whether a guesser played each turn, so that there are picks and no chances.
    played: bool
    #: That of the rows that name none.
    language: str
    #: The signature for each language that a row was scored in.
    _signatures: dict[str, str] = field(default_factory=dict)

    def as_json(self) -> None:
        """Print one JSON object with the rows and their means."""
        _, rows = self._start()
        print('{"rows": [')
        for place, row in enumerate(rows):
            print(("," if place else "") + json.dumps(vars(row)))
        print("], " + json.dumps(self.totals.to_dict() | {"signature": self._signature()})[1:])

    def as_csv(self) -> None:
        """Print every row as CSV, a bad one with its error. Any groups go to standard error."""
        names, rows = self._start(_LOOK_AHEAD)
        writer = csv.writer(sys.stdout, lineterminator="\n")
        own = [f"input_{name}" if name in _CSV_COLUMNS else name for name in names]
        writer.writerow(map(_cell, [*_CSV_COLUMNS, *own]))
        late: set[str] = set()
        for row in rows:
            language = row.language if isinstance(row, ScoredClue) else self.language
            cells = vars(row) | {"signature": self._signature(language)}
            if isinstance(row, ScoredClue):
                cells |= {"guesses": self._guesses(row), "unknown": ", ".join(row.unknown)}
            values = [*map(cells.get, _CSV_COLUMNS), *map(row.columns.get, names)]
            writer.writerow(map(_cell, values))
            if not late and (late := row.columns.keys() - names):
                warn(
                    f"{self.name}, line {row.line}: fields that first appear this late, such as "
                    f"{quoted(min(late))}, have no column in the CSV. --json keeps them."
                )
        self._say_groups(warn)

    def as_text(self) -> None:
        """Print each scored row in sentences, and then the means."""
        for row in self._start()[1]:
            if isinstance(row, ScoredClue):
                self._say_row(row)
        say(f"\nRows scored: {self.totals.scored:,}. Their means, with 95% intervals:")
        self._say_means(self.totals, say)
        self._say_groups(say)
        say(self._signature())

    def _start(self, ahead: int = 1) -> tuple[list[str], Iterable[ScoredClue | BadRow]]:
        """The file's own columns, and its rows. A refusal comes before anything is printed."""
        by = self.totals.by
        head = list(islice(self.rows, ahead if by is None else _LOOK_AHEAD))
        if not head:
            raise InvalidInputError(f"{self.name} has no rows under its header.")
        names = list(dict.fromkeys(name for row in head for name in row.columns))
        if by is not None and fold(by) not in map(fold, groups := [*names, *OWN_GROUPS]):
            raise InvalidInputError(
                f"{self.name} cannot be grouped by {quoted(by)}. Use {', '.join(groups)}."
            )
        return names, map(self._counted, chain(head, self.rows))

    def _counted(self, row: ScoredClue | BadRow) -> ScoredClue | BadRow:
        self.totals.add(row)
        if isinstance(row, BadRow):
            warn(f"{self.name}, line {row.line}: {row.error}")
        elif row.language not in self._signatures:
            self._signatures[row.language] = self._signature(row.language)
        return row

    def _signature(self, language: str | None = None) -> str:
        """The signature in this language, or else in all that were met."""
        if language in self._signatures:
            return self._signatures[language]
        mark = signed(self.guesser, [language] if language else self._signatures or [self.language])
        return f"{mark}|played" if self.played else mark

    def _say_row(self, row: ScoredClue) -> None:
        clue = row.clue if row.number is None else f"{row.clue} {row.number}"
        verdict = "legal." if row.legal else f"ILLEGAL. {row.reason}"
        unknown = f" Unknown: {', '.join(row.unknown)}." if row.unknown else ""
        say(f"Line {row.line}: {clue} for {row.team} is {verdict}{unknown}")
        if self.played:
            lost = " It picked the assassin." if row.assassin_chance else ""
            say(f"  Picks: {self._guesses(row)}. Right: {row.expected_cards:.0f}.{lost}")
            return
        say(f"  Likely guesses: {self._guesses(row)}")
        risk = percent(row.assassin_chance, 1) if row.has_assassin else "none given"
        say(f"  Expected cards: {row.expected_cards:.2f}. Assassin: {risk}.")

    def _say_groups(self, write: Callable[[str], None]) -> None:
        for value, totals in self.totals.groups.items():
            write(f"{self.totals.by} {quoted(value)}: {counted(totals.scored, 'row')} scored.")
            self._say_means(totals, write)

    @staticmethod
    def _say_means(totals: ScoreTotals, write: Callable[[str], None]) -> None:
        for mean in totals.figures():
            interval = "" if mean["low"] is None else f" ({mean['low']:.3f}–{mean['high']:.3f})"
            write(f"  {mean['figure'].replace('_', ' ')}: {mean['value']:.3f}{interval}")
        if totals.unknown_clues:
            write(f"  unknown clues, counted for legality alone: {totals.unknown_clues:,}")

    def _guesses(self, row: ScoredClue) -> str:
        if self.played:
            return ", ".join(row.guesses)
        return ", ".join(f"{word} {percent(chance)}" for word, chance in row.guesses.items())


def _cell(value: object) -> object:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    # A number in one of the user's columns is no formula, and must stay a number.
    return value if _NEGATIVE.fullmatch(str(value)) else safe_cell(value)
