"""Search loops as machine code."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

_Loop = TypeVar("_Loop", bound=Callable[..., object])


def compiled(loop: _Loop) -> _Loop:
    """Compile on first use, and keep the result beside the source or in the user's cache folder.

    numba notices a change only in a function's own file: after editing one that another file
    calls, delete that file's `__pycache__`.
    """
    try:
        return cast(_Loop, numba.njit(cache=True, nogil=True)(loop))
    except RuntimeError:
        # Neither place can be written, so each process compiles for itself.
        return cast(_Loop, numba.njit(nogil=True)(loop))
