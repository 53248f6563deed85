from collections import Counter
from dataclasses import replace

import pytest

from codenames.card import Role
from codenames.clue import Clue, Turn
from codenames.deal import deal
from evaluation.study.design import CONTROL, HUMAN, Design
from evaluation.study.material import Item, Kind
from evaluation.study.schedule import schedule

BOARD = deal(seed=0, size=12)
PAIRS = [("a", HUMAN), ("b", HUMAN), (CONTROL, HUMAN)]
SINGLES = [(HUMAN,), ("a",), ("b",), (CONTROL,)]


def item(board, sources, **fields):
    return Item(
        board=board, sources=sources, signatures=sources, position=BOARD, team=Role.BLUE, **fields
    )


def make_items(arms, boards=30):
    items = [item(f"b{n}", sources) for n in range(boards) for sources in arms]
    extras = [Kind.PRACTICE, Kind.CHECK, Kind.CHECK]
    items += [item(f"extra{n}", ("x",), kind=kind) for n, kind in enumerate(extras)]
    return dict(enumerate(items))


def run(items, judges, seen=(), **options):
    design, given, schedules = Design(name="s", **{"seed": 3, **options}), Counter(), []
    for judge in range(judges):
        schedules.append(schedule(design, items, given, seen, judge))
        given.update(schedules[-1])
    return schedules, given


def spread(counts):
    counts = list(counts)
    return max(counts) - min(counts)


def test_one_seed_gives_one_schedule_and_each_judge_their_own_order():
    items = make_items(PAIRS)
    first, again, other = (run(items, 3, seed=seed)[0] for seed in (3, 3, 4))
    assert first == again != other
    assert first[0] != first[1]


@pytest.mark.parametrize("arms", [PAIRS, SINGLES])
@pytest.mark.parametrize(("boards", "trials"), [(30, 20), (12, 20), (60, 7)])
def test_items_arms_and_sides_are_even(arms, boards, trials):
    items = make_items(arms, boards)
    schedules, given = run(items, 40, trials=trials)
    for slots in schedules:
        shown = [items[id] for id, _ in slots]
        assert len({one.board for one in shown}) == len(shown)
        per_arm = Counter(one.sources[0] for one in shown)
        assert abs(per_arm["a"] - per_arm["b"]) <= 1
        assert per_arm[CONTROL] == min(4, boards // 4)
        sides = [
            (items[id].sources, 2 * flip - 1) for id, flip in slots if items[id].kind is Kind.TRIAL
        ]
        assert abs(sum(side for _, side in sides)) <= 1
        assert all(abs(sum(s for own, s in sides if own == arm)) <= 1 for arm in arms)
    totals = {}
    for arm in arms:
        ids = [id for id, one in items.items() if one.sources == arm]
        assert spread(given[id, False] + given[id, True] for id in ids) <= 2
        assert max(abs(given[id, False] - given[id, True]) for id in ids) <= 3
        totals[arm[0]] = sum(given[id, False] + given[id, True] for id in ids)
    assert abs(totals["a"] - totals["b"]) <= 1
    if HUMAN in totals:
        assert totals[HUMAN] == pytest.approx(totals["a"] + totals["b"], abs=2)


def test_practice_comes_first_and_checks_ask_for_both_sides():
    items = make_items(PAIRS)
    for slots in run(items, 10)[0]:
        assert [items[id].kind for id, _ in slots].index(Kind.PRACTICE) == 0
        assert {flip for id, flip in slots if items[id].kind is Kind.CHECK} == {False, True}


def test_the_place_in_the_order_says_nothing_of_the_arm():
    items = make_items(PAIRS)
    places = [
        place / len(slots)
        for slots in run(items, 100)[0]
        for place, (id, _) in enumerate(slots)
        if items[id].sources[0] == CONTROL
    ]
    assert sum(places) / len(places) == pytest.approx(0.5, abs=0.04)


def test_seen_boards_are_never_given():
    items = make_items(PAIRS, 6)
    [slots], _ = run(items, 1, seen={"b0", "b3"})
    assert {items[id].board for id, _ in slots if items[id].kind is Kind.TRIAL} == {
        "b1",
        "b2",
        "b4",
        "b5",
    }
    assert run(items, 1, seen={f"b{n}" for n in range(6)})[0] == [[]]


def test_an_arm_with_few_boards_leaves_the_other_trials_to_the_rest():
    items = make_items([("a", HUMAN)], 20)
    items[100] = item("b0", ("rare", HUMAN))
    [slots], _ = run(items, 1, trials=10)
    assert Counter(items[id].sources[0] for id, _ in slots) == {"a": 9, "rare": 1, "x": 3}


def test_each_judge_sees_the_machine_start_half_of_the_games():
    opening = [(Turn(team, Clue("x", 1)),) for team in (Role.BLUE, Role.RED)]
    games = {n: replace(item(f"g{n}", ("a", HUMAN)), turns=opening[n % 2]) for n in range(12)}
    for slots in run(games, 9, trials=4)[0]:
        assert sorted((games[id].starts, flip) for id, flip in slots) == [
            (starts, flip) for starts in (False, True) for flip in (False, True)
        ]
