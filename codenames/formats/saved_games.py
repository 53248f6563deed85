"""Saved games on disk."""

import json
from pathlib import Path

from codenames.datafiles.reading import name_of, parse_json, read_text
from codenames.formats.entries import at
from codenames.match import Match

MAX_GAME_BYTES = 1_000_000


def read_match(path: str | Path) -> Match:
    data = parse_json(read_text(path, MAX_GAME_BYTES), name_of(path))
    with at(name_of(path)):
        return Match.from_dict(data)


def write_match(match: Match, path: Path) -> None:
    """Replace the file in one step, so that an interruption leaves the last save whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    draft.write_text(json.dumps(match.to_dict()), "utf-8")
    draft.replace(path)
