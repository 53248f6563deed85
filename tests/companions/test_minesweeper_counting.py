import json
import math
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codenames.companions.minesweeper import (
    Level,
    Position,
    compare_baseline,
    solve,
    solve_constraints,
    solving,
    suggest,
)
from codenames.companions.minesweeper.baseline import independent_beliefs
from codenames.errors import InvalidInputError
from tests.minefields import layouts, opened, positions


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_reference_positions(reference):
    cases = lines(reference / "minesweeper" / "positions.jsonl")
    assert len(cases) >= 33
    for case in cases:
        solution = solve(Position(case["rows"], case["mines"]))
        assert np.abs(solution.probabilities - case["probabilities"]).max() < 1e-9, case["name"]
        assert solution.bits == pytest.approx(math.log2(int(case["layouts"])), abs=1e-9)


def test_reference_impossible_positions(reference):
    cases = lines(reference / "minesweeper" / "impossible.jsonl")
    assert len(cases) >= 4
    for case in cases:
        with pytest.raises(InvalidInputError):
            solve(Position(case["rows"], case["mines"]))


@settings(max_examples=300)
@given(positions())
def test_agrees_with_brute_force(position):
    fitting = layouts(position)
    solution = solve(position)
    expected = np.mean(fitting, axis=0)
    assert np.abs(solution.probabilities - expected).max() < 1e-12
    for certain in (0, 1):
        assert ((solution.probabilities == certain) == (expected == certain)).all()
    assert 2**solution.bits == pytest.approx(len(fitting))


@settings(max_examples=300)
@given(positions(), st.integers(0, 19), st.sampled_from("0123?"), st.integers(-1, 1))
def test_refuses_exactly_what_brute_force_cannot_fit(position, place, symbol, extra):
    rows = position.showing(
        {position.cell(place % (position.width * position.height)): symbol}
    ).rows
    spoiled = Position(rows, max(0, position.mines + extra))
    if fitting := layouts(spoiled):
        assert solve(spoiled).probabilities == pytest.approx(np.mean(fitting, axis=0))
    else:
        with pytest.raises(InvalidInputError):
            solve(spoiled)


@pytest.mark.parametrize(
    ("rows", "mines", "message"),
    [
        (["1?", "?3"], 1, "The 3 at row 2, column 2 touches 2 covered cells"),
        (["?1?1?"], 3, "at most 2"),
        (["?2?"], 1, "at least 2"),
        (["??", "??"], 5, "at most 4"),
        (["00"], 1, "at most 0"),
        (
            ["?1???????", "??????1??", "??????5??", "???????1?"],
            9,
            "other: the 1 at row 2, column 7 and the 5 at row 3, column 7. Check",
        ),
    ],
)
def test_a_contradiction_is_pointed_at(rows, mines, message):
    with pytest.raises(InvalidInputError, match=message):
        solve(Position(rows, mines))


def test_one_slip_on_a_large_board_is_found():
    position = opened(Level(60, 60, 500), lambda row, column: row % 5 == column % 5 == 2)
    with pytest.raises(InvalidInputError, match="31, column 31 and the 8 at row 31, column 33"):
        solve(position.showing({(30, 30): "1", (30, 32): "8"}))


def test_counts_far_past_the_range_of_a_float():
    # 1,089 separate ones, each of which has one mine among its eight neighbours.
    rows = ["?1?" * 33 + "?" if row % 3 == 1 else "?" * 100 for row in range(100)]
    solution = solve(Position(rows, 1089 + 50))
    assert solution.probabilities[0, 0] == pytest.approx(1 / 8, abs=1e-12)
    assert solution.probabilities[99, 99] == pytest.approx(50 / 199, abs=1e-12)
    assert solution.bits == pytest.approx(math.log2(8**1089 * math.comb(199, 50)))


def test_a_total_that_forces_the_rarest_layout():
    # Fewer than one in 1e600 of the layouts that fit the numbers has so few mines.
    pairs = 700
    top = "?" * 6 * pairs
    solution = solve(Position([top, "?1?1??" * pairs, top], pairs))
    assert solution.probabilities[:, 2] == pytest.approx([1 / 3] * 3)
    assert solution.probabilities[:, 0].tolist() == [0, 0, 0]
    assert solution.bits == pytest.approx(pairs * math.log2(3))


@pytest.fixture
def lattice():
    return opened(Level(50, 50, 500), lambda row, column: row % 2 == column % 2 == 1)


def test_a_costly_position_gets_a_marked_estimate(lattice):
    solution = solve(lattice)
    assert not solution.exact
    assert solution.probabilities.sum() == pytest.approx(500, abs=0.5)
    assert suggest(solution).expected_bits is None


