"""Saved games and decks: in files that the user names, and in the data folder.

The app keeps each under a random name, so that an address need hold nothing else.
"""

import json
import re
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from codenames.datafiles import user_folder
from codenames.datafiles.reading import decode, name_of, parse_json, read_text
from codenames.errors import InvalidInputError, UnavailableError
from codenames.formats.entries import at
from codenames.match import Match
from codenames.versions import check_version

DECK_VERSION = 1
MAX_GAME_BYTES = 1_000_000
#: Past this many of the app's games, or decks, those that were changed longest ago are deleted.
KEPT = 1000
_RANDOM_NAME = re.compile(r"[0-9a-f]{32}")


def read_match(path: str | Path) -> Match:
    """The saved game in a file."""
    return _parse_match(read_text(path, MAX_GAME_BYTES), name_of(path))


def decode_match(data: bytes, name: str) -> Match:
    """The saved game in an uploaded file of this name."""
    if len(data) > MAX_GAME_BYTES:
        raise InvalidInputError(f"{name} is larger than the limit of {MAX_GAME_BYTES:,} bytes.")
    return _parse_match(decode(data, name), name)


def write_match(match: Match, path: Path | None = None) -> Path:
    """Save a match for good, by default in the data folder under the date. Return its path."""
    path = path or _folder("game") / f"{datetime.now():%Y-%m-%d-%H%M%S}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    _write(path, match.to_dict())
    return path


def save_match(match: Match, name: str | None = None) -> str:
    """Keep one of the app's matches under its name, or a new one, and return the name."""
    return _save("game", match.to_dict(), name)


def load_match(name: str) -> Match:
    """The match that `save_match` kept under this name."""
    return Match.from_dict(_load("game", name))


def save_deck(words: Sequence[str]) -> str:
    """Keep a deck under a new name, and return the name."""
    return _save("deck", {"version": DECK_VERSION, "words": list(words)}, None)


def load_deck(name: str) -> list[str]:
    """The deck that `save_deck` kept under this name."""
    data = _load("deck", name)
    check_version(data.get("version"), DECK_VERSION, "deck")
    return list(data["words"])


def _parse_match(text: str, name: str) -> Match:
    data = parse_json(text, name)
    with at(name):
        return Match.from_dict(data)


def _write(path: Path, data: Mapping[str, Any]) -> None:
    # Written aside and then moved, so that an interruption or a reader never meets half of it.
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    partial.write_text(json.dumps(data), "utf-8")
    partial.replace(path)


def _folder(kind: str) -> Path:
    return user_folder() / f"{kind}s"


def _path(kind: str, name: str) -> Path:
    if not _RANDOM_NAME.fullmatch(name):
        raise InvalidInputError(f"This address names no {kind}. It may have been cut short.")
    return _folder(kind) / f"{name}.json"


def _save(kind: str, data: Mapping[str, Any], name: str | None) -> str:
    path = _path(kind, name or secrets.token_hex(16))
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _write(path, data)
    except OSError as error:
        raise UnavailableError(
            f"The {kind} cannot be kept: {error.strerror}. "
            "Set CODENAMES_HOME to a folder that can be written to."
        ) from error
    if name is None:
        _prune(path.parent)
    return path.stem


def _prune(folder: Path) -> None:
    # The terminal's games share the folder, and are the user's to delete.
    kept = [path for path in folder.glob("*.json") if _RANDOM_NAME.fullmatch(path.stem)]
    # Another thread may be pruning too.
    with suppress(FileNotFoundError):
        for path in sorted(kept, key=lambda path: path.stat().st_mtime)[:-KEPT]:
            path.unlink()


def _load(kind: str, name: str) -> Any:
    try:
        return parse_json(_path(kind, name).read_text("utf-8"), f"The stored {kind}")
    except OSError:
        raise InvalidInputError(f"This {kind} is not kept here any more.") from None
