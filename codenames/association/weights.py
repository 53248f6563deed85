"""The model's fitted numbers, and their file. Every weight is stored under its name."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from codenames.association.evidence import FEATURES, FIT_FEATURES
from codenames.errors import InvalidInputError
from codenames.lexicon.words import Floats
from codenames.versions import check_version

FORMAT_VERSION = 2
# More would only record the optimiser's noise.
_DECIMALS = 4

Named = Mapping[str, float]


@dataclass(frozen=True)
class Curve:
    """Log-odds from strength. It flattens at both ends: people barely tell two unrelated cards
    apart, or two obvious ones."""

    height: float
    middle: float
    width: float
    slope: float

    def __call__(self, strength: NDArray[Any]) -> NDArray[Any]:
        bend = np.tanh((strength - self.middle) / self.width)
        return np.asarray(self.height * bend + self.slope * (strength - self.middle))


@dataclass(frozen=True)
class Fit:
    """What `evaluation.fit` finds. Each step of it fills in more of the fields."""

    #: A digest of the recorded turns that it was fitted to.
    turns: str
    #: For `FEATURES` and a constant. They give a strength on a cosine's scale.
    weights: Named
    curve: Curve
    #: The strength at which a person is as likely to stop as to pick the card.
    stop_strength: float
    #: For `ROUGH_FEATURES` and a constant.
    rough_weights: Named | None = None
    #: For the lexicon's traits, in a clue to one card and in a clue to several.
    trait_weights: Sequence[Named] = ()
    #: For `FIT_FEATURES`, likewise.
    fit_weights: Sequence[Named] = ()
    #: By cards left and number, each from 1: the chance that a pick is right, for the best clue.
    accuracy: Sequence[Sequence[float]] = ()

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            stored = dict(json.loads(text))
            version = stored.pop("version", None)
        except (TypeError, ValueError) as error:
            raise InvalidInputError(f"The fitted model is not a JSON object: {error}.") from None
        check_version(version, FORMAT_VERSION, "fitted model")
        try:
            stored |= _from_version_1(stored) if version == 1 else {}
            return cls(curve=Curve(**stored.pop("curve")), **stored)
        except (KeyError, TypeError) as error:
            raise InvalidInputError(f"The fitted model is damaged: {error}.") from None

    def to_json(self) -> str:
        """The same numbers always give the same text, whatever order they were read in."""
        exact = json.dumps({"version": FORMAT_VERSION, **asdict(self)})
        rounded = json.loads(exact, parse_float=lambda text: round(float(text), _DECIMALS))
        return json.dumps(rounded, indent=1, sort_keys=True) + "\n"


def _from_version_1(stored: Mapping[str, Any]) -> dict[str, Any]:
    """It had no typed notes, so they weigh nothing, and its rough pass had a second cosine."""
    rough = stored["rough_weights"]
    fits = [
        {name.replace("cards'", "card's"): weight for name, weight in each.items()}
        for each in stored["fit_weights"]
    ]
    return {
        "weights": dict.fromkeys(FEATURES, 0.0) | stored["weights"],
        "fit_weights": [dict.fromkeys(FIT_FEATURES, 0.0) | each for each in fits],
        "rough_weights": {
            "cosine": rough["cosine"] + rough["nearest sense"],
            "linked": rough["linked"],
            "noted": 0.0,
            "constant": rough["constant"],
        },
    }


def in_order(weights: Named | None, names: Sequence[str]) -> Floats:
    """The weights of just these names, as a vector."""
    weights = weights or {}
    if odd := sorted(set(names) ^ weights.keys()):
        fault = "lacks the" if odd[0] in names else "has an unknown"
        raise InvalidInputError(f"The fitted model {fault} weight {odd[0]!r}. Fit it again.")
    return np.array([weights[name] for name in names], dtype=np.float32)
