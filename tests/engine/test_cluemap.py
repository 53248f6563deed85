import math
from itertools import combinations

import pytest

from codenames import Board
from codenames.deal import deal
from codenames.tables.cluemap import clue_map, radius


@pytest.mark.parametrize("seed", range(5))
def test_distance_gives_the_chance_and_no_label_hides_another(seed):
    board = deal(seed=seed)
    chances = {word: 0.4 * 0.7**place for place, word in enumerate(board.words)}
    points = clue_map(board, "ocean", chances)
    assert [point.word for point in points] == list(board.words)
    for point in points:
        assert math.hypot(point.x, point.y) == pytest.approx(radius(chances[point.word]))
        assert abs(point.x) + point.width / 2 <= 1
    assert not any(a.overlaps(b) for a, b in combinations(points, 2))


@pytest.mark.parametrize("language", ["en", "de"])
def test_cards_of_one_chance_spill_outwards_and_stay_readable(language):
    board = deal(seed=1, language=language)
    points = clue_map(board, "thing", dict.fromkeys(board.words, 1 / 25))
    assert not any(a.overlaps(b) for a, b in combinations(points, 2))
    for point in points:
        assert radius(0.041) < math.hypot(point.x, point.y) < radius(0.004)


def test_a_likelier_card_is_nearer():
    assert 0 < radius(1) < radius(0.1) < radius(0.01) < radius(0) < 1


def test_like_cards_lie_the_same_way():
    groups = [("piano", "violin"), ("shark", "whale"), ("france", "germany")]
    board = Board.from_key({word: "blue" for words in zip(*groups, strict=True) for word in words})
    at = {p.word: (p.x, p.y) for p in clue_map(board, "x", dict.fromkeys(board.words, 0.01))}
    for a, b in groups:
        assert math.dist(at[a], at[b]) == pytest.approx(radius(0.01))


def test_one_unknown_card_is_enough_for_a_map():
    assert len(clue_map(Board.from_key({"zzqx": "blue"}), "x", {"zzqx": 1})) == 1
