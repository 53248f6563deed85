import base64
import json
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codenames import Board, CodenamesError, Suggestion
from codenames.card import Variant
from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.formats import parse_board
from codenames.tables.draft import Draft
from codenames.tables.links import (
    pack_table,
    unpack_table,
    unpack_view,
    view_to_dict,
    without_key,
)
from codenames.tables.table import Table

BOARD = Board.from_key({"seal": "b", "![x](y)": "b", "Éire=ireland": "r", "a,b;c:d": "n"})
TABLE = Table.start(BOARD).reject("sea").give(Suggestion("ocean", 2, ("seal",))).cover("seal")

VERSION_1_TABLE = (
    "eNodjDsKwzAQRO-ysN0WtozBlkkRO7cQKvTZQkGRQLJNQsjdo6SYYh5v5g0nlxpyAtkT2GyKBwn94qKpNbilsonSEo"
    "oex_WJ4w3F9EIx_9g24DSHwpeWaJKXhQyKzeKwOhyuXiYgeOSTK0iloPCd3d5Q-wRNClw8uNXs2DRTkOr0H7dFAeoo"
    "HTFq_fkCyUkxiQ"
)
VERSION_1_VIEW = (
    "eNpljkEKAjEQBN9inxTmsB6NT4lBZpMRA0NWMptlRfy70Zt6reqGemCRankqcHtC5JoMznuYsIIwahPQhdWESlMN5L"
    "Hxa9jed_iAH3dqwxAPucqXRQfKJeE9YRqP0aX_eyAsXDOXGQ5R2SzHnnBlO98my3OP7G1zbfJ8AZ07Peg"
)


def packed(value):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(value).encode())).decode()


def pack_view(view):
    return packed(view_to_dict(view))


def test_tables_drafts_and_views_come_back_whole():
    assert unpack_table(pack_table(TABLE)) == TABLE
    assert unpack_view(pack_view(TABLE.board.view())) == TABLE.board.view()
    draft = unpack_table(pack_table(Draft(BOARD, (1,), TABLE.moves)))
    assert (draft.board, draft.unsure) == (BOARD, (1,))
    assert Table.start(BOARD).replay(draft.moves) == TABLE


def test_a_language_is_kept_in_a_form_that_an_earlier_release_refuses():
    board = deal(seed=1, language="de")
    draft = Draft(board).with_variant(Variant.DUET).rotate_key().reword(0, "Haus")
    assert unpack_table(pack_table(draft)).board.language == "de"
    assert (draft.unknown(), unpack_view(pack_view(board.view()))) == ([], board.view())
    assert [view_to_dict(each.view())["version"] for each in (BOARD, board)] == [1, 2]


def test_version_1_links_still_open():
    assert unpack_table(VERSION_1_TABLE) == TABLE
    assert unpack_view(VERSION_1_VIEW) == TABLE.board.view()


@given(st.permutations([card.role for card in deal(seed=1).cards]))
def test_the_keyless_link_is_the_same_for_every_key(roles):
    board = deal(seed=1)
    cards = tuple(replace(card, role=role) for card, role in zip(board.cards, roles, strict=True))
    assert pack_view(without_key(Board(cards))) == pack_view(without_key(board))


def test_the_order_of_role_lists_does_not_give_the_key_away():
    one = parse_board("Blue: seal, duck\nRed: ham, pie\nAssassin: ghost")
    other = parse_board("Blue: ghost, pie\nRed: seal, ham\nAssassin: duck")
    assert pack_view(without_key(one)) == pack_view(without_key(other))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (pack_table(TABLE)[:-9], "cut short"),
        ("é!", "damaged"),
        (packed([]), "damaged"),
        (packed({"version": 1, "board": " " * 10**6}), "damaged"),
        (packed({"version": 2}), "Upgrade"),
        (pack_view(BOARD.view()), "no key"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        unpack_table(text)


VALUES = st.recursive(
    st.none() | st.integers(-2, 5) | st.sampled_from(["blue", "x", ""]), st.lists, max_leaves=3
)


@given(st.sampled_from(["cover", "clue", "reject", "end"]), st.lists(VALUES, max_size=3))
def test_any_move_in_a_link_is_played_or_refused(kind, rest):
    try:
        table = unpack_table(
            packed({"version": 1, "board": BOARD.to_line(), "moves": [[kind, *rest]]})
        )
    except CodenamesError as error:
        assert str(error)
    else:
        assert len(table.moves) == 1
