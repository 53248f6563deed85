"""How likely a person is to choose a clue for some cards: a conditional logit over clue words."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.association.model import Model
from codenames.lexicon.words import Floats, Rows


def familiarity(model: Model, rows: Rows | slice, number: int) -> Floats:
    """The log-odds of each clue word being chosen, before its fit to the cards is known."""
    traits = model.lexicon.array("traits")[rows].astype(np.float32)
    return np.asarray(traits @ model.trait_weights[int(number > 1)])


def fit_features(model: Model, evidence: Floats, targets: NDArray[np.bool_]) -> NDArray[Any]:
    """`FIT_FEATURES` for each clue. `targets` marks the cards that it is for, by clue and card."""
    strengths = model.strengths(evidence)
    shares = targets / targets.sum(axis=1, keepdims=True, dtype=np.float32)
    weakest = np.where(targets, strengths, np.inf).min(axis=1)
    rival = np.where(targets, 0, strengths).max(axis=1)
    means = np.einsum("ij,ijk->ik", shares, evidence[..., :5])
    columns = (
        weakest,
        model.curve(weakest),
        (shares * strengths).sum(axis=1),
        (shares * model.curve(strengths)).sum(axis=1),
        model.curve(rival),
    )
    return np.column_stack([*columns, means])


def naturalness(model: Model, rows: Rows, evidence: Floats, targets: NDArray[np.bool_]) -> Floats:
    """The log-odds of each clue being a person's choice. All must have one number of targets."""
    number = int(targets[0].sum())
    fit = fit_features(model, evidence, targets) @ model.fit_weights[int(number > 1)]
    return np.asarray(fit + familiarity(model, rows, number))
