"""Saved games, decks and uploads: in files that the user names, and in the data folder."""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from codenames.datafiles import user_folder
from codenames.datafiles.reading import decode, name_of, parse_json, read_text
from codenames.datafiles.writing import write_whole
from codenames.deal import Deck, deck_language
from codenames.errors import InvalidInputError, UnavailableError
from codenames.formats.entries import at
from codenames.language import ENGLISH, load_language
from codenames.match import Match
from codenames.versions import check_version

#: Version 2 adds the language. An English deck is written as version 1, which any release reads.
DECK_VERSION = 2
UPLOAD_VERSION = 1
MAX_GAME_BYTES = 1_000_000
#: Past this many of the app's decks, or of its uploads, the oldest are deleted.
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
    if (language := deck_language(words)) == ENGLISH:
        return _keep("deck", {"version": 1, "words": list(words)})
    return _keep("deck", {"version": DECK_VERSION, "words": list(words), "language": language})


def load_deck(name: str) -> Deck:
    """The deck that `save_deck` kept under this name."""
    data = _kept("deck", name, DECK_VERSION)
    if not isinstance(data.get("words"), list):
        raise InvalidInputError("The stored deck is damaged. Load its file again.")
    return Deck(data["words"], load_language(data.get("language")).code)


def save_upload(text: str) -> str:
    """Keep a file's text, which may be too long for a stored game, and return a random name."""
    return _keep("upload", {"version": UPLOAD_VERSION, "text": text})


def load_upload(name: str) -> str:
    """The text that `save_upload` kept under this name."""
    return str(_kept("upload", name, UPLOAD_VERSION)["text"])


def _keep(kind: str, data: dict[str, Any]) -> str:
    path = _folder(kind) / f"{secrets.token_hex(16)}.json"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, json.dumps(data))
    except OSError as error:
        raise UnavailableError(
            f"The {kind} cannot be kept: {error.strerror}. "
            "Set CODENAMES_HOME to a folder that can be written to."
        ) from error
    _prune(path.parent)
    return path.stem


def _kept(kind: str, name: str, version: int) -> Any:
    if not _RANDOM_NAME.fullmatch(name):
        raise InvalidInputError(f"This address names no {kind}. It may have been cut short.")
    try:
        data = parse_json((_folder(kind) / f"{name}.json").read_text("utf-8"), f"The stored {kind}")
    except OSError:
        raise InvalidInputError(f"This {kind} is not kept here any more.") from None
    check_version(data.get("version"), version, kind)
    return data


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
