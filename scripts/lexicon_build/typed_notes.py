"""Read the typed notes in `notes/`. Its README gives their grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from codenames.lexicon.notes import Grade, Relation

FOLDER = Path(__file__).with_name("notes")

_RELATIONS = {
    "kind": Relation.KIND,
    "eg": Relation.EXAMPLE,
    "is": Relation.IS,
    "does": Relation.DOES,
    "has": Relation.HAS,
    "part": Relation.PART,
    "at": Relation.AT,
    "home": Relation.HOME,
    "for": Relation.FOR,
    "uses": Relation.USES,
    "in": Relation.IN,
    "same": Relation.SAME,
    "opp": Relation.OPPOSITE,
    "say": Relation.PHRASE,
    "with": Relation.WITH,
    "like": Relation.SIBLING,
}
_HEAD = re.compile(r"(.+?)(?: ([123]))?")
_ITEM = re.compile(r"([^()*?]+?) ?([*?]*) ?(?:\(([^()]+)\))?")


@dataclass(frozen=True)
class Pair:
    card: str
    clue: str
    relation: Relation
    grade: Grade
    #: From 0 to 1. A line lists its groups, and each group's words, strongest first.
    weight: float
    saying: str = ""


@dataclass(frozen=True)
class NoteLine:
    head: str
    #: From 1 to 3 if the head is a clue, and 0 if it is a card.
    salience: int
    pairs: tuple[Pair, ...]


def read_lines(pattern: str = "*.txt") -> Iterator[NoteLine]:
    for path in sorted(FOLDER.glob(pattern)):
        for number, text in enumerate(path.read_text("utf-8").splitlines(), 1):
            if text and not text.startswith("#"):
                try:
                    yield _line(text, by_clue=path.name.startswith("clues"))
                except (KeyError, TypeError):
                    raise ValueError(f"{path.name}, line {number} breaks the grammar.") from None


def _line(text: str, by_clue: bool) -> NoteLine:
    first, _, groups = text.partition(":")
    head, salience = _parts(_HEAD, first) if by_clue else (first, "0")
    pairs = []
    for index, group in enumerate(groups.split(";")):
        name, _, items = group.strip().partition(" ")
        for place, item in enumerate(items.split(",")):
            word, marks, saying = _parts(_ITEM, item)
            card, clue = (word, head) if by_clue else (head, word)
            weight = 1 / ((1 + index / 6) * (1 + place / 8))
            relation = _RELATIONS[name]
            pairs.append(Pair(card, clue, relation, _grade(relation, marks), weight, saying))
    return NoteLine(head, int(salience), tuple(pairs))


def _parts(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    if match := pattern.fullmatch(text.strip()):
        return match.groups("")
    raise KeyError(text)


def _grade(relation: Relation, marks: str) -> Grade:
    if relation is Relation.SIBLING:
        return Grade.SIBLING
    if "?" in marks:
        return Grade.LOOSE
    return Grade.OTHER_SENSE if marks else Grade.SURE
