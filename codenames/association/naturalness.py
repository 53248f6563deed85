"""How likely a person is to choose a clue for some cards: a conditional logit over clue words."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.association.evidence import LINK_FEATURES, LinkEvidence
from codenames.association.model import Model
from codenames.lexicon.notes import Grade
from codenames.lexicon.words import Floats, Rows


def fit_features(model: Model, found: LinkEvidence, targets: NDArray[np.bool_]) -> NDArray[Any]:
    """`FIT_FEATURES` for each clue. `targets` marks the cards that it is for, by clue and card."""
    strengths = model.strengths(found.features)
    shares = targets / targets.sum(axis=1, keepdims=True, dtype=np.float32)
    weakest = np.where(targets, strengths, np.inf).min(axis=1)
    rival = np.where(targets, 0, strengths).max(axis=1)
    columns = (
        weakest,
        model.curve(weakest),
        (shares * strengths).sum(axis=1),
        (shares * model.curve(strengths)).sum(axis=1),
        model.curve(rival),
        (~targets | (found.notes["grade"] >= Grade.LOOSE)).all(axis=1),
        (shares[:, None] @ found.features)[:, 0, : len(LINK_FEATURES)],
    )
    return np.column_stack(columns)


def naturalness(
    model: Model, rows: Rows, found: LinkEvidence, targets: NDArray[np.bool_]
) -> Floats:
    """The log-odds of each clue being a person's choice. All must have one number of targets."""
    several = int(targets[0].sum() > 1)
    fit = fit_features(model, found, targets) @ model.fit_weights[several]
    return np.asarray(fit + model.familiarity[several][rows])
