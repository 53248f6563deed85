"""Saved games and decks: in files that the user names, and in the data folder."""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from codenames.datafiles import user_folder
from codenames.datafiles.reading import decode, name_of, parse_json, read_text
from codenames.datafiles.writing import write_whole
from codenames.errors import InvalidInputError, UnavailableError
from codenames.formats.entries import at
from codenames.match import Match
from codenames.versions import check_version

DECK_VERSION = 1
MAX_GAME_BYTES = 1_000_000
#: Past this many of the app's decks, those that were changed longest ago are deleted.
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
    write_whole(path, json.dumps(match.to_dict()))
    return path


def released_match(name: str) -> Match | None:
    """The match, if any, that the Play page kept in a file of this name before it had the store."""
    path = _folder("game") / f"{name}.json"
    return read_match(path) if _RANDOM_NAME.fullmatch(name) and path.is_file() else None


def save_deck(words: Sequence[str]) -> str:
    """Keep a deck under a random name, so that an address need hold nothing else. Return that."""
    path = _folder("deck") / f"{secrets.token_hex(16)}.json"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, json.dumps({"version": DECK_VERSION, "words": list(words)}))
    except OSError as error:
        raise UnavailableError(
            f"The deck cannot be kept: {error.strerror}. "
            "Set CODENAMES_HOME to a folder that can be written to."
        ) from error
    _prune(path.parent)
    return path.stem


def load_deck(name: str) -> list[str]:
    """The deck that `save_deck` kept under this name."""
    if not _RANDOM_NAME.fullmatch(name):
        raise InvalidInputError("This address names no deck. It may have been cut short.")
    try:
        data = parse_json((_folder("deck") / f"{name}.json").read_text("utf-8"), "The stored deck")
    except OSError:
        raise InvalidInputError("This deck is not kept here any more.") from None
    check_version(data.get("version"), DECK_VERSION, "deck")
    return list(data["words"])


def _parse_match(text: str, name: str) -> Match:
    data = parse_json(text, name)
    with at(name):
        return Match.from_dict(data)


def _folder(kind: str) -> Path:
    return user_folder() / f"{kind}s"


def _prune(folder: Path) -> None:
    kept = [path for path in folder.glob("*.json") if _RANDOM_NAME.fullmatch(path.stem)]
    # Another thread may be pruning too.
    with suppress(FileNotFoundError):
        for path in sorted(kept, key=lambda path: path.stat().st_mtime)[:-KEPT]:
            path.unlink()
