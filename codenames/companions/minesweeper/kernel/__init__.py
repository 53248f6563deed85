"""The compiled counter. Each module is one stage: grid, groups, frontier, paths, counting."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from codenames.companions.compiled import compiled

_Loop = TypeVar("_Loop", bound=Callable[..., object])
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


def linked(loop: _Loop) -> _Loop:
    """Compile a function that may call those of the other modules here.

    numba files its cache by qualified name and watches only the function's own file. With all
    the sources in the name, no function can go on running an old copy of another.
    """
    loop.__qualname__ += f"_{_SOURCES:08x}"
    return compiled(loop)
