"""How a board reads does not depend on the lexicon."""

import hashlib

import pytest

from codenames.datafiles import data_path
from codenames.deal import deal
from codenames.formats import Form, format_board, known_words, parse_board
from codenames.lexicon import Lexicon


@pytest.mark.parametrize(
    ("name", "digest"), [("words", "ba9179d8fa73aded"), ("phrases", "49c8cbfb0af223d8")]
)
def test_the_lists_are_frozen(name, digest):
    content = data_path("formats", f"{name}.v1.txt.gz").read_bytes()
    assert hashlib.sha256(content).hexdigest().startswith(digest)


def test_phrases_are_joined_without_the_lexicon(monkeypatch):
    monkeypatch.delattr(Lexicon, "row")
    board = parse_board("new york seal\nham ice cream\n\nB R\nN A")
    assert board.words == ("new york", "seal", "ham", "ice cream")


@pytest.mark.parametrize("form", Form)
def test_boards_with_separators_need_no_list(form, monkeypatch):
    monkeypatch.delattr(known_words, "_listed")
    for board in (deal(seed=seed) for seed in range(40)):
        assert set(parse_board(format_board(board, form)).words) == set(board.words)
