import json
import pickle

import numpy as np
import pytest

from codenames import UNLIMITED, Clue, Suggestion, Turn
from codenames.card import Role
from codenames.clue import parse_history, parse_number
from codenames.errors import InvalidInputError, UnknownWordError
from codenames.text import fold, printable, quoted, tokens

TURN = Turn(Role.RED, Clue("ocean", 2), ("seal",))


@pytest.mark.parametrize(
    ("value", "number"), [(0, 0), (" 3 ", 3), (np.int64(2), 2), ("Unlimited", UNLIMITED)]
)
def test_numbers(value, number):
    assert parse_number(value) == number


@pytest.mark.parametrize("value", [-1, 101, 1.5, True, None, "two", "9" * 5000], ids=repr)
def test_bad_numbers(value):
    with pytest.raises(InvalidInputError, match="not a clue's number"):
        parse_number(value)


@pytest.mark.parametrize(
    "entry",
    [
        TURN,
        TURN.to_dict(),
        ("red", ("ocean", 2), ["seal"]),
        ("red", "ocean", 2, ["seal"]),
        Turn("red", ("ocean", 2), ["seal"]),
        ["R", Clue("ocean", 2), ("seal",)],
        {"team": "red", "clue": {"word": "ocean", "number": 2}, "guesses": ["seal"]},
    ],
)
def test_every_form_of_a_turn(entry):
    assert parse_history([entry], Role.BLUE) == (TURN,)


@pytest.mark.parametrize(
    "entry", [("ocean", 2), ("blue", Clue("ocean", 2)), ("blue", Clue("ocean", 2), None)]
)
def test_a_turn_needs_no_guesses(entry):
    assert parse_history([entry], Role.BLUE) == (Turn(Role.BLUE, Clue("ocean", 2)),)


def test_a_bare_suggestion_is_a_turn_of_this_team():
    best = Suggestion("ocean", UNLIMITED, ("seal",))
    for entry in (best, json.loads(json.dumps(best.to_dict()))):
        (turn,) = parse_history([entry], Role.BLUE)
        assert (turn.team, str(turn.clue), turn.guesses) == ("blue", "ocean unlimited", ())


@pytest.mark.parametrize(
    "history",
    ["ocean", 3, [3], [{}], [("red", "ocean", "seal")], [("tan", "ocean", [])], ["ocean"] * 501],
    ids=lambda value: str(value)[:30],
)
def test_bad_histories(history):
    with pytest.raises(InvalidInputError):
        parse_history(history, Role.BLUE)


def test_spellings_fold_together():
    assert {fold(word) for word in ("St. Patrick", "ST.PATRICK", "stpatrick")} == {"stpatrick"}
    assert fold("Café") == fold("cafe\u0301") == "cafe"
    assert fold("🐟") != fold("🐍")
    assert tokens("Devil’s ice-cream") == ["devil", "ice", "cream"]


def test_a_users_text_cannot_drive_a_terminal():
    assert printable("a\x1b[2J\né") == "a\\x1b[2J\né"
    assert quoted("a\nb" + "c" * 99, 4) == "'a\\nbc…'"


def test_an_unknown_card_is_named_with_its_fix_and_crosses_processes():
    error = pickle.loads(pickle.dumps(UnknownWordError({"sael": ["seal", "sale"], "zorp": []})))
    assert "'sael' (did you mean seal, sale?); 'zorp'" in str(error)
    assert "'sael=WORD'" in str(error)
