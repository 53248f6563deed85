"""Read files of recorded turns, in our own formats or in the public sets' layouts."""

import json
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from pathlib import Path

from codenames.datafiles.fetch import fetched
from codenames.datafiles.notes import note
from codenames.datafiles.reading import name_of, parse_json, read_text, tidy
from codenames.errors import InvalidInputError
from codenames.formats.entries import at
from codenames.language import ENGLISH, load_language
from codenames.text import counted, fold
from evaluation import datasets
from evaluation.datasets import Placed
from evaluation.turns.lines import LOOK_AHEAD, JsonFields, is_json_lines, split_rows
from evaluation.turns.record import HumanTurn
from evaluation.turns.rows import TURN_COLUMNS, check_row_version, note_language, parse_turn

MAX_BYTES = 100_000_000
# Enough to show what is wrong, without burying the report.
_BAD_TURNS_NAMED = 20
_TURN_NAMES = frozenset(map(fold, ("words", "clue", *TURN_COLUMNS["clue"])))
_JSON_COLUMNS = {**TURN_COLUMNS, "guesses": (), "gpt4_guess": ()}


def read_turns(
    sources: str | Path | Iterable[str | Path], *, language: str = ENGLISH
) -> list[HumanTurn]:
    """The turns in these files, or in the fetched sets "prescott" and "cultural-codes".

    Each file's layout is recognised from its content. Cultural Codes keeps a turn's guess in one
    file and its key and targets in another: given both, they are joined. Bad turns are
    left out and counted in a note, unless they are most of a file, which is then refused.
    `language` is that of the turns that name none.
    """
    listed = [sources] if isinstance(sources, str | Path) else sources
    return turns_in(read_files(listed), language=language)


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


def turns_in(
    files: Iterable[tuple[str, str]],
    *,
    language: str = ENGLISH,
    guesses: bool = True,
    left_out: list[str] | None = None,
) -> list[HumanTurn]:
    """The turns in each text with its name. Without `guesses`, a table's are not read.

    What is wrong with each bad turn is added to `left_out`.
    """
    language = load_language(language).code
    turns: list[HumanTurn] = []
    halves, bad = [], [] if left_out is None else left_out
    for text, name in files:
        if text.lstrip().startswith(("{", "[")):
            turns += _good_turns(_json_records(text, name), name, language, bad)
        elif is_json_lines(islice(StringIO(text), LOOK_AHEAD)):
            turns += _good_turns(_json_lines(text, name), name, language, bad)
        elif datasets.is_cultural_codes(text):
            halves.append((text, name))
        else:
            turns += _good_turns(_table_records(text, name, guesses), name, language, bad)
    joined = datasets.cultural_codes_records(halves)
    turns += _good_turns(joined, "Cultural Codes", language, bad)
    if not turns:
        raise InvalidInputError("There are no turns to read. Give a file of recorded turns.")
    return turns


def _good_turns(
    records: Iterable[Placed], name: str, language: str, left_out: list[str]
) -> list[HumanTurn]:
    turns, bad, named = [], [], JsonFields(name, _JSON_COLUMNS)
    for place, record in records:
        if isinstance(record, dict):
            with at(place):
                check_row_version(named(record))
        try:
            if isinstance(record, InvalidInputError):
                raise record
            turns.append(parse_turn(named(record), language))
        except InvalidInputError as error:
            bad.append(f"{place}: {error}")
    if len(bad) > len(turns):
        count = f" In all, {len(bad):,} of {len(bad) + len(turns):,} turns are bad."
        raise InvalidInputError(bad[0] + (count if len(bad) > 1 else ""))
    if bad:
        note(f"Left out {counted(len(bad), 'bad turn')} of {len(bad) + len(turns):,}.")
    for problem in bad[:_BAD_TURNS_NAMED]:
        note(problem)
    if turns:
        note_language(turns[0].view(), name)
    left_out += bad
    return turns


def _table_records(text: str, name: str, guesses: bool) -> Iterator[Placed]:
    columns = {**TURN_COLUMNS, "guesses": ()} if guesses else TURN_COLUMNS
    line = None
    for line, fields, _ in split_rows(StringIO(text), name, columns):
        if isinstance(fields, str):
            yield f"{name}, line {line}", InvalidInputError(fields)
        else:
            yield f"{name}, line {line}", {**fields, "source": fields.get("source", "").lower()}
    if line is None:
        raise InvalidInputError(f"{name} has a header, but no clues under it.")


def _json_line(line: str) -> object:
    try:
        return parse_json(line, "It")
    except InvalidInputError as error:
        return InvalidInputError(str(error).replace("line 1, ", ""))


def _json_lines(text: str, name: str) -> Iterator[Placed]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield f"{name}, line {number}", _json_line(line)


def _json_records(text: str, name: str) -> Iterator[Placed]:
    """From JSON lines, one JSON list or object, or Prescott's object of boards."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        if not text.lstrip().partition("\n")[0].rstrip().endswith("}"):
            parse_json(text, name)
        yield from _json_lines(text, name)
        return
    if isinstance(whole, dict) and _TURN_NAMES.isdisjoint(map(fold, whole)):
        yield from datasets.prescott_records(whole, name)
    else:
        listed = whole if isinstance(whole, list) else [whole]
        yield from ((f"{name}, turn {number}", one) for number, one in enumerate(listed, 1))
