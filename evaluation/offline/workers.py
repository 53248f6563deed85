"""Keeps a worker process from outliving the run that started it, even one that was killed."""

import multiprocessing
import os
import sys
import time
from threading import Thread

_POLL_SECONDS = 0.2


def end_with_parent(parent: int) -> None:
    """Exit, even in the middle of a game, when the process with this id is gone."""
    Thread(target=_watch, args=[parent], daemon=True).start()


def _watch(parent: int) -> None:
    if sys.platform == "win32":
        # There an orphan keeps its parent's id, but a worker has a handle to wait on.
        multiprocessing.parent_process().join()
    else:
        while os.getppid() == parent:
            time.sleep(_POLL_SECONDS)
    os._exit(1)
