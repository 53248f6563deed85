"""Download other people's data on request: pinned, checked, and never left half written."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from codenames.datafiles import cache_folder, data_path
from codenames.errors import InvalidInputError, UnavailableError
from codenames.text import quoted

#: Called with the bytes done and the bytes in all.
Progress = Callable[[int, int], None]

_CHUNK = 1 << 16
# How long a server may stay silent before the transfer counts as broken.
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Download:
    """One entry of `data/downloads.json`. A name's parts before a slash are its groups."""

    name: str
    url: str
    bytes: int
    hash: str

    @property
    def path(self) -> Path:
        return cache_folder() / "downloads" / (self.name + PurePosixPath(self.url).suffix)

    @property
    def is_fetched(self) -> bool:
        """A file gets its name only once its checksum is right, so the size is check enough."""
        return self.path.is_file() and self.path.stat().st_size == self.bytes


def downloads() -> list[Download]:
    """List everything that can be fetched."""
    entries = json.loads(data_path("downloads.json").read_text("utf-8"))
    return [Download(name, **entry) for name, entry in entries.items()]


def fetched(name: str) -> list[Path] | None:
    """Return the files of a name or a group, or None unless all are here. It never downloads."""
    wanted = _select(name)
    return [item.path for item in wanted] if all(item.is_fetched for item in wanted) else None


def fetch(name: str, progress: Progress | None = None) -> list[Path]:
    """Download the missing or damaged files of a name or a group, and return all its files."""
    wanted = _select(name)
    total, done = sum(item.bytes for item in wanted), 0
    for item in wanted:
        meter = _Meter(progress, done, done + item.bytes, total)
        _retrieve(item, meter)
        done += item.bytes
        meter.update(item.bytes)
    return [item.path for item in wanted]


def _select(name: str) -> list[Download]:
    known = downloads()
    prefix = name.strip().strip("/").lower() + "/"
    wanted = [item for item in known if f"{item.name}/".startswith(prefix)]
    if not wanted:
        groups = ", ".join(dict.fromkeys(item.name.partition("/")[0] for item in known))
        raise InvalidInputError(f"There is no download called {quoted(name)}. Use {groups}.")
    return wanted


@dataclass
class _Meter:
    """What pooch expects of a progress bar, passing one file's progress on as part of a whole."""

    report: Progress | None
    done: int
    end: int
    whole: int

    def update(self, count: int) -> None:
        self.done = min(self.done + count, self.end)
        if self.report:
            self.report(self.done, self.whole)

    def reset(self) -> None:
        """Progress never goes back."""

    close = reset


def _retrieve(item: Download, meter: _Meter) -> None:
    import pooch

    # Its own notices would break into the progress bar.
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(meter, _CHUNK, timeout=_TIMEOUT_SECONDS)
    try:
        item.path.parent.mkdir(parents=True, exist_ok=True)
        # pooch writes to a temporary file, and renames it only if the checksum is right.
        pooch.retrieve(item.url, item.hash, item.path.name, item.path.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        raise UnavailableError(
            f"Could not fetch {item.name} from {item.url}: {_cause(error)}. Nothing was kept. "
            f"Try again, or download it another way and save it as {item.path}."
        ) from error


def _cause(error: OSError | ValueError) -> str:
    if not isinstance(error, OSError):
        return "what arrived does not match its checksum"
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"the server answered {status}"
    return error.strerror or "the connection failed or broke off"
