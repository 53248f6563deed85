import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from codenames import Board
from codenames.association.stakes import stakes_of
from codenames.card import Role

ACCURACY = ((0.95,), (0.95, 0.8), (0.95, 0.85, 0.7))


def stakes(own, rival, variant="classic", turns_left=None):
    key = {f"b{i}": "blue" for i in range(own)} | {f"r{i}": "red" for i in range(rival)}
    board = Board.from_key(key | {"x": "assassin"}, variant, turns_left=turns_left)
    return stakes_of(board, Role.BLUE, min(own, 3), ACCURACY, dread=0)


@given(st.integers(1, 45), st.integers(0, 45), st.sampled_from(["classic", "solo", "duet"]))
def test_more_cards_are_better_and_every_miss_costs(own, rival, variant):
    found = stakes(own, 0 if variant == "duet" else rival, variant)
    assert found.unharmed[0] == 0
    assert np.all(np.diff(found.unharmed) > 0)
    assert np.all(found.on_rival[:-1] <= found.unharmed[:-1])
    assert found.on_assassin <= 0
    assert 0 <= found.urgency <= 1


def test_with_the_opponent_about_to_finish_only_finishing_counts():
    found = stakes(3, 1)
    assert found.unharmed[2] < 0.1 * found.unharmed[3]
    assert found.urgency > 0.9


def test_the_assassin_costs_more_the_further_ahead_we_are():
    assert stakes(3, 8).on_assassin < stakes(6, 6).on_assassin < stakes(8, 3).on_assassin


def test_in_solo_the_last_red_card_is_as_bad_as_the_assassin():
    last, several = stakes(4, 1, "solo"), stakes(4, 3, "solo")
    assert last.on_rival[0] == pytest.approx(last.on_assassin)
    assert several.on_rival[0] == 0


def test_duet_hurries_as_the_turns_run_out():
    assert stakes(3, 0, "duet", 1).urgency > stakes(3, 0, "duet", 9).urgency
