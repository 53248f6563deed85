"""A table, a draft or a keyless view as JSON for the store, and as the text of an older link."""

import base64
import json
import zlib
from dataclasses import replace
from typing import Any

from codenames.board import Board, View
from codenames.card import Face, Role, Variant
from codenames.clue import parse_number
from codenames.datafiles.reading import parse_json
from codenames.errors import InvalidInputError
from codenames.game import EndMove
from codenames.language import ENGLISH
from codenames.tables.draft import Draft
from codenames.tables.table import (
    CoverMove,
    GiveMove,
    PartnerDoneMove,
    RejectMove,
    Table,
    TableMove,
)
from codenames.text import fold, quoted
from codenames.versions import check_version

FORMAT_VERSION = 1
#: Version 2 adds the language. An English view is written as version 1, which any release reads.
VIEW_VERSION = 2
# Several times the longest game on the largest board.
_MAX_BYTES = 50_000
_DAMAGED = "This link is damaged, or was cut short. Ask for it to be sent again."


def without_key(board: Board | Table) -> View:
    """What guessers may see. Cards read from lists of roles are sorted: their order is the key."""
    view = board.view()
    if view.has_positions:
        return view
    return replace(
        view, cards=tuple(sorted(view.cards, key=lambda card: (fold(card.word), card.word)))
    )


def pack_table(state: Table | Draft) -> str:
    """A table or a draft as text for a link. The text includes the key."""
    data = json.dumps(table_to_dict(state), separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(data.encode(), 9)).decode().rstrip("=")


def unpack_table(text: str) -> Table | Draft:
    """The table or the draft that `pack_table` wrote."""
    return table_from_dict(_unpack(text))


def table_to_dict(state: Table | Draft) -> dict[str, Any]:
    """A table or a draft as values for JSON, as links and the store hold it."""
    fields = {"version": FORMAT_VERSION, "moves": state.moves}
    if isinstance(state, Draft):
        doubts = {"unsure": state.unsure, "unsure_roles": state.unsure_roles}
        return {**fields, "board": state.board.to_line(), **doubts, "set_aside": state.set_aside}
    return {**fields, "board": state.initial.to_line()}


def table_from_dict(fields: dict[str, Any]) -> Table | Draft:
    """The table or the draft in the JSON of `table_to_dict`."""
    check_version(fields.get("version"), FORMAT_VERSION, "table")
    match fields:
        case {"board": str(line), "moves": [*entries]}:
            board = Board.from_line(line)
            places = range(len(board.cards))
            moves = tuple(_move(entry, places) for entry in entries)
            if isinstance(unsure := fields.get("unsure"), list):
                roles = _among(places, fields.get("unsure_roles"))
                aside = _among(places, fields.get("set_aside"))
                return Draft(board, _among(places, unsure), moves, roles, aside)
            return Table.start(board).replay(moves)
        case {"cards": _}:
            raise InvalidInputError("This link has no key. Open it on the Guesser page.")
    raise InvalidInputError(_DAMAGED)


def unpack_view(text: str) -> View:
    """The view in an earlier release's keyless link."""
    return view_from_dict(_unpack(text))


def view_to_dict(view: View) -> dict[str, Any]:
    """A view as values for JSON, as links and the store hold it."""
    fields = {
        "version": 1,
        "cards": [[card.word, card.covered, card.marked, card.stand_in] for card in view.cards],
        "variant": view.variant,
        "has_positions": view.has_positions,
    }
    if view.language == ENGLISH:
        return fields
    return {**fields, "version": VIEW_VERSION, "language": view.language}


def view_from_dict(fields: dict[str, Any]) -> View:
    """The view in the JSON of `view_to_dict`."""
    check_version(fields.get("version"), VIEW_VERSION, "table")
    match fields:
        case {"cards": [*cards], "variant": variant, "has_positions": bool(has_positions)}:
            language = fields.get("language", ENGLISH)
            return View(tuple(map(_face, cards)), Variant.parse(variant), has_positions, language)
    raise InvalidInputError(_DAMAGED)


def _among(places: range, listed: object) -> tuple[int, ...]:
    return tuple(place for place in places if isinstance(listed, list) and place in listed)


def _move(entry: Any, places: range) -> TableMove:
    match entry:
        case ["cover", int(place), role] if place in places:
            return CoverMove("cover", place, None if role is None else Role.parse(role))
        case ["clue", str(word), number, [*targets]] if all(place in places for place in targets):
            return GiveMove("clue", word, parse_number(number), tuple(map(places.index, targets)))
        case ["reject", str(word)]:
            return RejectMove("reject", word)
        case ["partner done"]:
            return PartnerDoneMove()
        case ["end"]:
            return EndMove()
    raise InvalidInputError(f"{quoted(entry)} is not a move.")


def _face(entry: object) -> Face:
    match entry:
        case [str(word), covered, bool(marked), str() | None as stand_in]:
            return Face(word, None if covered is None else Role.parse(covered), marked, stand_in)
    raise InvalidInputError(_DAMAGED)


def _unpack(text: str) -> dict[str, Any]:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), _MAX_BYTES).decode()
    except (ValueError, zlib.error):
        raise InvalidInputError(_DAMAGED) from None
    fields = parse_json(data, "This link") if inflater.eof else None
    if not isinstance(fields, dict):
        raise InvalidInputError(_DAMAGED)
    check_version(fields.get("version"), VIEW_VERSION, "link")
    return fields
