"""Games and decks kept on the server, so that an address need hold only a random name."""

import json
import re
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from codenames.datafiles import user_folder
from codenames.datafiles.reading import parse_json
from codenames.errors import InvalidInputError, UnavailableError
from codenames.match import Match
from codenames.versions import check_version

DECK_VERSION = 1
#: Past this many games, or decks, those that were changed longest ago are deleted.
KEPT = 1000
_NAME = re.compile(r"[0-9a-f]{32}")


def save_match(match: Match, name: str | None = None) -> str:
    """Keep a match under its name, or a new one, and return the name."""
    return _save("game", match.to_dict(), name)


def load_match(name: str) -> Match:
    return Match.from_dict(_load("game", name))


def save_deck(words: Sequence[str]) -> str:
    return _save("deck", {"version": DECK_VERSION, "words": list(words)}, None)


def load_deck(name: str) -> list[str]:
    data = _load("deck", name)
    check_version(data.get("version"), DECK_VERSION, "deck")
    return list(data["words"])


def _path(kind: str, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise InvalidInputError(f"This address names no {kind}. It may have been cut short.")
    return user_folder() / f"{kind}s" / f"{name}.json"


def _save(kind: str, data: Mapping[str, Any], name: str | None) -> str:
    path = _path(kind, name or secrets.token_hex(16))
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Written aside and then moved, so that no reader ever sees half of it.
        partial = path.with_suffix(f".{secrets.token_hex(4)}.partial")
        partial.write_text(json.dumps(data), "utf-8")
        partial.replace(path)
    except OSError as error:
        raise UnavailableError(
            f"The {kind} cannot be kept: {error.strerror}. "
            "Set CODENAMES_HOME to a folder that can be written to."
        ) from error
    if name is None:
        _prune(path.parent)
    return path.stem


def _prune(folder: Path) -> None:
    # Another thread may be pruning too.
    with suppress(FileNotFoundError):
        for path in sorted(folder.glob("*.json"), key=lambda path: path.stat().st_mtime)[:-KEPT]:
            path.unlink()


def _load(kind: str, name: str) -> Any:
    try:
        return parse_json(_path(kind, name).read_text("utf-8"), f"The stored {kind}")
    except OSError:
        raise InvalidInputError(f"This {kind} is not kept here any more.") from None
