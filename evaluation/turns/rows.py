"""The one parser of a row of cards, roles and a clue, for `score`, `evaluate` and `study import`.

A row's fields are a table's cells or a JSON object's values, so a list may come as text.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Any

from codenames.board import Board, View
from codenames.card import Card, Role, check_word
from codenames.clue import Number, parse_number
from codenames.datafiles.notes import note
from codenames.datafiles.tables import SEPARATORS, parse_flag, split_cells, whole_number
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.formats import parse_board
from codenames.language import ENGLISH, load_language
from codenames.language_hint import language_advice
from codenames.text import find_card, fold, quoted
from codenames.versions import check_version
from evaluation.datasets import DATA_SETS, data_set
from evaluation.turns.cells import with_lists
from evaluation.turns.record import HUMAN, SYNTHETIC, HumanTurn, sided_key

#: Version 2 adds the language. An English row is written as version 1, which any release reads.
FORMAT_VERSION = 2

Fields = Mapping[str, Any]
#: Each column with its other names.
Columns = Mapping[str, Sequence[str]]

_ROLE_NAMES = {
    "own": ("our", "ours", "my", "team", "friendly"),
    "blue": ("blues",),
    "opponent": ("opponents", "their", "theirs", "enemy", "opposing", "other team"),
    "red": ("reds",),
    "neutral": ("neutrals", "bystander", "bystanders", "civilian", "civilians", "innocent", "tan"),
    "assassin": ("assassins", "black", "bomb"),
}
_ENDINGS = ("", "word", "words", "card", "cards", "list", "team", "agents", "team words")
_ROLE_COLUMNS: Columns = {
    # `team` alone is a column of its own.
    role: [name for name in map("".join, product((role, *names), _ENDINGS)) if name != "team"]
    for role, names in _ROLE_NAMES.items()
}
#: What `parse_row` reads.
ROW_COLUMNS: Columns = {
    "clue": ("hint", "clue word"),
    "number": ("count", "n", "clue number"),
    "team": ("side",),
    "board": (),
    "words": ("cards", "board words"),
    "key": ("roles",),
    "language": ("lang",),
    "version": (),
    **_ROLE_COLUMNS,
}
#: What `parse_turn` reads from a table, apart from `guesses`.
TURN_COLUMNS: Columns = {
    **ROW_COLUMNS,
    "board": ("item", "game"),
    "targets": ("target", "intended", "target words", "intended words"),
    "giver": ("generator",),
    "author": ("writer",),
    "source": (),
    "synthetic": (),
}

#: The columns that list cards, and so may be spread over numbered ones.
LIST_COLUMNS = (*_ROLE_COLUMNS, "words", "targets")

_AS_COMMAS = str.maketrans(dict.fromkeys((*SEPARATORS, "\n"), ","))
_NO_CARD = ("", "-", "(none)")
_OWN = re.compile(r"\b(own|ours)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ClueRow:
    #: A view where the row gives no roles.
    cards: Board | View
    clue: str
    number: Number | None
    #: The giver's team as the row writes it, if it does.
    team: str | None
    #: Whether the roles are written from the giver's side, which makes the giver blue.
    sided: bool
    #: The name of its game, if it has one.
    game: str | None


def parse_row(fields: Fields, *, language: str = ENGLISH, split_in_doubt: bool = False) -> ClueRow:
    """Read a row's cards, roles and clue. Its fields have the names in `ROW_COLUMNS`.

    The cards are a whole `board` in any form, or `words` with an optional `key`, or a list for each
    role. Beside `words` or such lists, `board` is the game's name. Where only spaces part a
    role's cards, two that could be one phrase are refused or, with `split_in_doubt`, taken as two.
    `language` is that of a row that names none.
    """
    check_row_version(fields)
    fields = with_lists(fields, (*LIST_COLUMNS, "key", "team"))
    if "clue" not in fields:
        raise InvalidInputError("It has no clue.")
    clue = check_word(fields["clue"], "clue").strip()
    number = parse_number(whole_number(fields["number"])) if "number" in fields else None
    lists = {role: fields[role] for role in _ROLE_COLUMNS if role in fields}
    board, words, key, team = map(fields.get, ("board", "words", "key", "team"))
    # `team` names a side or, where nothing else gives them, lists that side's cards.
    has_own = key or lists.keys() & {"own", "blue"}
    if team and not (has_own or Role.named(team) or _has_roles(board or words)):
        lists, team = {"own": team, **lists}, None
    is_named = words is not None or isinstance(key, dict) or (lists and not _has_roles(board))
    if not is_named and board is not None:
        cards: Board | View = _board(board) if key is None else _keyed(board, key)
    else:
        cards = _cards(words, key, lists, split_in_doubt)
    written = key or words or board
    roles = written.values() if isinstance(written, dict) else key
    sided = "own" in lists or bool(_OWN.search(str(roles)))
    game = str(board) if is_named and board is not None else None
    return ClueRow(_in_language(cards, fields, language), clue, number, team, sided, game)


def row_version(language: str) -> int:
    """The version under which a row of this language is written."""
    return 1 if language == ENGLISH else FORMAT_VERSION


def note_language(cards: Board | View, name: str) -> None:
    """Say so if a file's cards were taken as English, but are plainly in another language."""
    if advice := language_advice(cards):
        note(f"{name}: {advice}")


