"""The companions' stored games: version 1 must always open."""

import json
from pathlib import Path

import pytest

from codenames.errors import InvalidInputError, UnavailableError
from codenames_app.companions.states import GUESS_WHO, HANGMAN, MINESWEEPER, WORDLE

VERSION_1 = json.loads((Path(__file__).parent / "samples" / "companions-1.json").read_text("utf-8"))


@pytest.mark.parametrize("store", [WORDLE, HANGMAN, GUESS_WHO, MINESWEEPER], ids=lambda s: s.kind)
def test_a_stored_game_opens_whole_and_a_newer_or_damaged_one_is_refused(store):
    data = VERSION_1[store.kind]
    state = store.from_dict(data)
    assert store.to_dict(state) == data
    assert not store.is_over(state)
    assert store.open(store.create(state, "player").token).state == state
    with pytest.raises(InvalidInputError, match="format version 2"):
        store.from_dict({**data, "version": 2})
    with pytest.raises(UnavailableError, match="damaged"):
        store.from_dict({**data, "mode": 7})
