"""The fitted model: from evidence to a link's strength, and from that to a person's odds."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.association.evidence import Words, evidence, rough_evidence
from codenames.errors import InvalidInputError
from codenames.lexicon.words import Floats, Lexicon, load_lexicon

FILE_NAME = "association.json"
FORMAT_VERSION = 1
# A clue this long that is one slip from a known word is read as that word, as a person would.
_SHORTEST_MISSPELLING = 5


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
class Reading:
    """One clue against some cards. An unknown card has the strength of an unrelated one."""

    strengths: Floats
    unknown_cards: tuple[bool, ...]
    #: The clue is not in the lexicon. It may still have been read, as a near spelling.
    unknown_clue: bool


@dataclass(frozen=True)
class Model:
    """`scripts/fit_association.py` fits every number here."""

    lexicon: Lexicon
    version: str
    #: A weight for each of `FEATURES`, then a constant. They give a strength on a cosine's scale.
    weights: Floats
    #: The same for `ROUGH_FEATURES`.
    rough_weights: Floats
    curve: Curve
    #: The strength at which a person is as likely to stop as to pick the card.
    stop_strength: float
    #: Weights of the lexicon's traits, for a clue to one card and to several.
    trait_weights: Floats
    #: Weights of `naturalness.FIT_FEATURES`, for a clue to one card and to several.
    fit_weights: Floats
    #: By cards left and number, each from 1: the chance that a pick is right, for the best clue.
    accuracy: tuple[tuple[float, ...], ...]

    @property
    def stop_odds(self) -> float:
        return float(self.odds(np.array(self.stop_strength)))

    def odds(self, strengths: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(np.exp(self.curve(strengths)))

    def strengths(self, features: Floats) -> Floats:
        """The strength of each link. Unrelated words come to about 0, the closest to about 1."""
        return np.asarray(features @ self.weights[:-1] + self.weights[-1])

    def rough_strengths(self, cards: Words) -> Floats:
        """By card and clue, for every clue word."""
        total = np.full((len(cards.rows), self.lexicon.clue_count), self.rough_weights[-1])
        for weight, feature in zip(
            self.rough_weights, rough_evidence(self.lexicon, cards), strict=False
        ):
            total += weight * feature
        return total

    def read(self, clue: str, cards: Sequence[str]) -> Reading:
        listed = self.lexicon.resolve(clue)
        rows = listed or make_sense_of(self.lexicon, clue)
        entries = [self.lexicon.resolve(card) for card in cards]
        known = np.array([bool(entry) for entry in entries])
        strengths = np.zeros(len(cards), dtype=np.float32)
        if rows and known.any():
            said = Words.of_entries(self.lexicon, [rows])
            shown = Words.of_entries(self.lexicon, [entry for entry in entries if entry])
            strengths[known] = self.strengths(evidence(self.lexicon, said, shown))[0]
        return Reading(strengths, tuple((~known).tolist()), not listed)


def make_sense_of(lexicon: Lexicon, clue: str) -> list[int]:
    """Entries for an unlisted clue: a near spelling ("villian") or two words run together."""
    word = clue.lower()
    if len(word) < _SHORTEST_MISSPELLING:
        return []
    halves = [(lexicon.row(word[:cut]), lexicon.row(word[cut:])) for cut in range(3, len(word) - 2)]
    splits = [
        [first, second] for first, second in halves if first is not None and second is not None
    ]
    readings = splits + [lexicon.resolve(near) for near in lexicon.near(word, slips=1)]
    # Of several readings, the one whose rarest word is commonest. Two words must beat one clearly.
    return max(readings, key=lambda rows: float(lexicon.zipf[rows].min()) - len(rows), default=[])


def build_model(lexicon: Lexicon, fitted: dict[str, Any]) -> Model:
    def floats(name: str) -> Floats:
        values = fitted[name]
        rows = [list(row.values()) for row in values] if isinstance(values, list) else None
        return np.array(rows or list(values.values()), dtype=np.float32)

    digest = hashlib.sha256(json.dumps([lexicon.version, fitted]).encode()).hexdigest()
    return Model(
        lexicon,
        digest[:8],
        floats("weights"),
        floats("rough_weights"),
        Curve(**fitted["curve"]),
        fitted["stop_strength"],
        floats("trait_weights"),
        floats("fit_weights"),
        tuple(map(tuple, fitted["accuracy"])),
    )


@cache
def load_model(folder: str | Path | None = None) -> Model:
    """The shipped model, or the one that the build scripts left in this folder."""
    if folder is not None and not (Path(folder) / FILE_NAME).is_file():
        raise InvalidInputError(
            f"{folder} has no {FILE_NAME}: it is not a built and fitted lexicon."
        )
    lexicon = load_lexicon() if folder is None else Lexicon(Path(folder))
    return build_model(lexicon, json.loads((lexicon.folder / FILE_NAME).read_text("utf-8")))