def check_row_version(fields: Fields) -> None:
    """Refuse a row that a later release wrote."""
    check_version(whole_number(fields.get("version", FORMAT_VERSION)), FORMAT_VERSION, "row")


def parse_turn(fields: Fields, language: str = ENGLISH) -> HumanTurn:
    """Read a row as a recorded turn, with its key from the giver's side."""
    source = _source(str(fields.get("source", "unnamed")))
    language = data_set(source).language or language
    row = parse_row(fields, language=language, split_in_doubt=True)
    words, key = row.cards.visible, None
    if isinstance(row.cards, Board):
        team = Role.team(row.team) if row.team and not row.sided else Role.BLUE
        key = sided_key(row.cards, team)
        words = tuple(key)

    def spelled(word: str) -> str | None:
        return None if (place := find_card(word, words)) is None else words[place]

    def named(listed: object, what: str, strict: bool = True) -> tuple[str, ...]:
        if isinstance(listed, str):
            listed = _listed(listed, spaced=_is_spaced(listed) and not spelled(listed))
        if not isinstance(listed, list):
            raise InvalidInputError(f'"{what}" must be a list of cards, not {quoted(listed)}.')
        for word in listed:
            if not spelled(check_word(word)) and strict:
                raise InvalidInputError(f"{quoted(word)} is not one of the cards. Check {what}.")
        return tuple(dict.fromkeys(spelled(word) or word for word in map(str, listed)))

    is_flat = isinstance(fields.get("guesses"), str)
    fields = with_lists(fields, (*LIST_COLUMNS, "guesses", "gpt4_guess"))
    guesses = fields.get("guesses", [])
    if is_flat and isinstance(guesses, list) and all(isinstance(one, str) for one in guesses):
        guesses = [guesses]
    if isinstance(guesses, str):
        guesses = [list(named(guess, "guesses")) for guess in guesses.split(";")]
    if not isinstance(guesses, list) or any(isinstance(guess, str) for guess in guesses):
        raise InvalidInputError('"guesses" must hold one list of cards for each person.')
    targets = named(fields.get("targets", []), "targets") or None
    number = len(targets) if targets and row.number is None else row.number
    synthetic = parse_flag(fields.get("synthetic", False), "synthetic")
    return HumanTurn(
        source=SYNTHETIC if synthetic else source,
        board=row.game or " ".join(sorted(words)),
        words=words,
        key=key,
        giver=str(fields.get("giver", HUMAN)).strip().lower(),
        clue=row.clue,
        number=number if isinstance(number, int) else None,
        targets=targets,
        guesses=tuple(named(guess, "guesses") for guess in guesses if guess != []),
        # GPT-4 sometimes named a word that was not on the board.
        gpt4_guess=named(fields.get("gpt4_guess", []), "gpt4_guess", strict=False) or None,
        author=str(fields.get("author", "")).strip() or None,
        language=row.cards.language,
    )


