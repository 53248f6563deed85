import random

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from codenames import Board, Generator, Suggestion
from codenames.deal import deal
from codenames.errors import InvalidInputError
from evaluation.offline.clue_features import clue_features
from evaluation.offline.detector import auc, detect, paired_clues
from evaluation.turns import HumanTurn

SHORT = ["joy", "idea", "army", "salt", "baby", "hope", "news", "tax", "poem", "zoo"]
LONG = ["encyclopedia", "constitution", "refrigerator", "philosophical", "electricity"]


class Draws(Generator):
    """A word from a list, whatever the board."""

    def __init__(self, words):
        self.words, self.requests = words, []

    def propose(self, request):
        self.requests.append(request)
        targets = request.targets or request.board.remaining(request.team)[: request.number]
        for word in random.Random(request.board.to_line()).sample(self.words, len(self.words)):
            yield Suggestion(word, request.number, targets)


def made_up(seed, source="made-up", clue=None, people=1):
    words = deal(seed=seed, size=8).words
    clue = clue or random.Random(seed).choice(SHORT)
    guesses = (words[:2],) * people
    return HumanTurn(source, str(seed), words, None, "human", clue, 2, words[:2], guesses)


def test_a_generator_of_long_words_is_caught_by_their_length():
    figures, tells = detect({"long": Draws(LONG)}, [made_up(seed) for seed in range(30)])
    assert figures.iloc[0]["low"] > 0.95
    assert tells.iloc[0][["feature", "value"]].tolist() == ["length", 1.0]


def test_a_generator_that_draws_as_the_givers_do_is_not_caught():
    turns = [made_up(seed, "ab"[seed % 2]) for seed in range(150)]
    figures, _ = detect({"alike": Draws(SHORT)}, turns)
    assert figures["source"].tolist() == ["all", "a", "b"]
    assert 0.35 < figures.iloc[0]["value"] < 0.65


def test_the_generator_gets_the_givers_position_and_number():
    generator = Draws(LONG)
    free, pair = made_up(1, "prescott"), made_up(2, "connector", "joy", people=3)
    clues = paired_clues(generator, [free, pair, made_up(2, "connector", "tax")])
    first, second = generator.requests
    assert (first.number, first.targets, first.board.remaining("blue")) == (2, None, free.words)
    assert set(second.targets) == set(second.board.remaining("blue")) == set(pair.targets)
    assert clues["weight"].tolist() == [1, 1, 0.75, 0.25, 1]
    assert clues["machine"].tolist() == [False, True, False, False, True]


def test_auc_agrees_with_scikit_learn_on_weights_and_ties():
    rng = np.random.default_rng(0)
    machine = np.arange(80) % 2 == 0
    score, weight = rng.integers(0, 5, 80) + machine, rng.random(80)
    rows = {"board": np.arange(80) // 4, "machine": machine, "score": score, "weight": weight}
    found = auc(pd.DataFrame(rows), "score")
    assert found["value"] == pytest.approx(roc_auc_score(machine, score, sample_weight=weight))
    assert found["low"] < found["value"] < found["high"]


def test_too_few_boards_are_refused():
    with pytest.raises(InvalidInputError, match="needs 5 boards"):
        detect({"long": Draws(LONG)}, [made_up(1)])


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ("dogs", {"plural": 1, "noun": 1, "concrete": 1, "length": 4, "illegal": 0}),
        ("justice", {"plural": 0, "noun": 1, "concrete": 0}),
        ("dangerous", {"plural": 0, "noun": 0, "adjective or adverb": 1, "WordNet depth": 0}),
        ("seals", {"illegal": 1}),
        ("zzqxv", {"frequency": 0, "outside the clue list": 1, "lead over the other cards": 0}),
    ],
)
def test_features(clue, expected):
    features = clue_features(Board.from_key({"seal": "blue", "ham": "red"}), clue, 1, None)
    assert {name: features[name] for name in expected} == expected
