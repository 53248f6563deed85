"""Read NumPy's files, one thread at a time.

NumPy parses each header with `ast`, which fails in some builds of Python 3.11 when two threads do.
"""

from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

_parsing = Lock()


def map_array(path: Path) -> NDArray[Any]:
    """The array of a .npy file, which stays on disk."""
    with _parsing:
        return np.asarray(np.load(path, mmap_mode="r"))


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """The arrays of a .npz file, by name."""
    with _parsing, np.load(path) as stored:
        return dict(stored)
