"""Read a deck of key cards: each a square grid of roles, or all its roles on one line."""

import re
from math import isqrt
from pathlib import Path

from codenames.board import MAX_CARDS
from codenames.card import Role
from codenames.datafiles.reading import name_of, read_text
from codenames.errors import InvalidInputError
from codenames.formats.entries import at, is_role

Key = tuple[Role, ...]

#: The word list has three spellings for each colour and rotation of this many.
MAX_KEY_CARDS = 100
_MAX_BYTES = 200_000
_WIDEST_GRID = isqrt(MAX_CARDS)
_NARROWEST_GRID = 3
# Less of a line than this is roles when it is prose.
_SHARE_OF_ROLES = 0.75
# What is never a role: a comment, Excel's separator line, and a label such as "Card 12:".
_REMARK = re.compile(r"#.*|^\W*sep=.*|\b(key|card)[ _]?(card)?s?(?![a-z])", re.IGNORECASE)
_CELL = re.compile(r"[^\W\d_]+|[^\x00-\x7f\w\ufe0f\u2010-\u2027]")


def read_key_cards(path: str | Path) -> list[Key]:
    name, rows = name_of(path), {}
    for number, line in enumerate(read_text(path, _MAX_BYTES).split("\n"), 1):
        with at(f"{name}, line {number}"):
            if roles := _row(line):
                rows[number] = roles
    keys = _join(rows, name)
    if len({min(rotations(key)) for key in keys}) > MAX_KEY_CARDS:
        raise InvalidInputError(f"{name} has more than the limit of {MAX_KEY_CARDS} key cards.")
    return keys


def rotations(key: Key) -> list[Key]:
    """The key and its quarter turns. One that is not square can only be turned round."""
    side = isqrt(len(key))
    if side * side != len(key):
        return [key, key[::-1]]
    quarter = tuple(role for column in range(side) for role in key[column::side][::-1])
    return [key, quarter, key[::-1], quarter[::-1]]


def _row(line: str) -> Key:
    """The roles on a line. A title has none; a row with one slip in it is an error."""
    cells = _CELL.findall(_REMARK.sub("", line))
    if not any(len(cell) > 1 and is_role(cell) for cell in cells):
        cells = list("".join(cells))
    if len(cells) < _NARROWEST_GRID or sum(map(is_role, cells)) < _SHARE_OF_ROLES * len(cells):
        return ()
    return tuple(map(Role.parse, cells))


def _join(rows: dict[int, Key], name: str) -> list[Key]:
    if not rows:
        raise InvalidInputError(
            f"{name} has no key cards. Write each as five rows of R, B, N and A, such as RBNNA."
        )
    lines = list(rows)
    width = len(rows[lines[0]])
    for line, row in rows.items():
        if len(row) != width or width > MAX_CARDS:
            raise InvalidInputError(
                f"{name}, line {line} has {len(row)} roles. Every row needs as many as the first, "
                f"and a key card at most {MAX_CARDS}."
            )
    height = width if width <= _WIDEST_GRID else 1
    keys = []
    for start in range(0, len(lines), height):
        key = tuple(role for line in lines[start : start + height] for role in rows[line])
        if len(key) != width * height or not {Role.BLUE, Role.RED} & set(key):
            raise InvalidInputError(
                f"{name}, line {lines[start]}: this key card needs {width * height} roles with an "
                "agent among them. Look for a missing row in it or above it."
            )
        keys.append(key)
    return keys
