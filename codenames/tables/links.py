"""A table, a draft or a keyless view as text for a link. The text holds it all."""

import base64
import json
import zlib
from dataclasses import replace
from typing import Any

from codenames.board import Board, View
from codenames.card import Face, Role, Variant
from codenames.datafiles.reading import parse_json
from codenames.errors import InvalidInputError
from codenames.tables.draft import Draft
from codenames.tables.table import Table
from codenames.text import fold
from codenames.versions import check_version

FORMAT_VERSION = 1
# Several times the longest game on the largest board.
_MAX_BYTES = 50_000
_DAMAGED = "This link is damaged, or was cut short. Ask for it to be sent again."


def without_key(board: Board) -> View:
    """What guessers may see. Cards read from lists of roles are sorted: their order is the key."""
    view = board.view()
    if view.has_positions:
        return view
    return replace(view, cards=tuple(sorted(view.cards, key=lambda card: fold(card.word))))


def pack_table(state: Table | Draft) -> str:
    """The text holds the key."""
    if isinstance(state, Draft):
        return _pack(board=state.board.to_line(), moves=state.moves, unsure=state.unsure)
    return _pack(board=state.initial.to_line(), moves=state.moves)


def unpack_table(text: str) -> Table | Draft:
    match _unpack(text):
        case {"board": str(line), "moves": [*moves], "unsure": [*unsure]}:
            board = Board.from_line(line)
            places = tuple(place for place in range(len(board.cards)) if place in unsure)
            return Draft(board, places, tuple(moves))
        case {"board": str(line), "moves": [*moves]}:
            return Table.start(Board.from_line(line)).replay(moves)
        case {"cards": _}:
            raise InvalidInputError("This link has no key. Open it on the Guesser page.")
    raise InvalidInputError(_DAMAGED)


def pack_view(view: View) -> str:
    """The text is made from the view alone, so it is the same whatever the key is."""
    cards = [[card.word, card.covered, card.marked, card.stand_in] for card in view.cards]
    return _pack(cards=cards, variant=view.variant, has_positions=view.has_positions)


def unpack_view(text: str) -> View:
    match _unpack(text):
        case {"cards": [*cards], "variant": variant, "has_positions": bool(has_positions)}:
            return View(tuple(map(_face, cards)), Variant.parse(variant), has_positions)
    raise InvalidInputError(_DAMAGED)


def _face(entry: object) -> Face:
    match entry:
        case [str(word), covered, bool(marked), str() | None as stand_in]:
            return Face(word, None if covered is None else Role.parse(covered), marked, stand_in)
    raise InvalidInputError(_DAMAGED)


def _pack(**fields: object) -> str:
    data = json.dumps({"version": FORMAT_VERSION, **fields}, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(data.encode(), 9)).decode().rstrip("=")


def _unpack(text: str) -> dict[str, Any]:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), _MAX_BYTES).decode()
    except (ValueError, zlib.error):
        raise InvalidInputError(_DAMAGED) from None
    fields = parse_json(data, "This link") if inflater.eof else None
    if not isinstance(fields, dict):
        raise InvalidInputError(_DAMAGED)
    check_version(fields.get("version"), FORMAT_VERSION, "link")
    return fields
