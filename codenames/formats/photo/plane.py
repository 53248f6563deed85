"""A 5×5 grid as it lies in a picture. Points are complex numbers, x + iy, y downwards."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

SIDE = 5
#: The middle of each place, in reading order, as column + i row.
PLACES = np.array([complex(column, row) for row in range(SIDE) for column in range(SIDE)])
# Fewer points would bend a perspective to their own errors.
_FEWEST_FOR_PERSPECTIVE = 9

Points = NDArray[np.complex128]


@dataclass(frozen=True)
class Plane:
    """The perspective that takes a point of the grid, in steps, to its pixel."""

    matrix: NDArray[Any]

    @classmethod
    def through(cls, cells: ArrayLike, pixels: ArrayLike) -> Self:
        """The plane that puts these cells nearest to these pixels."""
        import cv2

        source, target = _homogeneous(cells), _homogeneous(pixels)
        enough = len(source) >= _FEWEST_FOR_PERSPECTIVE
        bent = cv2.findHomography(source[:, :2], target[:, :2])[0] if enough else None
        return cls(np.linalg.lstsq(source, target)[0].T if bent is None else bent)

    def pixels(self, cells: ArrayLike) -> Points:
        """Where these points of the grid lie in the picture."""
        return _project(self.matrix, cells)

    def cells(self, pixels: ArrayLike) -> Points:
        """Where these pixels lie on the grid."""
        return _project(np.linalg.pinv(self.matrix), pixels)


def patch(corner: complex, opposite: complex, across: int = 12) -> Points:
    """Points spread evenly over the box with these corners."""
    xs, ys = np.linspace((corner.real, corner.imag), (opposite.real, opposite.imag), across).T
    return np.ravel(xs + 1j * ys[:, None])


def colours_at(picture: NDArray[Any], pixels: Points) -> NDArray[Any]:
    """The colour of each of these pixels, or NaN for one outside the picture."""
    height, width = picture.shape[:2]
    xs, ys = np.rint(pixels.real), np.rint(pixels.imag)
    inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
    colours = np.full((*pixels.shape, 3), np.nan)
    colours[inside] = picture[ys[inside].astype(int), xs[inside].astype(int)]
    return colours


def _homogeneous(points: ArrayLike) -> NDArray[Any]:
    points = np.asarray(points, complex)
    return np.stack([points.real, points.imag, np.ones(points.shape)], axis=-1)


def _project(matrix: NDArray[Any], points: ArrayLike) -> Points:
    x, y, depth = np.moveaxis(_homogeneous(points) @ matrix.T, -1, 0)
    return np.asarray((x + 1j * y) / np.where(depth == 0, 1e-9, depth))