def test_a_costly_position_is_still_checked(lattice, monkeypatch):
    monkeypatch.setattr(solving, "BUDGET", 100_000)
    with pytest.raises(InvalidInputError, match="at least"):
        solve(Position(lattice.rows, 100))
    patch = {(row, column): "?" for row in range(42, 50) for column in range(42, 50)}
    with pytest.raises(InvalidInputError, match="the 1 at row 47, column 47 and the 6 at row 47"):
        solve(lattice.showing(patch | {(46, 46): "1", (46, 47): "6"}))


def test_the_estimate_beats_the_baseline_and_claims_no_false_certainty(monkeypatch):
    position = opened(Level(30, 16, 99), lambda row, column: row % 2 == column % 2 == 1)
    exact = solve(position)
    monkeypatch.setattr(solving, "BUDGET", 1000)
    rough = solve(position)
    assert exact.exact
    assert not rough.exact
    errors = np.abs(rough.probabilities - exact.probabilities)
    assert errors.mean() < np.abs(independent_beliefs(position) - exact.probabilities).mean() / 2
    assert not errors[np.isin(rough.probabilities, (0, 1))].any()


def test_flags_are_opinions():
    solution = solve(Position(["F1F1?", "?????"], 1))
    assert (solution.probabilities == solve(Position(["?1?1?", "?????"], 1)).probabilities).all()
    assert solution.wrong_flags == [(0, 0)]
    assert solution.unproved_flags == [(0, 2)]


def test_constraints_alone():
    cells = [f"x{number}" for number in range(1, 7)]
    constraints = [(["x1", "x2"], 1), (["x1", "x2", "x4"], 1), (["x2", "x3", "x4", "x5"], 1)]
    found = solve_constraints(constraints, cells, 2)
    assert list(found) == cells
    assert list(found.values()) == pytest.approx([2 / 3, 1 / 3, 1 / 3, 0, 1 / 3, 1 / 3])


@settings(max_examples=200)
@given(st.sets(st.integers(0, 10)), st.lists(st.sets(st.integers(0, 10)), max_size=7))
def test_any_constraints_agree_with_brute_force(mined, sets):
    constraints = [(cells, len(cells & mined)) for cells in sets]
    fitting = [
        layout
        for layout in map(set, combinations(range(11), len(mined)))
        if all(len(cells & layout) == need for cells, need in constraints)
    ]
    expected = {c: sum(c in layout for layout in fitting) / len(fitting) for c in range(11)}
    assert solve_constraints(constraints, range(11), len(mined)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("constraints", "mines", "message"),
    [
        ([("ab", 1), ("de", 1), ("bc", 1), ("ac", 1)], 2, "1; constraint 3 and constraint 4"),
        ([("ab", 3)], 3, "fits constraint 1"),
        ([("ab", 1), ("ac", 1), ("ad", 1), ("ae", 1)], 2, "allow 1, 4 and only some"),
        ([("az", 1)], 1, "Constraint 1 names 'z'"),
        ([("ab", -1)], 1, "whole number"),
        ([("ab", 1)], 1.5, "whole number"),
    ],
)
def test_bad_constraints(constraints, mines, message):
    with pytest.raises(InvalidInputError, match=message):
        solve_constraints(constraints, "abcde", mines)


def test_constraints_that_are_too_costly_are_refused():
    rng = np.random.default_rng(0)
    constraints = [(rng.choice(200, 20, replace=False).tolist(), 10) for _ in range(60)]
    with pytest.raises(InvalidInputError, match="overlap too much"):
        solve_constraints(constraints, range(200), 100)


def test_baseline_by_hand():
    # Even beliefs of 1/3 become 1/2, 1/2, 1/3 after the first 1, and are rescaled to 3/8, 3/8, 1/4.
    # The second 1 shares a mine between the last two by their odds, 3/5 to 1/3.
    beliefs = [Fraction(3, 8), 0, Fraction(9, 14), 0, Fraction(5, 14)]
    expected = [float(belief / sum(beliefs)) for belief in beliefs]
    baseline = compare_baseline(solve(Position(["?1?1?"], 1)))
    assert baseline.probabilities[0] == pytest.approx(expected)
    assert baseline.worst == (0, 2)
    assert baseline.max_error == pytest.approx(1 - expected[2])
    assert baseline.mean_error == pytest.approx(2 * (1 - expected[2]) / 3)


@settings(max_examples=200)
@given(positions())
def test_baseline_keeps_the_total_and_leaves_open_cells_clear(position):
    beliefs = independent_beliefs(position)
    assert beliefs.sum() == pytest.approx(position.mines)
    assert ((beliefs >= 0) & (beliefs <= 1)).all()
    cells = product(range(position.height), range(position.width))
    assert not any(beliefs[cell] for cell in cells if position[cell].isdigit())
