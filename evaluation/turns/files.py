"""Read files of recorded turns, in our own formats or in the public sets' layouts."""

import json
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

from codenames.datafiles.fetch import fetched
from codenames.datafiles.reading import name_of, parse_json, read_text, tidy
from codenames.errors import InvalidInputError
from evaluation import datasets
from evaluation.datasets import Placed
from evaluation.turns.lines import json_fields, split_rows
from evaluation.turns.record import HumanTurn
from evaluation.turns.rows import TURN_COLUMNS, parse_turn

MAX_BYTES = 100_000_000


def read_turns(sources: str | Path | Iterable[str | Path]) -> list[HumanTurn]:
    """The turns in these files, or in the fetched sets "prescott" and "cultural-codes".

    Each file's layout is recognised from its content. Cultural Codes keeps a turn's guess in one
    file and its key and targets in another: given both, they are joined.
    """
    return turns_in(read_files([sources] if isinstance(sources, str | Path) else sources))


def read_files(sources: Iterable[str | Path]) -> Iterator[tuple[str, str]]:
    """The text and the name of each of these files, and of each file of a fetched set."""
    for source in sources:
        paths: list[Path] | None = [Path(source)]
        if str(source).partition("/")[0] in datasets.FETCHABLE and not Path(source).is_file():
            paths = fetched(str(source))
        if not paths:
            raise InvalidInputError(
                f"{source} is not downloaded yet. Run: codenames fetch {source}"
            )
        yield from ((read_text(path, MAX_BYTES), name_of(path)) for path in paths)


def parse_turns(text: str, name: str = "The file") -> list[HumanTurn]:
    """As `read_turns`, from one file's text."""
    return turns_in([(tidy(text), name)])


def turns_in(files: Iterable[tuple[str, str]], *, guesses: bool = True) -> list[HumanTurn]:
    """The turns in each text with its name. Without `guesses`, a table's are not read."""
    turns: list[HumanTurn] = []
    halves = []
    for text, name in files:
        if text.lstrip().startswith(("{", "[")):
            turns += map(_turn, _json_records(text, name))
        elif datasets.is_cultural_codes(text):
            halves.append((text, name))
        else:
            turns += map(_turn, _table_records(text, name, guesses))
    turns += map(_turn, datasets.cultural_codes_records(halves))
    if not turns:
        raise InvalidInputError("There are no turns to read. Give a file of recorded turns.")
    return turns


def _turn(placed: Placed) -> HumanTurn:
    place, record = placed
    try:
        return parse_turn(json_fields(record))
    except InvalidInputError as error:
        raise InvalidInputError(f"{place}: {error}") from None


def _table_records(text: str, name: str, guesses: bool) -> Iterator[Placed]:
    columns = {**TURN_COLUMNS, "guesses": ()} if guesses else TURN_COLUMNS
    line = None
    for line, fields in split_rows(StringIO(text), name, columns):
        if isinstance(fields, str):
            raise InvalidInputError(f"{name}, line {line}: {fields}")
        yield f"{name}, line {line}", {**fields, "source": fields.get("source", "").lower()}
    if line is None:
        raise InvalidInputError(f"{name} has a header, but no clues under it.")


def _json_records(text: str, name: str) -> Iterator[Placed]:
    """From JSON lines, one JSON list or object, or Prescott's object of boards."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        if not lines[0][1].rstrip().endswith("}"):
            parse_json(text, name)
        for number, line in lines:
            yield f"{name}, line {number}", parse_json(line, f"{name}, line {number},")
        return
    if isinstance(whole, dict) and "clue" not in json_fields(whole) and "words" not in whole:
        yield from datasets.prescott_records(whole, name)
    else:
        listed = whole if isinstance(whole, list) else [whole]
        yield from ((f"{name}, turn {number}", one) for number, one in enumerate(listed, 1))
