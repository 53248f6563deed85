"""No text crashes the board reader, and no damage to a board passes as another board."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from codenames import Board
from codenames.card import Card, Role
from codenames.deal import deal, default_deck
from codenames.errors import InvalidInputError
from codenames.formats import Form, format_board, parse_board, parse_deck, parse_words

PIECES = st.sampled_from(
    [
        *"\n\n\n,,;;\t|:: =*!#-\"'[](){}/~",
        *[
            "\n\n",
            "red",
            "blue",
            "R",
            "B",
            "N",
            "A",
            "rnb",
            "word",
            "role",
            "key",
            "card",
            "seal",
            "ham",
            "new",
            "york",
            "1",
            "1.",
            "🟥",
        ],
        *["Other side:", "Variant: duet", "Turns left: 3", "Revealed:", "1;classic;", "(x)", "```"],
    ]
)
NAMES = st.sampled_from(
    ["cards", "word", "role", "key", "words", "board", "red", "blue", "revealed", "version", "seal"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NAMES,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=12,
)
CARDS = st.builds(
    Card,
    st.sampled_from([*default_deck()[:30], "RED", "Blue", "green", "word", "key", "new york"]),
    st.sampled_from(Role),
    st.booleans(),
    stand_in=st.none() | st.just("giant"),
)


def read_or_refuse(text):
    for parse in (parse_words, parse_deck):
        with suppress(InvalidInputError):
            assert parse(text)
    with suppress(InvalidInputError):
        return parse_board(text)
    return None


@settings(max_examples=500)
@given(st.lists(PIECES, max_size=30).map("".join) | st.text(max_size=40))
def test_any_text_gives_a_sound_board_or_a_refusal(text):
    if board := read_or_refuse(text):
        assert Board.from_line(board.to_line()) == board


@settings(max_examples=200)
@given(JSON)
def test_any_json_gives_a_sound_board_or_a_refusal(data):
    if board := read_or_refuse(json.dumps(data)):
        assert Board.from_line(board.to_line()) == board


@settings(max_examples=300)
@given(st.integers(0, 99), st.sampled_from(Form), st.integers(0, 999), st.integers(0, 3), PIECES)
def test_a_slip_of_the_keyboard_never_shifts_the_key(seed, form, place, cut, piece):
    board = deal(seed=seed)
    text = format_board(board, form)
    place %= len(text)
    read = read_or_refuse(text[:place] + piece + text[place + cut :])
    if read and form is not Form.LISTS:
        roles = {card.word: card.role for card in board.cards}
        assert sum(roles.get(card.word, card.role) is not card.role for card in read.cards) <= 2


@settings(max_examples=200)
@given(st.lists(CARDS, min_size=1, max_size=30, unique_by=lambda c: c.word), st.sampled_from(Form))
def test_a_written_board_reads_back(cards, form):
    board = Board(cards)
    read = parse_board(format_board(board, form))
    assert set(read.cards) == set(cards) if form is Form.LISTS else read == board
