import math
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest
from hypothesis import given

from codenames.companions.information import entropy
from codenames.companions.minesweeper import (
    LEVELS,
    STRATEGIES,
    Level,
    MinesweeperGame,
    Position,
    advise,
    endgame,
    observe,
    play,
    solve,
    solving,
    suggest,
    win_rate,
)
from codenames.errors import IllegalMoveError, InvalidInputError
from tests.minefields import layouts, near, positions

EXPERT = LEVELS["expert"]


def wins_by_first_cell(position):
    """How many layouts perfect play wins after each first cell, by plain recursion."""
    fitting = layouts(position)
    cells = [cell for cell in np.ndindex(fitting[0].shape) if not position[cell].isdigit()]
    shows = {c: [None if mined[c] else near(mined, *c) for mined in fitting] for c in cells}

    def after(left, cell):
        parts = defaultdict(list)
        for layout in left:
            parts[shows[cell][layout]].append(layout)
        return [tuple(part) for shown, part in parts.items() if shown is not None]

    @cache
    def wins(left):
        splits = [after(left, cell) for cell in cells]
        return max((sum(map(wins, parts)) for parts in splits if parts != [left]), default=0) or 1

    everything = tuple(range(len(fitting)))
    return {cell: sum(map(wins, after(everything, cell))) for cell in cells}, len(fitting)


@pytest.fixture(scope="module")
def endgames():
    """Positions from small games in which no cell is safe, with their perfect play."""
    found = []
    for seed in range(150):
        game = MinesweeperGame.new(Level(5, 4, 5), seed)
        while advice := advise(game):
            if advice.risk and "".join(game.position.rows).count("?") <= 13:
                found.append((game.solution, *wins_by_first_cell(game.position)))
            game = game.open(advice.cell).open_safe()
    assert len(found) > 50
    return found


def test_the_endgame_is_perfect(endgames):
    for solution, wins, total in endgames:
        advice = suggest(solution)
        assert advice.win == pytest.approx(max(wins.values()) / total)
        assert wins[advice.cell] == max(wins.values())


def test_a_toss_that_is_called_unavoidable_costs_nothing(endgames, monkeypatch):
    monkeypatch.setattr(endgame, "_LOOKS", -1)
    advised = [(suggest(solution), wins) for solution, wins, _ in endgames]
    tosses = [(advice, wins) for advice, wins in advised if "lessen this risk" in advice.reason]
    assert len(tosses) > 10
    for advice, wins in tosses:
        assert wins[advice.cell] == max(wins.values())


def test_an_unavoidable_toss_comes_before_a_safer_guess():
    # The three cells under the 4 are mines, so nothing can tell the two on the left apart.
    solution = solve(Position([row.ljust(20, "?") for row in ("?1", "?4", "", "", "", "")], 20))
    assert not solution.safe
    assert suggest(solution).cell in [(0, 0), (1, 0)]
    assert suggest(solution, "safest").risk < suggest(solution).risk


@given(positions())
def test_bits_agree_with_brute_force(position):
    solution, fitting = solve(position), layouts(position)
    advice = suggest(solution)
    if advice is None:
        assert "".join(position.rows).count("?") == position.mines
        return
    shown = Counter(None if m[advice.cell] else near(m, *advice.cell) for m in fitting)
    assert advice.risk == pytest.approx(shown[None] / len(fitting))
    assert advice.expected_bits == pytest.approx(entropy(list(shown.values())), abs=1e-9)
    for number, count in shown.items():
        move = observe(solution, advice.cell, number)
        assert move.gained_bits == pytest.approx(math.log2(len(fitting) / count), abs=1e-9)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_quick_loop_ends_as_play_from_visible_positions_does(strategy):
    played = [play(MinesweeperGame.new(EXPERT, seed), strategy).won for seed in range(20, 32)]
    assert win_rate(EXPERT, 12, strategy, seed=20).won == tuple(played)
    assert len(set(played)) == 2


def test_the_player_wins_about_two_expert_games_in_five():
    steps = []
    result = win_rate(EXPERT, 1000, progress=lambda *step: steps.append(step))
    assert 0.37 < result.rate < 0.45
    assert result.ci95 == pytest.approx((result.rate - 0.03, result.rate + 0.03), abs=0.002)
    assert steps[-1] == (1000, 1000)
    assert "strategy:lookahead|level:30x16x99|games:1000|seed:0" in result.signature


def test_the_player_carries_on_where_it_cannot_count(monkeypatch):
    monkeypatch.setattr(solving, "BUDGET", 0)
    assert win_rate(LEVELS["beginner"], 10).rate > 0.5


def test_the_first_move_is_safe_and_every_other_cell_is_as_likely():
    laid = Counter()
    for seed in range(600):
        game = MinesweeperGame.new(Level(3, 1, 1), seed).open((0, 1))
        assert not game.lost
        laid.update(game.open((0, 0)).mines)
    assert set(laid) == {(0, 0), (0, 2)}
    assert abs(laid[0, 0] - 300) < 40


def test_a_blank_opens_its_neighbours_and_wins():
    game = MinesweeperGame.new(Level(4, 3, 0), 0).flag((2, 3)).open((0, 0))
    assert game.position.rows == ("0000",) * 3
    assert game.won
    assert advise(game) is None


def test_rules():
    game = MinesweeperGame.new(Level(3, 3, 7), 1).open((1, 1))
    assert game.position[1, 1] == "7"
    assert game.mines == []
    assert game.flag((0, 0)).position.flags == [(0, 0)]
    assert game.flag((0, 0)).flag((0, 0)) == game
    with pytest.raises(IllegalMoveError, match="row 2, column 2 is open"):
        game.open((1, 1))
    for outside in [(3, 0), (0, -1)]:
        with pytest.raises(InvalidInputError, match="3 rows and 3 columns"):
            game.open(outside)
    ends = [game.open(cell) for cell in np.ndindex(3, 3) if cell != (1, 1)]
    assert Counter((end.won, end.lost) for end in ends) == {(True, False): 1, (False, True): 7}
    with pytest.raises(IllegalMoveError, match="over"):
        ends[0].flag((2, 2))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hard", "Choose from"),
        ("3x3x9", "at most 8"),
        ("0x5x0", "no cells"),
        ("101x100x1", "limit"),
    ],
)
def test_bad_levels(text, message):
    with pytest.raises(InvalidInputError, match=message):
        Level.parse(text)
