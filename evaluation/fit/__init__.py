"""Fit the association model to recorded turns."""

from collections.abc import Sequence
from dataclasses import replace

from codenames.association.model import Model
from codenames.association.weights import Fit
from codenames.lexicon import Lexicon, load_lexicon
from evaluation.fit.picks import fit_picks, gather
from evaluation.fit.search import fit_accuracy, fit_rough
from evaluation.fit.wording import fit_wording
from evaluation.turns import HumanTurn, digest

__all__ = ["fit_model"]


def fit_model(turns: Sequence[HumanTurn], lexicon: Lexicon | None = None) -> Model:
    """A model of how the people in these turns guessed and gave clues.

    It uses the shipped lexicon unless it is given another. `Model.save` writes the result.
    """
    lexicon = lexicon or load_lexicon()
    # Each step needs a model with only the steps before it.
    fit = Fit(digest(turns), *fit_picks(gather(lexicon, turns)))
    fit = replace(fit, rough_weights=fit_rough(Model(lexicon, fit)))
    model = Model(lexicon, fit)
    fit_weights, trait_weights = fit_wording(model, turns)
    fit = replace(
        fit, fit_weights=fit_weights, trait_weights=trait_weights, accuracy=fit_accuracy(model)
    )
    # Rounded as its file will be, so that saving changes no clue.
    return Model(lexicon, Fit.from_json(fit.to_json()))
