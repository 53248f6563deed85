"""Sort the lines of a board into settings, cards and what can be ignored."""

import re
from dataclasses import dataclass
from functools import cached_property

from codenames.datafiles.tables import SEPARATORS, split_cells
from codenames.errors import InvalidInputError
from codenames.formats.entries import at, is_role
from codenames.formats.stated_language import language_line
from codenames.text import fold

# A hundred cards with a key, a word a line, and room for titles.
MAX_LINES = 300
MAX_LINE_LENGTH = 4_000
MAX_CARD_TEXT = 20_000

_SETTINGS = {
    "variant": "variant",
    "turnsleft": "turns left",
    "positions": "positions",
    "revealed": "covered",
    "covered": "covered",
    "guessed": "covered",
    "marked": "marked",
}
_EDGE = " " + "".join(SEPARATORS)
# Blank rows, rules, the borders of drawn tables, code fences and Excel's "sep=;".
_EMPTY = re.compile(r"""[-\s,;|:=+_"\u2500-\u257f]*|```\w*|"?sep=.?"?""", re.IGNORECASE)
_COMMENT = re.compile(r'"?(#+(\s.*|[^\t;,|]*)|//.*)')
_QUOTES = str.maketrans({"\u201c": '"', "\u201d": '"', "\u2502": "|", "\uff0c": ","})
_COUNT = re.compile(r"\(\d+\)|(?<=.)(cards?|words?)\b|^(cards|words)\b", re.IGNORECASE)
_NUMBERING = re.compile(r"^(\d+[.)]|[-*•]) +")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    #: Whether a blank line stands above it.
    opens_block: bool = False
    #: `# Blue`, which heads a list in Markdown and is a comment anywhere else.
    is_heading: bool = False

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    @cached_property
    def separator(self) -> str | None:
        return next((s for s in SEPARATORS if len(split_cells(self.text, s)) > 1), None)

    @cached_property
    def columns(self) -> list[str]:
        """Every cell, the empty ones too. Spaces alone do not part cells."""
        return split_cells(self.text, self.separator or ",")

    @cached_property
    def cells(self) -> list[str]:
        return [cell for cell in self.columns if cell]


def sort_lines(text: str) -> tuple[list[Line], list[tuple[str, Line]]]:
    """The lines that may hold cards, and each setting's name with the line of its value."""
    lines: list[Line] = []
    settings = []
    after_blank = False
    widths = _grid_widths(text)
    for number, written in enumerate(text.translate(_QUOTES).split("\n"), 1):
        if len(written) > MAX_LINE_LENGTH:
            raise InvalidInputError(
                f"Line {number} is longer than the limit of {MAX_LINE_LENGTH:,} characters."
            )
        line = written.strip(" ")
        name, colon, value = line.strip(_EDGE).partition(":")
        with at(f"Line {number}"):
            language = language_line(line)
        if language:
            settings.append(("language", Line(number, language)))
        elif colon and fold(name) in _SETTINGS and not (fold(name) == "variant" and is_role(value)):
            value = value.rstrip('"') if name.startswith('"') else value
            settings.append((_SETTINGS[fold(name)], Line(number, value.strip())))
        elif _EMPTY.fullmatch(line):
            after_blank = after_blank or not line.strip(_EDGE + '"')
        elif line.startswith("#") and is_role(role_label(line.lstrip("# "))):
            lines.append(Line(number, f"{line.strip('#: ')}:", after_blank, is_heading=True))
        elif not _COMMENT.fullmatch(line):
            # In a row as wide as the others, a dash is a covered card and no bullet.
            is_row = line.startswith("-") and len(line.split()) in widths
            lines.append(Line(number, line if is_row else _NUMBERING.sub("", line), after_blank))
            after_blank = False
        if len(lines) + len(settings) > MAX_LINES:
            raise InvalidInputError(f"The board has more than the limit of {MAX_LINES} lines.")
    if sum(len(line.text) for line in lines) > MAX_CARD_TEXT:
        raise InvalidInputError(f"The cards are over the limit of {MAX_CARD_TEXT:,} characters.")
    return [line for line in lines if line.cells], settings


def _grid_widths(text: str) -> set[int]:
    """How many words the rows of a grid have, unless most lines have bullets."""
    text = re.sub(r"(?im)^language ?:.*", "", text)
    rows = [line.split() for line in text.split("\n") if line.strip()]
    plain = [row for row in rows if row[0] != "-"]
    if ":" in text or 2 * len(plain) < len(rows):
        return set()
    return {len(row) for row in plain if len(row) > 2}


def role_label(heading: str) -> str:
    """The role's name in a heading such as "Blue cards (9)"."""
    return _COUNT.sub("", heading.replace("*", "")).strip(":_ ")
