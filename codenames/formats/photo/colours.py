"""Turn the colours of 25 squares into a key, in any light, by the counts that a key must have."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.card import Role, Variant

_RED, _BLUE, _GREEN, _BEIGE, _BLACK = range(5)
# Duet's green agents are blue on a board.
_ROLES = (Role.RED, Role.BLUE, Role.BLUE, Role.NEUTRAL, Role.ASSASSIN)
_INKS = np.array([(200, 55, 55), (60, 125, 180), (70, 150, 75), (205, 190, 155), (50, 47, 47)])
# How many squares have each ink.
_KEYS = (
    (Variant.CLASSIC, (9, 8, 0, 7, 1)),
    (Variant.CLASSIC, (8, 9, 0, 7, 1)),
    (Variant.DUET, (0, 0, 9, 13, 3)),
)
# Light varies across a card and hue does not, so brightness counts for less.
_BRIGHTNESS = 0.55
# Added to each channel, as a share of the squares' usual brightness, to quiet the noise in black.
_FLOOR = 0.15
# A square is sure if it is this many times nearer to its own ink than to another.
_CLEAR = 1.8
# Each ink differs from beige by at least this share of its printed difference, and within
# this cosine of its direction.
_FAINTEST, _TRUEST = 0.25, 0.75
# With more squares in doubt than this, it is quicker to take another photo.
_MOST_DOUBTS = 12
# What is left of a hidden square's colour only settles what the counts leave open.
_HIDDEN_WEIGHT = 0.05


@dataclass(frozen=True)
class KeyReading:
    """The key that was read in a picture, and which of its squares are doubtful."""

    #: The role of each square, in reading order. Duet's agents are blue.
    roles: tuple[Role, ...]
    #: The places of the squares that a person should check.
    doubtful: tuple[int, ...]
    variant: Variant = Variant.CLASSIC


def match_key(colours: NDArray[Any], hidden: NDArray[np.bool_]) -> KeyReading | None:
    """The standard key that these RGB colours show, or None if they show none.

    A square that is `hidden`, as by glare or a thumb, takes a role that is left, and is doubtful.
    """
    if hidden.sum() > _MOST_DOUBTS:
        return None
    looks = _looks(np.nan_to_num(colours))
    weights = np.where(hidden, _HIDDEN_WEIGHT, 1)
    fits = [(variant, *_fit(looks, hidden, counts)) for variant, counts in _KEYS]
    fits = [fit for fit in fits if _true_to_print(looks[~hidden], fit[1][~hidden])]
    if not fits:
        return None
    variant, inks, distances = min(fits, key=lambda fit: weights @ _own(fit[2], fit[1]) ** 2)
    own = _own(distances, inks)
    rivals = np.where(np.arange(len(_INKS)) == inks[:, None], np.inf, distances)
    doubtful = hidden | (own * _CLEAR > rivals.min(axis=1))
    # If the counts overrule a square that plainly has one ink, any of that ink may be the odd one.
    overruled = ~hidden & (rivals.min(axis=1) * _CLEAR**2 < own)
    doubtful |= np.isin(inks, rivals.argmin(axis=1)[overruled])
    if doubtful.sum() > _MOST_DOUBTS:
        return None
    places = tuple(np.flatnonzero(doubtful).tolist())
    return KeyReading(tuple(_ROLES[ink] for ink in inks), places, variant)


def _looks(colours: NDArray[Any]) -> NDArray[Any]:
    """Colours as two hues and a brightness, in logarithms, where a tinted light is only a shift."""
    floor = _FLOOR * np.median(colours.max(axis=1)) + 1
    logs = np.log(colours.clip(0) + floor)
    red, green, blue = logs.T
    hues = (red - green) / 2**0.5, (red + green - 2 * blue) / 6**0.5
    return np.column_stack([*hues, _BRIGHTNESS * logs.max(axis=1)])


def _fit(
    looks: NDArray[Any], hidden: NDArray[np.bool_], counts: tuple[int, ...]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each square's ink under these counts, and its distance from each ink in this light."""
    from scipy.optimize import linear_sum_assignment

    slots = np.repeat(np.arange(len(counts)), counts)
    printed = _looks(_INKS)
    centres = printed - printed[slots].mean(axis=0) + looks[~hidden].mean(axis=0)
    for _ in range(3):
        distances = np.linalg.norm(looks[:, None] - centres, axis=2)
        costs = distances**2 * np.where(hidden, _HIDDEN_WEIGHT, 1)[:, None]
        inks = slots[linear_sum_assignment(costs[:, slots])[1]]
        for ink in set(inks[~hidden]):
            centres[ink] = np.median(looks[~hidden & (inks == ink)], axis=0)
    distances = np.linalg.norm(looks[:, None] - centres, axis=2)
    return inks, np.where(np.array(counts) > 0, distances, np.inf)


def _own(distances: NDArray[Any], inks: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(distances[np.arange(len(inks)), inks])


def _true_to_print(looks: NDArray[Any], inks: NDArray[Any]) -> bool:
    """Whether the groups of squares differ from the beige ones as a key card's inks do."""
    if _BEIGE not in inks:
        return False
    printed = _looks(_INKS)
    beige = np.median(looks[inks == _BEIGE], axis=0)
    for ink in set(inks) - {_BEIGE}:
        seen, wanted = np.median(looks[inks == ink], axis=0) - beige, printed[ink] - printed[_BEIGE]
        least = max(_FAINTEST * np.linalg.norm(wanted), _TRUEST * np.linalg.norm(seen))
        if seen @ wanted / np.linalg.norm(wanted) < least:
            return False
    return True
