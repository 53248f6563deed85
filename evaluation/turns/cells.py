"""Lists that a program wrote into one cell, as pandas, NumPy and R do."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from codenames.errors import InvalidInputError
from codenames.text import quoted

_BRACKETS = re.compile(r"\[(.*)\]|c?\((.*)\)|\{(.*)\}|set\(\)|character\(0\)", re.DOTALL)
_LIST_START = re.compile(r"""\[['"][^'"]+['"][,\]]""")
_PLAIN = re.compile(r'\[[^\[\]"]+\]')
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_NUMPY_STRING = re.compile(rf"np\.str_\(({_STRING.pattern})\)")
# NumPy parts items with spaces alone, and Python would join those into one string.
_SPACED_STRING = re.compile(rf"({_STRING.pattern})(\s+(?=['\"]))?")


def with_lists(fields: Mapping[str, Any], columns: Iterable[str]) -> Mapping[str, Any]:
    """The fields, with the value of each of these columns that is written like `['a', 'b']`."""
    cells = {name: fields[name].strip() for name in columns if isinstance(fields.get(name), str)}
    found = {name: match for name, cell in cells.items() if (match := _BRACKETS.fullmatch(cell))}
    for name, cell in cells.items():
        if name not in found and _LIST_START.search(cell):
            raise _not_a_list(cell)
    inside = {name: match[match.lastindex or 0] for name, match in found.items()}
    # `[ham]` is a covered card, unless the row has a list such as `[seal, shark]` too.
    plain = {name: text for name, text in inside.items() if _PLAIN.fullmatch(cells[name])}
    unquoted = any("," in text and not _STRING.match(text) for text in plain.values())
    lists: dict[str, Any] = {}
    for name, match in found.items():
        text = inside[name].strip()
        if not (match.lastindex and text):
            lists[name] = []
        elif text.lstrip("[(").startswith(("'", '"', "np.str_")):
            lists[name] = _literal(match[0])
        elif unquoted and name in plain:
            lists[name] = f"{text},"
    return {**fields, **lists} if lists else fields


def _literal(cell: str) -> Any:
    text = _NUMPY_STRING.sub(r"\1", cell.removeprefix("c"))
    text = _SPACED_STRING.sub(lambda found: found[1] + ("," if found[2] else ""), text)
    try:
        value = ast.literal_eval(text)
        # By way of JSON, tuples become lists, and whatever is no text or number is refused.
        return json.loads(json.dumps([value] if isinstance(value, str) else value, default=sorted))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise _not_a_list(cell) from None


def _not_a_list(cell: str) -> InvalidInputError:
    return InvalidInputError(
        f"{quoted(cell)} is not a whole list of cards. Write them with commas between."
    )
