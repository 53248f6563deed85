from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from codenames.association.race import Race

ODDS = st.floats(-6, 6).map(np.exp)


def by_enumeration(own, others, stop, number):
    """Walk every order of picks: the chances of reaching k, of a miss at k, and of each card."""
    reach, wrong, picked = np.zeros(number + 1), np.zeros(number), np.zeros(len(own))
    for count in range(number + 1):
        for order in permutations(range(len(own)), count):
            chance, left = 1.0, sum(own)
            for place, card in enumerate(order):
                chance *= own[card] / (left + others + stop * (place > 0))
                left -= own[card]
            reach[count] += chance
            if order:
                picked[order[-1]] += chance
            if count < number:
                wrong[count] += chance * others / (left + others + stop * (count > 0))
    return reach, wrong, picked


@given(st.lists(ODDS, min_size=1, max_size=5), ODDS, st.floats(0.01, 2), st.integers(1, 5))
def test_the_integrals_match_enumeration(own, others, stop_share, number):
    number, stop = min(number, len(own)), stop_share * others
    race = Race(np.array([own]), np.array([others]), stop)
    reach, wrong, picked = by_enumeration(own, others, stop, number)
    assert race.reach(number)[0] == pytest.approx(reach, abs=1e-4)
    assert race.wrong_pick(race.reach(number))[0] == pytest.approx(wrong, abs=1e-4)
    assert race.picked(number)[0] == pytest.approx(picked, abs=1e-4)


def test_with_only_our_cards_the_first_pick_is_right():
    race = Race(np.array([[3.0, 1.0]]), np.array([0.0]), 1.0)
    assert race.reach(1)[0] == pytest.approx([1, 1], abs=1e-4)
    assert race.picked(1)[0] == pytest.approx([0.75, 0.25], abs=1e-4)
