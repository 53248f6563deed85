"""Read a key from a picture: a key card's squares, or the cards of a spymaster's screen."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.formats.photo.colours import KeyReading, match_key
from codenames.formats.photo.grid import Layout
from codenames.formats.photo.plane import PLACES, SIDE, Plane, colours_at, patch
from codenames.formats.photo.squares import find_grids

# A square's face, clear of its edges, and the crossings of the lines at its corners.
_FACE = patch(-0.3 - 0.3j, 0.3 + 0.3j)
_CROSSINGS = patch(-0.5 - 0.5j, 4.5 + 4.5j, SIDE + 1)[:, None] + patch(-0.04 - 0.04j, 0.04 + 0.04j)
# Lines that stray this far from their usual colour, as a share of the squares' contrast with them,
# lie under glare or a finger.
_VEILED = 0.7
# Taking off a thicker veil than this would leave only noise.
_THICKEST = 0.85
# Where a side of the grid was not seen, only a reading this sure shows that it lies right.
_FEW_DOUBTS = 2
# Where a game may show a card's colour, in steps from its word's middle: above, around and below.
_BANDS = (
    patch(-0.3 - 0.42j, 0.3 - 0.22j),
    patch(-0.38 - 0.14j, 0.38 + 0.14j),
    patch(-0.3 + 0.22j, 0.3 + 0.36j),
)


def key_on_screen(picture: NDArray[Any], layout: Layout) -> KeyReading | None:
    """The key that the colours of a grid of words show, or None."""
    boxes = (layout.plane.pixels(PLACES[:, None] + band) for band in _BANDS)
    bands = (_middle(colours_at(picture, box)) for box in boxes)
    return _surest(match_key(colours, np.isnan(colours[:, 0])) for colours in bands)


def key_on_card(picture: NDArray[Any]) -> KeyReading | None:
    """The key on a key card in the picture, as it lies there, or None."""
    readings = ((_read_squares(picture, grid.plane), grid.bounded) for grid in find_grids(picture))
    return _surest(
        key for key, bounded in readings if key and (bounded or len(key.doubtful) <= _FEW_DOUBTS)
    )


def _read_squares(picture: NDArray[Any], plane: Plane) -> KeyReading | None:
    from scipy.ndimage import map_coordinates

    points = PLACES[:, None] + _FACE
    faces = colours_at(picture, plane.pixels(points))
    crossings = _middle(colours_at(picture, plane.pixels(_CROSSINGS)))
    lines = _middle(crossings)
    contrast = np.median(np.nan_to_num(np.abs(_middle(faces) - lines)).max(axis=1))
    # How far the lines would stray from their usual colour, if they ran through each point.
    at = [points.imag + 0.5, points.real + 0.5]
    channels = np.nan_to_num(crossings - lines).T.reshape(3, SIDE + 1, SIDE + 1)
    strays = np.stack([map_coordinates(each, at, mode="nearest") for each in channels], axis=-1)
    # Glare whitens a square as much as it whitens the lines around it, and so can be taken off.
    white = picture.max() + 1.0
    veils = (strays / np.maximum(white - lines, contrast + 1)).clip(0, _THICKEST)
    colours = _middle((faces - white * veils) / (1 - veils))
    hidden = np.isnan(colours[:, 0]) | (np.abs(_middle(strays)).max(axis=1) > _VEILED * contrast)
    return match_key(colours, hidden)


def _middle(colours: NDArray[Any]) -> NDArray[Any]:
    """The median colour of each patch's part that is in the picture, or NaN."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.asarray(np.nanmedian(colours, axis=-2))


def _surest(readings: Iterable[KeyReading | None]) -> KeyReading | None:
    return min(filter(None, readings), key=lambda key: len(key.doubtful), default=None)
