"""The steps of `scripts/fit_association.py`."""

import json
from collections.abc import Sequence
from typing import Any

from codenames.association.model import FORMAT_VERSION, build_model
from codenames.lexicon import Lexicon
from evaluation.fit.picks import fit_guessing, gather
from evaluation.fit.search import fit_accuracy, fit_rough
from evaluation.fit.wording import fit_wording, gather_cases
from evaluation.turns import HumanTurn, digest

# Each step needs a model with only the steps before it.
_NOT_YET_FITTED: dict[str, Any] = {
    "rough_weights": {},
    "trait_weights": {},
    "fit_weights": {},
    "accuracy": [],
}


def fit_model(lexicon: Lexicon, turns: Sequence[HumanTurn]) -> dict[str, Any]:
    """The content of association.json."""
    fitted = {"version": FORMAT_VERSION, "turns": digest(turns)} | _NOT_YET_FITTED
    fitted |= fit_guessing(gather(lexicon, turns))
    fitted |= fit_rough(build_model(lexicon, fitted))
    model = build_model(lexicon, fitted)
    cases = list(gather_cases(model, turns))
    fitted |= fit_wording(cases, lexicon.about["traits"]) | fit_accuracy(model)
    rounded: dict[str, Any] = json.loads(
        json.dumps(fitted), parse_float=lambda x: round(float(x), 4)
    )
    return rounded
