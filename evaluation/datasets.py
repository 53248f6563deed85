"""The public sets of recorded play: a table of their quirks, and readers of their own layouts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from codenames.datafiles.notes import collecting_notes
from codenames.datafiles.tables import table_rows
from codenames.errors import InvalidInputError
from codenames.text import fold

#: A row of our own format, or the error that it has, after the place that it came from.
Placed = tuple[str, Any]


@dataclass(frozen=True, kw_only=True)
class DataSet:
    """How a source's turns differ from those of an ordinary game."""

    #: `codenames fetch` gets it.
    fetchable: bool = False
    #: The shipped association model was fitted to half of its boards.
    fitted: bool = False
    #: A guess is in the order of picking, and not alphabetical.
    ordered: bool = True
    #: One turn stands for all who gave the clue, with a guess for each.
    pooled: bool = False
    #: The game chose the targets, and not the giver.
    targets_given: bool = False
    #: Its keys are one side of a Duet key.
    duet: bool = False
    #: The file with the guesses, if the giver's other cards are recorded only there.
    guess_file: str | None = None
    #: Its language, if that is not English.
    language: str | None = None


DATA_SETS = {
    "prescott": DataSet(fetchable=True, fitted=True),
    "cultural-codes": DataSet(
        fetchable=True, fitted=True, duet=True, guess_file="generate_guess_task"
    ),
    "connector": DataSet(fitted=True, ordered=False, pooled=True, targets_given=True),
    "classic": DataSet(fitted=True),
    "cserhati": DataSet(fitted=True),
    "cserhati-hu": DataSet(language="hu"),
}
FETCHABLE = tuple(name for name, one in DATA_SETS.items() if one.fetchable)

# A table's header lies within this many characters of its start.
_HEAD = 10_000


def data_set(source: str) -> DataSet:
    """The quirks of the turns with this `source`. An unknown one has none."""
    return DATA_SETS.get(source) or DataSet()


def prescott_records(boards: Mapping[str, object], name: str) -> Iterator[Placed]:
    """A person's turn and GPT-4's, from each board of combined-data.json."""
    for number, entry in enumerate(boards.values()):
        place = f"{name}, board {number + 1}"
        if not isinstance(entry, dict):
            yield place, InvalidInputError('A turn needs "words" and "clue".')
            continue
        fields = {field.lower(): _lowered(value) for field, value in entry.items()}
        for giver, prefix in (("human", "human"), ("gpt-4", "gpt")):
            record = {
                "source": "prescott",
                "board": f"p{number}",
                "words": fields.get("words", []),
                "giver": giver,
                "clue": fields.get(f"{prefix}_clue"),
                "targets": fields.get(f"{prefix}_intended_words"),
                "guesses": fields.get(f"human_guess_{prefix}_clue"),
                "gpt4_guess": fields.get(f"gpt_guess_{prefix}_clue"),
            }
            yield f"{place}, {giver}'s clue", record


def is_cultural_codes(text: str) -> bool:
    """Whether a table has the header of Cultural Codes' files."""
    lines = map(fold, text[:_HEAD].split("\n"))
    return any("basetext" in line and "output" in line for line in lines)


def cultural_codes_records(files: Iterable[tuple[str, str]]) -> Iterator[Placed]:
    """The turns in these texts with their names, each joined from its rows in the two tasks."""
    rows = [half for text, name in files for half in _halves(text, name)]
    yield from ((place, record) for _, place, record in rows if not isinstance(record, dict))
    halves = [(turn, place, record) for turn, place, record in rows if isinstance(record, dict)]
    keyed = {turn: (place, record) for turn, place, record in halves if "key" in record}
    joined = []
    for turn, place, record in halves:
        if "key" in record:
            continue
        if turn in keyed:
            _, other = keyed.pop(turn)
            record["key"] = {word: other["key"].get(word, "own") for word in record["words"]}
            record["targets"] = [word for word in other["targets"] if word in record["key"]]
            record["number"] = len(set(other["targets"])) or None
        joined.append((place, record))
    # The files do not name their games. A game's rows are adjacent and share most of their words.
    game, seen = -1, set[str]()
    for place, record in (*joined, *keyed.values()):
        if 2 * len(seen.intersection(record["words"])) <= len(record["words"]):
            game, seen = game + 1, set()
        seen.update(record["words"])
        yield place, record | {"source": "cultural-codes", "board": f"d{game}"}


def _halves(text: str, name: str) -> Iterator[tuple[tuple[int, str], str, Any]]:
    """Each row, after its index and its clue, which the two halves of a turn share."""
    columns = dict.fromkeys(("base_text", "output"), ())
    # The set's other columns describe its players, and are no news to whoever reads it.
    with collecting_notes():
        rows = list(table_rows(text.splitlines(True), columns, columns, name))
    for index, row in enumerate(rows):
        place = f"{name}, line {row.line}"
        record = _half(row.cells["base_text"].lower(), row.cells["output"].lower())
        if row.problem or not record:
            problem = "This is not a row of generate_guess_task or clue_generation_task"
            yield (index, ""), place, InvalidInputError(f"{row.problem or problem}.")
        else:
            yield (index, record["clue"].strip()), place, record


def _half(text: str, output: str) -> dict[str, Any] | None:
    lists = {
        label: re.findall(r"'([^']+)'", listed)
        for label, listed in re.findall(r"(\w{1,9}): \[([^\[\]]*)\]", text)
    }
    if "remaining" in lists and "hint:" in text:
        picks = [word.strip() for word in output.split(",") if word.strip()]
        clue = text.rpartition("hint:")[2]
        return {"words": lists["remaining"], "clue": clue, "guesses": [picks]}
    if lists.keys() >= {"black", "tan", "targets"}:
        roles = (("black", "assassin"), ("tan", "neutral"), ("targets", "own"))
        key = {word: role for label, role in roles for word in lists[label]}
        return {"words": list(key), "key": key, "clue": output, "targets": lists["targets"]}
    return None


def _lowered(value: Any, depth: int = 2) -> Any:
    if isinstance(value, list) and depth:
        return [_lowered(item, depth - 1) for item in value]
    return value.lower() if isinstance(value, str) else value
