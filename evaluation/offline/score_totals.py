"""The means of a file's scored clues, kept as the rows stream past."""

from collections import defaultdict
from math import sqrt
from typing import Any

from codenames.text import fold
from evaluation.names import name_key
from evaluation.offline.scoring import BadRow, ScoredClue

#: What rows can be grouped by, besides their other columns.
OWN_GROUPS = ("team", "clue", "number", "legal")
_Z95 = 1.96


class ScoreTotals:
    """Running means of the scored rows. The intervals treat rows as independent.

    A clue that the guesser does not know counts towards legality alone. With `by`, `groups` has
    the same totals for each value of that column.
    """

    def __init__(self, by: str | None = None) -> None:
        self.by = by
        self.scored = self.bad = self.unknown_clues = 0
        self.groups: defaultdict[str, ScoreTotals] = defaultdict(ScoreTotals)
        self._spellings: dict[str, str] = {}
        self._sums: dict[str, tuple[int, float, float]] = {}

    def add(self, row: ScoredClue | BadRow) -> None:
        if self.by is not None:
            group = _value_in(row, self.by)
            self.groups[self._spellings.setdefault(name_key(group), group)].add(row)
        if isinstance(row, BadRow):
            self.bad += 1
            return
        self.scored += 1
        self.unknown_clues += row.unknown_clue
        for name in ["legal", *([] if row.unknown_clue else ["expected_cards", "assassin_chance"])]:
            value = float(getattr(row, name))
            count, total, squares = self._sums.get(name, (0, 0.0, 0.0))
            self._sums[name] = (count + 1, total + value, squares + value * value)

    def figures(self) -> list[dict[str, Any]]:
        """Each mean with its 95% interval."""
        figures = []
        for name, (count, total, squares) in self._sums.items():
            value, low, high = total / count, None, None
            # The squares of chances add up to their sum only if every one is 0 or 1.
            if name != "expected_cards" and squares == total:
                low, high = _wilson(value, count)
            elif count > 1:
                half = _Z95 * sqrt(max(squares / count - value**2, 0) / (count - 1))
                low, high = max(value - half, 0), value + half
                high = high if name == "expected_cards" else min(high, 1)
            figures.append({"figure": name, "value": value, "low": low, "high": high})
        return figures

    def to_dict(self) -> dict[str, Any]:
        """The counts and the means, as `--json` gives them."""
        counts = {"scored": self.scored, "bad": self.bad, "unknown_clues": self.unknown_clues}
        groups = [{"group": name} | group.to_dict() for name, group in self.groups.items()]
        return counts | {"means": self.figures()} | ({"groups": groups} if groups else {})


def _value_in(row: ScoredClue | BadRow, column: str) -> str:
    """The row's value in the column, whose name may be in any case."""
    values = {name: getattr(row, name, None) for name in OWN_GROUPS}
    values |= {fold(name): value for name, value in row.columns.items()}
    value = row.columns.get(column, values.get(fold(column)))
    return "" if value is None else str(value)


def _wilson(share: float, count: int) -> tuple[float, float]:
    """A normal interval would claim certainty from a few clues that are all legal."""
    pull = _Z95**2 / count
    centre, reach = share + pull / 2, sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    return min(max(low, 0), share), max(min(high, 1), share)
