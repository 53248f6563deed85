import math
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from codenames.companions import compiled
from codenames.companions.information import (
    best_questions,
    conflict,
    entropy,
    expected_bits,
    observe,
    partition,
)

ANSWERS = st.lists(st.tuples(st.integers(0, 5), st.integers(1, 9)), min_size=1, max_size=30)


@pytest.mark.parametrize(
    ("weights", "bits"), [([7], 0), ([1, 1], 1), ([2, 0, 1, 1], 1.5), ([1] * 20, math.log2(20))]
)
def test_entropy(weights, bits):
    assert entropy(weights) == pytest.approx(bits)


@given(ANSWERS)
def test_expected_bits_are_the_entropy_of_the_outcomes(answers):
    outcomes, weights = np.array(answers).T
    [bits] = expected_bits(outcomes[None], weights.astype(float))
    assert bits == pytest.approx(stats.entropy(np.bincount(outcomes, weights), base=2), abs=1e-8)


@given(ANSWERS)
def test_gained_bits_average_to_the_expected_ones(answers):
    outcomes, weights = np.array(answers).T
    steps = [observe("q", "a", outcomes, seen, weights) for seen in outcomes]
    mean = np.average([step.gained_bits for step in steps], weights=weights)
    assert mean == pytest.approx(steps[0].expected_bits)


def test_an_outcome_that_nobody_gives_has_no_bits():
    step = observe("q", "a", np.array([0, 1]), 2)
    assert (step.expected_bits, step.gained_bits, step.left) == (None, None, 0)


def test_partition_keeps_the_order_within_groups():
    groups = partition(np.array([5, 0, 5, 2]), np.array([13, 12, 11, 10]))
    assert {key: list(group) for key, group in groups.items()} == {0: [12], 2: [10], 5: [13, 11]}
    assert partition(np.array([], int), np.array([], int)) == {}


def test_equal_splits_tie_and_the_preference_decides():
    questions = np.array([[0, 0, 0, 0, 0, 0, 1], [0, 0, 0, 1, 1, 2, 3], [3, 2, 1, 1, 0, 0, 0]])
    bits = expected_bits(questions)
    assert list(best_questions(bits)) == [1, 2, 0]
    assert list(best_questions(bits, [9, 0, 1])) == [2, 1, 0]


def test_a_conflict_leaves_out_the_answers_that_play_no_part():
    fits = np.array([[1, 1, 0, 0], [1, 1, 1, 0], [0, 0, 1, 1]], bool)
    assert conflict(list(fits)) == [0, 2]


def test_loops_compile_where_nothing_can_be_cached(tmp_path):
    # A file in the way stops even root from making the folders.
    (tmp_path / "__pycache__").touch()
    shutil.copy(compiled.__file__, tmp_path)
    script = tmp_path / "loop.py"
    script.write_text(
        "from compiled import compiled\n"
        "@compiled\ndef double(x): return 2 * x\n"
        "print(double(21), double.stats.cache_path)"
    )
    blocked = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(script / "no"))
    done = subprocess.run(
        [sys.executable, script], env=os.environ | blocked, capture_output=True, text=True
    )
    assert done.stdout == "42 None\n", done.stderr
