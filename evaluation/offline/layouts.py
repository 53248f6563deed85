"""What other programs write, such as the public data sets, in the form of our own records."""

import re
from collections.abc import Iterator
from typing import Any

from codenames.errors import InvalidInputError


def prescott_records(entry: object, number: int) -> Iterator[object]:
    """A person's turn and GPT-4's, from one board of combined-data.json."""
    if not isinstance(entry, dict):
        yield entry
        return
    fields = {name.lower(): _lowered(value) for name, value in entry.items()}
    for giver, prefix in (("human", "human"), ("gpt-4", "gpt")):
        targets = fields.get(f"{prefix}_intended_words")
        yield {
            "source": "prescott",
            "board": f"p{number}",
            "words": fields.get("words"),
            "giver": giver,
            "clue": fields.get(f"{prefix}_clue"),
            "targets": targets,
            "guesses": fields.get(f"human_guess_{prefix}_clue"),
            "gpt4_guess": fields.get(f"gpt_guess_{prefix}_clue"),
        }


def cultural_codes_record(text: str, output: str) -> dict[str, object]:
    """Half of a turn, from the `base_text` and `output` of a row of either task."""
    text, output = text.lower(), output.lower()
    lists = {
        label: re.findall(r"'([^']+)'", listed)
        for label, listed in re.findall(r"(\w{1,9}): \[([^\[\]]*)\]", text)
    }
    if "remaining" in lists and "hint:" in text:
        picks = [word.strip() for word in output.split(",") if word.strip()]
        clue = text.rpartition("hint:")[2]
        return {"words": lists["remaining"], "clue": clue, "guesses": [picks]}
    if lists.keys() >= {"black", "tan", "targets"}:
        roles = (("black", "assassin"), ("tan", "neutral"), ("targets", "own"))
        key = {word: role for label, role in roles for word in lists[label]}
        return {"words": list(key), "key": key, "clue": output, "targets": lists["targets"]}
    raise InvalidInputError("This is not a row of generate_guess_task or clue_generation_task.")


def _lowered(value: Any, depth: int = 2) -> Any:
    if isinstance(value, list) and depth:
        return [_lowered(item, depth - 1) for item in value]
    return value.lower() if isinstance(value, str) else value
