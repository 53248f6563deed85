"""Recorded turns of people's play, from our own format or from their sources' layouts."""

import hashlib
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from codenames.board import Board, View
from codenames.card import Card, Role, Variant, check_word
from codenames.clue import parse_number
from codenames.datafiles.fetch import fetched
from codenames.datafiles.reading import name_of, parse_json, read_text, tidy
from codenames.datafiles.tables import table_rows, whole_number
from codenames.errors import InvalidInputError
from codenames.text import fold, quoted
from codenames.versions import check_version
from evaluation.offline.layouts import cultural_codes_record, prescott_records

FORMAT_VERSION = 1
MAX_BYTES = 100_000_000
HUMAN = "human"

# A table's header lies within this many characters of its start.
_HEAD = 10_000
_ROLES = {Role.BLUE: "own", Role.RED: "opponent"}
_FETCHABLE = ("prescott", "cultural-codes")


@dataclass(frozen=True)
class HumanTurn:
    """One clue and what people made of it. Every card is spelled as in `words`."""

    source: str
    #: Turns of one game share it, so folds and intervals split on it.
    board: str
    #: The visible cards.
    words: tuple[str, ...]
    #: Each card's role for the giver: own, opponent, neutral or assassin.
    key: Mapping[str, str] | None
    #: "human", or the name of a machine.
    giver: str
    clue: str
    #: None where the source does not record it.
    number: int | None
    #: What the giver meant.
    targets: tuple[str, ...] | None
    #: Each person's picks, in order.
    guesses: tuple[tuple[str, ...], ...]
    gpt4_guess: tuple[str, ...] | None = None
    #: Who gave the clue, where a study must keep people from judging their own.
    author: str | None = None

    @property
    def ordered(self) -> bool:
        """Whether a guess is in the order of picking. Connector's are in alphabetical order."""
        return self.source != "connector"

    @property
    def givers(self) -> int:
        """How many people gave this clue. Connector has one turn for all who did."""
        return max(1, len(self.guesses)) if self.source == "connector" else 1

    @property
    def targets_given(self) -> bool:
        """Whether the game chose the targets, as Connector does, rather than the giver."""
        return self.source == "connector"

    def to_board(self, own: Iterable[str] | None = None) -> Board:
        """The board with the giver as blue.

        Without a key, blue has the cards in `own`, or else the targets. The rest are neutral.
        """
        ours = set(own or self.targets or ())
        key = self.key or {word: "own" if word in ours else "neutral" for word in self.words}
        cards = tuple(Card(word, Role.parse(key[word])) for word in self.words)
        duet = self.source == "cultural-codes" and self.key is not None
        return Board(cards, Variant.DUET if duet else Variant.CLASSIC)


def read_turns(sources: str | Path | Iterable[str | Path]) -> list[HumanTurn]:
    """The turns in these files, or in the fetched sets "prescott" and "cultural-codes".

    Each file's layout is recognised from its content. Cultural Codes keeps a turn's guess in one
    file and its key and targets in another: given both, they are joined.
    """
    listed = [sources] if isinstance(sources, str | Path) else sources
    paths = (path for source in listed for path in _paths(source))
    return _parse((read_text(path, MAX_BYTES), name_of(path)) for path in paths)


def parse_turns(text: str, name: str = "The file") -> list[HumanTurn]:
    """As `read_turns`, from one file's text."""
    return _parse([(tidy(text), name)])


def _parse(files: Iterable[tuple[str, str]]) -> list[HumanTurn]:
    turns: list[HumanTurn] = []
    halves: list[_Half] = []
    for text, name in files:
        if text.lstrip().startswith(("{", "[")):
            turns += _read_json(text, name)
        elif "basetext" in fold(text[:_HEAD]):
            halves += _read_cultural_codes(text, name)
        else:
            raise InvalidInputError(
                f"{name} holds no recorded turns. Give JSON lines with one turn a line, Prescott's "
                "combined-data.json, or a CSV file of Cultural Codes."
            )
    turns += _join(halves)
    if not turns:
        raise InvalidInputError("There are no turns to read. Give a file of recorded turns.")
    return turns


def sample_boards(turns: Sequence[HumanTurn], count: int, *, seed: int = 0) -> list[HumanTurn]:
    """The turns of at most this many boards from each source."""
    if count < 1:
        raise InvalidInputError(f"Keep 1 or more boards from each source, not {count}.")
    boards = sorted({(turn.source, turn.board) for turn in turns})
    kept = set()
    for _, group in groupby(boards, key=lambda board: board[0]):
        listed = list(group)
        kept.update(random.Random(seed).sample(listed, min(count, len(listed))))
    return [turn for turn in turns if (turn.source, turn.board) in kept]


def digest(turns: Iterable[HumanTurn]) -> str:
    """A short name for just these turns, for signatures."""
    return hashlib.sha256(repr(list(turns)).encode()).hexdigest()[:8]


def _paths(source: str | Path) -> list[Path]:
    if str(source).partition("/")[0] not in _FETCHABLE or Path(source).is_file():
        return [Path(source)]
    if paths := fetched(str(source)):
        return paths
    raise InvalidInputError(f"{source} is not downloaded yet. Run: codenames fetch {source}")


