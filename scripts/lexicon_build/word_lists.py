"""Read the small model-labelled lists in `lists/`."""

from collections import defaultdict
from pathlib import Path

FOLDER = Path(__file__).with_name("lists")


def read_lists(name: str) -> dict[str, list[str]]:
    """The entries under each `[heading]` of a file. A `#` starts a comment."""
    sections: dict[str, list[str]] = defaultdict(list)
    heading = ""
    for line in (FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        else:
            sections[heading] += line.partition("#")[0].split()
    return dict(sections)
