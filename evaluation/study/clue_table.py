"""Clues from a spreadsheet: one row a clue, with lists of cards in its cells."""

import re
from collections.abc import Mapping

from codenames.board import View
from codenames.card import Role, check_word
from codenames.clue import parse_number
from codenames.datafiles.tables import parse_flag, table_rows, whole_number
from codenames.errors import InvalidInputError
from codenames.text import fold, quoted
from evaluation.study.design import HUMAN, SYNTHETIC
from evaluation.turns import HumanTurn

_ROLES = ("own", "opponent", "neutral", "assassin")
_COLUMNS = {
    "clue": ("hint", "clue word"),
    "number": ("count", "clue number"),
    "targets": ("target", "intended"),
    "words": ("cards",),
    "key": ("roles",),
    "own": ("team", "ours", "blue"),
    "opponent": ("opponents", "theirs", "red"),
    "neutral": ("bystanders",),
    "assassin": ("assassins",),
    "board": ("item", "game"),
    "giver": ("generator",),
    "author": ("writer",),
    "source": (),
    "synthetic": (),
}


def parse_clue_table(text: str, name: str) -> list[HumanTurn]:
    """A board is `words`, with any `key` in the same order, or else a column for each role."""
    turns = []
    for row in table_rows(text.splitlines(True), _COLUMNS, ["clue"], name):
        try:
            if row.problem:
                raise InvalidInputError(f"{row.problem}.")
            turns.append(_turn(row.cells))
        except InvalidInputError as error:
            raise InvalidInputError(f"{name}, line {row.line}: {error}") from None
    if not turns:
        raise InvalidInputError(f"{name} has a header, but no clues under it.")
    return turns


def _turn(cells: Mapping[str, str]) -> HumanTurn:
    # Commas anywhere in the row's lists mean that a space is part of a card, as in "ice cream".
    lists = {name: cells[name] for name in ("words", "key", "targets", *_ROLES)}
    mark = r"[,;|\n]" if re.search(r"[,;|\n]", "".join(lists.values())) else r"\s"
    listed = {
        name: [" ".join(word.split()) for word in re.split(mark, cell) if word.strip()]
        for name, cell in lists.items()
    }
    by_role = [(word, role) for role in _ROLES for word in listed[role]]
    if not (listed["words"] or by_role):
        raise InvalidInputError(f"It has no cards. Fill in words, or {', '.join(_ROLES)}.")
    words = View.of(listed["words"] or [word for word, _ in by_role]).visible
    spelled = {fold(word): word for word in words}
    for word in (*listed["targets"], *(word for word, _ in by_role)):
        if fold(word) not in spelled:
            raise InvalidInputError(f"{quoted(word)} is not one of this row's cards.")
    key = None
    if by_role:
        key = dict.fromkeys(words, "neutral") | {spelled[fold(w)]: role for w, role in by_role}
    elif listed["key"]:
        if len(listed["key"]) != len(words):
            raise InvalidInputError(
                f"The key has {len(listed['key'])} roles for {len(words)} cards."
            )
        key = {
            word: Role.parse(role).value for word, role in zip(words, listed["key"], strict=True)
        }
    targets = tuple(dict.fromkeys(spelled[fold(word)] for word in listed["targets"]))
    number = parse_number(whole_number(cells["number"])) if cells["number"] else len(targets)
    synthetic = cells["synthetic"] and parse_flag(cells["synthetic"], "synthetic")
    return HumanTurn(
        source=SYNTHETIC if synthetic else cells["source"].lower(),
        board=cells["board"] or " ".join(sorted(spelled)),
        words=words,
        key=key,
        giver=cells["giver"].lower() or HUMAN,
        clue=check_word(cells["clue"], "clue"),
        number=number if isinstance(number, int) else None,
        targets=targets or None,
        guesses=(),
        author=cells["author"] or None,
    )
