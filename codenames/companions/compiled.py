"""Search loops as machine code."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import TypeVar, cast

from codenames.extras import require

_Loop = TypeVar("_Loop", bound=Callable[..., object])


def compiled(loop: _Loop) -> _Loop:
    """Compile a loop on first use, and keep the result beside the source or in a cache folder.

    numba notices a change only in a function's own file: after editing one that another file
    calls, delete that file's `__pycache__`.
    """
    if not find_spec("numba"):
        return cast(_Loop, _refuse)
    import numba

    try:
        return cast(_Loop, numba.njit(cache=True, nogil=True)(loop))
    except RuntimeError:
        # Neither place can be written, so each process compiles for itself.
        return cast(_Loop, numba.njit(nogil=True)(loop))


def _refuse(*arguments: object) -> None:
    """Stands in for a loop where numba is absent: as plain Python, one can take many minutes."""
    require("numba", "This solver")