def _in_language(cards: Board | View, fields: Fields, default: str) -> Board | View:
    """A whole board names its own language, unless that is English."""
    own = None if cards.language == ENGLISH else cards.language
    language = load_language(fields.get("language", own or default)).code
    if own not in (None, language):
        raise InvalidInputError(f"Its language is {language}, but its board's is {own}. Keep one.")
    return cards if language == cards.language else replace(cards, language=language)


def _source(name: str) -> str:
    """A source that means something here, in its own spelling: test data must stay marked."""
    return next((known for known in (SYNTHETIC, *DATA_SETS) if fold(known) == fold(name)), name)


def _cards(words: Any, key: Any, lists: Fields, split_in_doubt: bool) -> Board | View:
    if key is not None and (words is not None or not lists):
        return _keyed(words, key)
    if _has_roles(words):
        return _board(words)
    if words is None and not lists:
        raise InvalidInputError('It has no board. Give "board", "words" or a list for each role.')
    cells = [words or "", *lists.values()]
    spaced = all(isinstance(cell, str) and _is_spaced(cell) for cell in cells)
    if not lists:
        return View.of(_listed(words, spaced))
    if words is not None:
        return _in_order(_by_role(lists, spaced), _listed(words, spaced))
    if spaced and any(" " in cell for cell in lists.values()):
        try:
            # The board reader knows which neighbours are one card, as NEW YORK is.
            return _board("\n".join(f"{role}: {cell}" for role, cell in lists.items()))
        except AmbiguousInputError:
            if not split_in_doubt:
                raise
    return _by_role(lists, spaced)


def _by_role(lists: Fields, spaced: bool) -> Board:
    return _board({role: _listed(cell, spaced) for role, cell in lists.items()})


def _keyed(words: Any, key: Any) -> Board:
    if words is None:
        return _board(key)
    if isinstance(key, dict):
        board, listed = _board(key), _listed(words, _is_spaced(str(words)))
        if not isinstance(listed, list) or len(listed) != len(board.cards):
            raise InvalidInputError('"key" must give one role to each card in "words".')
        return _in_order(board, listed)
    listed, roles = (_listed(cell, _is_spaced(str(cell))) for cell in (words, key))
    if isinstance(words, str) and isinstance(key, str) and not Role.named(key):
        try:
            # The text may be laid out as a grid, or in any other way that a board file may.
            return _board(f"{words}\n\n{key}")
        except InvalidInputError:
            # Plain lists may still be meant: cards such as GREEN and BOARD can look like a layout.
            if len(listed) != len(roles):
                raise
    return _board({"words": listed, "key": roles})


def _in_order(board: Board, words: Any) -> Board:
    """The board in the order and spelling of these words. Those that it lacks are neutral."""
    listed = View.of(words).visible
    cards = [Card(word, Role.NEUTRAL) for word in listed]
    placed = set()
    for card in board.cards:
        if (place := find_card(card.word, listed)) is None or place in placed:
            raise InvalidInputError(f'{quoted(card.word)} has a role, but is not in "words".')
        cards[place] = card if card.word == listed[place] else replace(card, word=listed[place])
        placed.add(place)
    return replace(board, cards=tuple(cards), has_positions=True)


def _has_roles(value: Any) -> bool:
    """Whether one field is a whole board, and not a name or a plain list of words."""
    if value is None or (isinstance(value, list) and all(isinstance(v, str) for v in value)):
        return False
    try:
        # A name such as "game 1: red" reads as a single card.
        return len(_board(value).cards) > 1
    except InvalidInputError:
        return False


def _board(value: Any) -> Board:
    return _parse_board(value if isinstance(value, str) else json.dumps(value))


# A file often has many clues for each board.
_parse_board = lru_cache(maxsize=64)(parse_board)


def _is_spaced(cell: str) -> bool:
    return "," not in cell.translate(_AS_COMMAS)


def _listed(cell: Any, spaced: bool) -> Any:
    """The items in a cell of text. Unless it is `spaced`, "ice cream" is one."""
    if not isinstance(cell, str):
        return cell
    items = cell.split() if spaced else split_cells(cell.translate(_AS_COMMAS), ",")
    return [" ".join(item.split()) for item in items if item not in _NO_CARD]
