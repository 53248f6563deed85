"""Speed and memory, each against a baseline from the same run. Each module has `run`."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

# The kernel counts a child's peak from before it started the program, so it is started from a
# process that is smaller than this one.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


@dataclass(frozen=True)
class Figure:
    """A measured value and its target. `detail` gives the raw numbers behind a ratio."""

    name: str
    value: float
    detail: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_megabytes(command: list[str]) -> float:
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *command]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
