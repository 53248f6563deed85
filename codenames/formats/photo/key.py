"""Read a key from a picture: a key card's squares, or the cards of a spymaster's screen."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.formats.photo.colours import KeyReading, match_key
from codenames.formats.photo.grid import Layout
from codenames.formats.photo.plane import PLACES, Plane, colours_at, patch
from codenames.formats.photo.squares import find_grids

# A square's face, clear of its edges, and the crossings of the lines at its corners.
_FACE = patch(-0.3 - 0.3j, 0.3 + 0.3j)
_CORNERS = np.array([1, 1j, -1, -1j])[:, None] * (0.5 + 0.5j) + patch(
    -0.04 - 0.04j, 0.04 + 0.04j, 3
)
# Lines that stray this far from their usual colour, as a share of the squares' contrast with them,
# lie under glare or a finger.
_VEILED = 0.7
# Taking off a thicker veil than this would leave only noise.
_THICKEST = 0.85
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
    return _surest(_read_squares(picture, plane) for plane in find_grids(picture))


def _read_squares(picture: NDArray[Any], plane: Plane) -> KeyReading | None:
    faces = _middle(colours_at(picture, plane.pixels(PLACES[:, None] + _FACE)))
    corners = _middle(colours_at(picture, plane.pixels(PLACES[:, None, None] + _CORNERS)))
    lines = _middle(corners.reshape(-1, 3))
    strays = np.nan_to_num(_middle(corners) - lines)
    contrast = np.median(np.nan_to_num(np.abs(faces - lines)).max(axis=1))
    hidden = np.isnan(faces[:, 0]) | (np.abs(strays).max(axis=1) > _VEILED * contrast)
    # Glare whitens a square as much as it whitens the lines around it, and so can be taken off.
    white = picture.max() + 1.0
    veils = (strays / np.maximum(white - lines, contrast + 1)).clip(0, _THICKEST)
    return match_key((faces - white * veils) / (1 - veils), hidden)


def _middle(colours: NDArray[Any]) -> NDArray[Any]:
    """The median colour of each patch's part that is in the picture, or NaN."""
    return np.asarray(np.ma.median(np.ma.masked_invalid(colours), axis=-2).filled(np.nan))


def _surest(readings: Iterable[KeyReading | None]) -> KeyReading | None:
    return min(filter(None, readings), key=lambda key: len(key.doubtful), default=None)