def _read_json(text: str, name: str) -> list[HumanTurn]:
    turns = []
    for place, record in _records(text, name):
        try:
            turns.append(_turn(record))
        except InvalidInputError as error:
            raise InvalidInputError(f"{name}, {place}: {error}") from None
    return turns


def _records(text: str, name: str) -> Iterator[tuple[str, Any]]:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        if not lines[0][1].rstrip().endswith("}"):
            parse_json(text, name)
        for number, line in lines:
            yield f"line {number}", parse_json(line, f"{name}, line {number},")
        return
    if isinstance(whole, dict) and "words" not in whole:
        for number, entry in enumerate(whole.values()):
            yield from ((f"board {number + 1}", turn) for turn in prescott_records(entry, number))
    else:
        listed = whole if isinstance(whole, list) else [whole]
        yield from ((f"turn {number}", record) for number, record in enumerate(listed, 1))


def _turn(record: object) -> HumanTurn:
    if not isinstance(record, dict):
        raise InvalidInputError(f"A turn is a JSON object, not {quoted(record)}.")
    fields = {
        name.strip().lower(): value for name, value in record.items() if value not in (None, "")
    }
    check_version(whole_number(fields.get("version", FORMAT_VERSION)), FORMAT_VERSION, "turn")
    if not isinstance(fields.get("words"), list) or "clue" not in fields:
        raise InvalidInputError('A turn needs "words", a list of the visible cards, and "clue".')
    words = View.of(fields["words"]).visible
    spelled = {fold(word): word for word in words}

    def cards(listed: object, what: str, strict: bool = True) -> tuple[str, ...]:
        if not isinstance(listed, list):
            raise InvalidInputError(f"{what} must be a list of cards, not {quoted(listed)}.")
        for word in listed:
            if fold(check_word(word)) not in spelled and strict:
                raise InvalidInputError(f'{what} names {quoted(word)}, which is not in "words".')
        return tuple(dict.fromkeys(spelled.get(fold(w), w) for w in map(str, listed)))

    key = fields.get("key")
    if key is not None:
        if not isinstance(key, dict) or not len(cards([*key], '"key"')) == len(key) == len(words):
            raise InvalidInputError('"key" must give one role to each card in "words".')
        roles = {spelled[fold(word)]: Role.parse(role) for word, role in key.items()}
        key = {word: _ROLES.get(roles[word], roles[word].value) for word in words}
    guesses = fields.get("guesses", [])
    if not isinstance(guesses, list) or any(isinstance(guess, str) for guess in guesses):
        raise InvalidInputError('"guesses" must hold one list of cards for each person.')
    targets = cards(fields.get("targets", []), '"targets"') or None
    stated = fields.get("number", targets and len(targets))
    number = None if stated is None else parse_number(whole_number(stated))
    return HumanTurn(
        source=str(fields.get("source", "unnamed")),
        board=str(fields.get("board", " ".join(sorted(words)))),
        words=words,
        key=key,
        giver=str(fields.get("giver", HUMAN)).strip().lower(),
        clue=check_word(fields["clue"], "clue").strip(),
        number=number if isinstance(number, int) else None,
        targets=targets,
        guesses=tuple(cards(guess, '"guesses"') for guess in guesses if guess != []),
        # GPT-4 sometimes named a word that was not on the board.
        gpt4_guess=cards(fields.get("gpt4_guess", []), '"gpt4_guess"', strict=False) or None,
        author=str(fields.get("author", "")).strip() or None,
    )


@dataclass(frozen=True)
class _Half:
    """A row of Cultural Codes. The two halves of a turn have the same place in their files."""

    place: int
    turn: HumanTurn


def _read_cultural_codes(text: str, name: str) -> Iterator[_Half]:
    columns: dict[str, Sequence[str]] = {"base_text": (), "output": ()}
    for place, row in enumerate(table_rows(text.splitlines(True), columns, columns, name)):
        try:
            if row.problem:
                raise InvalidInputError(f"{row.problem}.")
            record = cultural_codes_record(row.cells["base_text"], row.cells["output"])
            yield _Half(place, _turn({"source": "cultural-codes", **record}))
        except InvalidInputError as error:
            raise InvalidInputError(f"{name}, line {row.line}: {error}") from None


def _join(halves: Sequence[_Half]) -> Iterator[HumanTurn]:
    keyed = {(half.place, half.turn.clue): half.turn for half in halves if half.turn.key}
    turns = []
    for half in halves:
        turn = half.turn
        if turn.key:
            continue
        if other := keyed.pop((half.place, turn.clue), None):
            key = {word: (other.key or {}).get(word, "own") for word in turn.words}
            targets = tuple(word for word in other.targets or () if word in key) or None
            turn = replace(turn, key=key, targets=targets, number=other.number)
        turns.append(turn)
    # The files do not name their games. A game's rows are adjacent and share most of their words.
    game, seen = -1, set[str]()
    for turn in (*turns, *keyed.values()):
        if 2 * len(seen.intersection(turn.words)) <= len(turn.words):
            game, seen = game + 1, set()
        seen.update(turn.words)
        yield replace(turn, board=f"d{game}")
