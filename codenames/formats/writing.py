"""Write a board in a form that reads back the same."""

import csv
import io
import json
import math
from collections.abc import Sequence
from enum import StrEnum
from typing import TypeVar

from codenames.board import Board
from codenames.card import Card, Role, Variant
from codenames.datafiles.tables import SEPARATORS, safe_cell
from codenames.errors import InvalidInputError
from codenames.formats.boards import OTHER_SIDE_LINE, parse_board
from codenames.formats.json_boards import OTHER_SIDE
from codenames.language import ENGLISH
from codenames.text import quoted

_Item = TypeVar("_Item")


class Form(StrEnum):
    """A form in which a board can be written."""

    GRID = "grid"
    CSV = "csv"
    JSON = "json"
    LISTS = "lists"
    MARKDOWN = "markdown"
    LINE = "line"


def format_board(board: Board, form: str = "grid") -> str:
    """Write the board as text, with a final line end. `lists` loses the cards' places."""
    if form not in list(Form):
        raise InvalidInputError(f"{quoted(form)} is not a form. Use {', '.join(Form)}.")
    if form == Form.JSON:
        return _json(board.to_dict())
    if form == Form.LINE:
        return f"{board.to_line()}\n"
    write = {Form.GRID: _grid, Form.CSV: _csv, Form.LISTS: _lists, Form.MARKDOWN: _markdown}
    text = "\n".join([*_settings(board, Form(form)), *write[Form(form)](board)]) + "\n"
    if not _reads_back(text, board):
        raise InvalidInputError(
            f"This board's words would be misread in the {form} form. Use json or line."
        )
    return text


def format_sides(sides: Sequence[Board], form: str = "grid") -> str:
    """Write one board, or both sides of a Duet key, as `read_sides` reads them."""
    if form == Form.JSON and len(sides) > 1:
        return _json({**sides[0].to_dict(), OTHER_SIDE: sides[1].to_dict()})
    return f"\n{OTHER_SIDE_LINE}\n".join(format_board(side, form) for side in sides)


def grid_rows(cards: Sequence[_Item]) -> list[Sequence[_Item]]:
    """The cards in rows as near to a square as they go: 25 is 5 by 5, and 20 is 4 rows of 5."""
    width = math.ceil(math.sqrt(len(cards)))
    return [cards[start : start + width] for start in range(0, len(cards), width)]


def _reads_back(text: str, board: Board) -> bool:
    try:
        return set(parse_board(text).cards) == set(board.cards)
    except InvalidInputError:
        return False


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False) + "\n"


def _settings(board: Board, form: Form) -> list[str]:
    lines = []
    if board.language != ENGLISH:
        lines.append(f"Language: {board.language}")
    if board.variant is not Variant.CLASSIC or len(board.teams) < 2:
        lines.append(f"Variant: {board.variant}")
    if board.turns_left is not None:
        lines.append(f"Turns left: {board.turns_left}")
    if not board.has_positions and form is not Form.LISTS:
        lines.append("Positions: no")
    return [*lines, ""] if lines else []


def _grid(board: Board) -> list[str]:
    rows = grid_rows(board.cards)
    words = _aligned([[f"{_cell(card)}," for card in row] for row in rows], " ")
    key = [" ".join(card.role[0].upper() for card in row) for row in rows]
    return [*(line.removesuffix(",") for line in words), "", *key]


def _csv(board: Board) -> list[str]:
    extras = [
        name
        for name in ("revealed", "marked", "stand_in")
        if any(getattr(card, name) for card in board.cards)
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["word", "role", *extras])
    for card in board.cards:
        values = (getattr(card, name) for name in ("word", "role", *extras))
        writer.writerow("yes" if value is True else safe_cell(value or "") for value in values)
    return text.getvalue().splitlines()


def _lists(board: Board) -> list[str]:
    lists = {role: [_cell(card) for card in board.cards if card.role is role] for role in Role}
    # Without a comma anywhere, the spaces in a phrase would look like those between cards.
    end = "," if all(len(cells) < 2 for cells in lists.values()) else ""
    return [f"{role.title()}: {', '.join(cells)}{end}" for role, cells in lists.items() if cells]


def _markdown(board: Board) -> list[str]:
    rows = [["Word", "Role"], *([_cell(card), card.role.value] for card in board.cards)]
    rows.insert(1, ["----", "----"])
    return [f"| {line}" for line in _aligned([[*row, ""] for row in rows], " | ")]


def _cell(card: Card) -> str:
    text = f"{card.word}={card.stand_in}" if card.stand_in else card.word
    text += ("*" if card.revealed else "") + (" (marked)" if card.marked else "")
    if any(mark in text for mark in (*SEPARATORS, '"')):
        return '"' + text.replace('"', '""') + '"'
    return text


def _aligned(rows: list[list[str]], gap: str) -> list[str]:
    widths = [max(len(row[i]) for row in rows if i < len(row)) for i in range(len(rows[0]))]
    return [gap.join(map(str.ljust, row, widths)).rstrip() for row in rows]
