"""Which items a judge gets, on which sides and in what order. One seed gives one schedule."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment

from evaluation.study.design import CONTROL, HUMAN, Design
from evaluation.study.material import Item, Kind

#: An item's id, and whether its sides are flipped.
Slot = tuple[int, bool]
#: An item's sources and whether the first of them starts. Each judge gets these evenly.
_Arm = tuple[tuple[str, ...], bool]

# With few boards left to a judge, controls take no more than one in this many.
_BOARDS_PER_CONTROL = 4
_IMPOSSIBLE = 1e12


def schedule(
    design: Design,
    items: Mapping[int, Item],
    given: Counter[Slot],
    seen: Collection[str],
    judge: int,
) -> list[Slot]:
    """The trials of the study's nth judge, or none if no board is left for them.

    `given` counts what other judges have had. `seen` names the boards that this one wrote for.
    """
    rng = random.Random(f"{design.seed}/{judge}")
    load = Counter({id: given[id, False] + given[id, True] for id in items})
    cells: dict[_Arm, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for id, item in items.items():
        if item.kind is Kind.TRIAL and item.board not in seen:
            cells[item.sources, item.starts][item.board].append(id)
    if not cells:
        return []
    by_arm = _place(_arms(design, cells, load, rng), cells, load, rng)
    slots = _with_sides(by_arm, given, rng)
    rng.shuffle(slots)
    checks = [id for id, item in items.items() if item.kind is Kind.CHECK]
    first_side = rng.random() < 0.5
    for count, id in enumerate(checks):
        # One check in each stretch of the trials. They ask for each side in turn, so that
        # always giving one answer fails.
        start, end = (len(slots) * (count + step) // len(checks) for step in (0, 1))
        slots.insert(rng.randint(start, end), (id, first_side ^ bool(count % 2)))
    return [(id, False) for id, item in items.items() if item.kind is Kind.PRACTICE] + slots


def _arms(
    design: Design,
    cells: Mapping[_Arm, Mapping[str, list[int]]],
    load: Counter[int],
    rng: random.Random,
) -> list[_Arm]:
    """The arm of each trial: even for this judge, with any odd ones to the arms that lag."""
    controls = [arm for arm in cells if arm[0][0] == CONTROL]
    tested = [arm for arm in cells if arm not in controls]
    boards = len({board for arm in cells for board in cells[arm]})
    to_controls = min(design.controls, max(1, boards // _BOARDS_PER_CONTROL), boards - 1)
    to_controls *= bool(controls)
    # People's own clues are the baseline of every other arm, so they get half of the trials.
    share = {arm: max(1, len(tested) - 1) if arm[0] == (HUMAN,) else 1 for arm in cells}
    total = {arm: sum(load[id] for ids in cells[arm].values() for id in ids) for arm in cells}
    own: Counter[_Arm] = Counter()
    for arms, count in (
        (controls, to_controls),
        (tested, min(design.trials, boards - to_controls)),
    ):
        for _ in range(count):
            if free := [arm for arm in arms if own[arm] < len(cells[arm])]:
                rng.shuffle(free)
                own[
                    min(free, key=lambda a: (own[a] // share[a], (total[a] + own[a]) / share[a]))
                ] += 1
    return list(own.elements())


def _place(
    arms: list[_Arm],
    cells: Mapping[_Arm, Mapping[str, list[int]]],
    load: Counter[int],
    rng: random.Random,
) -> list[list[int]]:
    """Each arm's items: every trial on a board of its own, where it has been judged least."""
    boards = sorted({board for arm in cells for board in cells[arm]})
    rng.shuffle(boards)
    of_cell = {
        arm: np.array([sum(load[id] for id in cells[arm].get(board, ())) for board in boards])
        for arm in cells
    }
    of_board = sum(of_cell.values())
    costs = {
        arm: np.where([board in cells[arm] for board in boards], 2 * own + of_board, _IMPOSSIBLE)
        for arm, own in of_cell.items()
    }
    placed = defaultdict(list)
    for row, column in zip(*linear_sum_assignment([costs[arm] for arm in arms]), strict=True):
        if ids := cells[arms[row]].get(boards[column]):
            placed[arms[row]].append(min(ids, key=lambda id: (load[id], rng.random())))
    return list(placed.values())


def _with_sides(by_arm: list[list[int]], given: Counter[Slot], rng: random.Random) -> list[Slot]:
    """Half of each arm flipped: those items that have been flipped least."""
    slots: list[Slot] = []
    for ids in by_arm:
        lean = {id: given[id, True] - given[id, False] + rng.uniform(-0.4, 0.4) for id in ids}
        ranked = sorted(ids, key=lean.__getitem__)
        half = len(ids) // 2
        if len(ids) % 2:
            own_lean = sum(1 if flipped else -1 for _, flipped in slots)
            total_lean: float = sum(lean.values())
            half += (own_lean or total_lean) < 0
        slots += [(id, place < half) for place, id in enumerate(ranked)]
    return slots
