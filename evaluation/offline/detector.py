"""Train a classifier to tell a generator's clues from people's on the same boards."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler

from codenames.board import Board
from codenames.card import Role
from codenames.errors import InvalidInputError
from codenames.generators import Generator
from evaluation.offline.bootstrap import ALL, BoardEstimate, Floats, board_draws, estimate
from evaluation.offline.clue_features import clue_features
from evaluation.offline.failures import Attempts
from evaluation.signing import signed
from evaluation.turns import HUMAN, HumanTurn, digest

AUC = "AUC"
FOLDS = 5
_TREES, _LEAF = 150, 5
_LABELS = ["source", "board", "clue", "targets", "machine", "weight"]

_Position = tuple[Board, int, tuple[str, ...] | None]


def detect(
    generators: Mapping[str, Generator], turns: Sequence[HumanTurn], *, seed: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each generator's AUC by source, and each feature's own AUC, the most telling first.

    0.5 means that the two cannot be told apart. The intervals resample the held-out scores by
    board, without training again.
    """
    figures: list[dict[str, object]] = []
    tells: list[dict[str, object]] = []
    languages = {turn.language for turn in turns}
    for name, generator in generators.items():
        clues = paired_clues(generator, turns, name)
        if (boards := clues["board"].nunique()) < FOLDS:
            raise InvalidInputError(
                f"The detector needs {FOLDS} boards on which both a person and {name} gave a "
                f"clue. These turns have {boards}."
            )
        clues["score"] = _held_out_scores(clues, seed)
        mark = {"signature": f"{signed(generator, languages)}|data:{digest(turns)}|seed:{seed}"}
        groups = dict(list(clues.groupby("source", sort=False)))
        for source, rows in ({ALL: clues} | groups if len(groups) > 1 else groups).items():
            found = auc(rows, "score", seed=seed)
            figures.append({"generator": name, "source": source, "figure": AUC, **found} | mark)
        found_tells = sorted(_tells(clues, seed), key=lambda tell: -abs(tell[1]["value"] - 0.5))
        tells += [{"generator": name, **labels, **found} | mark for labels, found in found_tells]
    return pd.DataFrame(figures), pd.DataFrame(tells)


def paired_clues(
    generator: Generator, turns: Sequence[HumanTurn], name: str = "given"
) -> pd.DataFrame:
    """People's clues and the generator's for the same positions and numbers, with features.

    A position weighs 1 on each side, however many people gave a clue for it. One that the
    generator refuses is left out on both.
    """
    rows, attempts = [], Attempts(f"The generator {name}")
    for (board, number, given), alike in _positions(turns).items():
        offered = attempts.make(
            partial(generator.suggest, board, Role.BLUE, 1, given, number=number)
        )
        if not offered:
            continue
        best = offered[0]
        people = sum(turn.givers for turn in alike)
        clues = [(turn.clue, turn.targets, False, turn.givers / people) for turn in alike]
        # Where the person's targets were not recorded, the generator's are inferred alike.
        clues.append((best.word, best.targets if alike[0].targets else None, True, 1.0))
        source, game = alike[0].source, f"{alike[0].source} {alike[0].board}"
        for clue, targets, machine, weight in clues:
            labels = dict(zip(_LABELS, (source, game, clue, targets, machine, weight), strict=True))
            rows.append(labels | clue_features(board, clue, number, targets))
    attempts.finish("the detector leaves out")
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=_LABELS)


def auc(clues: pd.DataFrame, column: str, *, seed: int = 0) -> BoardEstimate:
    """The chance that a machine's clue has more of this column than a person's; ties count half."""
    clues = clues.sort_values(column)
    places, boards = pd.factorize(clues["board"], sort=True)
    # All resamples at once: scikit-learn's function would be called a thousand times a figure.
    weights = board_draws(len(boards), np.random.default_rng(seed))[:, places]
    weights *= clues["weight"].to_numpy()
    scores, machine = clues[column].to_numpy(), clues["machine"].to_numpy(bool)
    below = np.pad(weights[:, ~machine].cumsum(axis=1), ((0, 0), (1, 0)))
    first = np.searchsorted(scores[~machine], scores[machine], "left")
    last = np.searchsorted(scores[~machine], scores[machine], "right")
    wins = (weights[:, machine] * (below[:, first] + below[:, last])).sum(axis=1) / 2
    return estimate(wins / (weights[:, machine].sum(axis=1) * below[:, -1]), len(boards))


def _positions(turns: Sequence[HumanTurn]) -> dict[_Position, list[HumanTurn]]:
    positions: dict[_Position, list[HumanTurn]] = {}
    for turn in turns:
        if turn.giver != HUMAN or not turn.number:
            continue
        # In a game without a key that does not set the targets, every card is the giver's.
        given = tuple(sorted(turn.targets)) if turn.targets_given and turn.targets else None
        position = (turn.to_board(given or turn.words), turn.number, given)
        positions.setdefault(position, []).append(turn)
    return positions


def _held_out_scores(clues: pd.DataFrame, seed: int) -> Floats:
    """Each clue's chance of being the machine's, from models that never saw its board."""
    features = clues.drop(columns=_LABELS).join(pd.get_dummies(clues["source"], prefix="source"))
    inputs = features.to_numpy(float)
    machine, weight = clues["machine"].to_numpy(bool), clues["weight"].to_numpy()
    # A line finds shifts with few clues; a forest finds the narrow ranges that machines keep to.
    line = LogisticRegression(max_iter=1000)
    forest = RandomForestClassifier(_TREES, min_samples_leaf=_LEAF, random_state=seed)
    scores = np.zeros(len(clues))
    for train, test in GroupKFold(FOLDS).split(inputs, groups=clues["board"]):
        scaled = StandardScaler().fit(inputs[train]).transform(inputs)
        for model in (line, forest):
            model.fit(scaled[train], machine[train], sample_weight=weight[train])
            scores[test] += model.predict_proba(scaled[test])[:, 1] / 2
    return scores


def _tells(clues: pd.DataFrame, seed: int) -> Iterator[tuple[dict[str, object], BoardEstimate]]:
    people, machine = clues[~clues["machine"]], clues[clues["machine"]]
    for feature in clues.columns.drop([*_LABELS, "score", "number"]):
        labels = {
            "feature": feature,
            "people": float(np.average(people[feature], weights=people["weight"])),
            "machine": float(machine[feature].mean()),
            "figure": AUC,
        }
        yield labels, auc(clues, feature, seed=seed)
