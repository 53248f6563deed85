"""Boards that list the cards of each role. They do not say where the cards lie."""

import re

from codenames.card import Role
from codenames.errors import InvalidInputError
from codenames.formats.entries import Listing, is_role, read_entry
from codenames.formats.lines import Line, role_label
from codenames.formats.phrases import split_row
from codenames.text import fold, quoted

_TITLE_LABELS = {"title", "name", "game", "board", "codenames", "date", "players", "note"}
_NOTHING = {"-", "(none)"}

Lists = list[tuple[str, Line, list[str]]]


def read_role_lists(lines: list[Line]) -> Listing | None:
    """The cards, if the lines list them under their roles."""
    lists = _after_colons(lines) or _in_blocks(lines) or _in_rows(lines) or _in_columns(lines)
    if not lists:
        return None
    entries = [
        read_entry(cell, line.place, role)
        for role, line, cells in lists
        for cell in cells
        if cell not in _NOTHING
    ]
    return Listing(entries, has_positions=False)


def _after_colons(lines: list[Line]) -> Lists | None:
    """`Blue: seal, duck`, where a list may go on over the next lines."""
    parts = [line.text.replace(":**", "**:").partition(":") for line in lines]
    labelled = [bool(colon) and is_role(role_label(label)) for label, colon, _ in parts]
    # "green: neutral" is a card with its role, if the other lines are.
    pairs = sum(is_role(re.split("[ ,;]", rest.strip())[0]) for _, _, rest in parts)
    if not any(labelled) or pairs > sum(labelled) or pairs == len(lines):
        return None
    # Any other label is taken for a mistyped role, so that its cards are not lost.
    first = next(
        index
        for index, (label, _, rest) in enumerate(parts)
        if labelled[index] or (rest.strip(" ,;\t") and fold(label) not in _TITLE_LABELS)
    )
    if any(len(line.cells) > 2 for line in lines[:first]):
        return None
    listed, role = [], ""
    for line, (label, colon, rest) in list(zip(lines, parts, strict=True))[first:]:
        if colon:
            role = role_label(label)
        listed.append((role, Line(line.number, rest.strip() if colon else line.text), bool(colon)))
    for role, line, _ in listed:
        if not is_role(role):
            raise InvalidInputError(
                f"{line.place}: {quoted(role)} is not a role. Use red, blue, neutral or assassin."
            )
    spaced = not any(line.separator for _, line, _ in listed)
    return [
        (role, line, split_row(line) if spaced and inline else line.cells)
        for role, line, inline in listed
    ]


def _in_blocks(lines: list[Line]) -> Lists | None:
    """Each role's name alone on a line, after a blank one."""
    heads = [line for line in lines if line.opens_block or line is lines[0]]
    if len(heads) == len(lines) or not _are_headings([line.text for line in heads]):
        return None
    # One word a line above one role a line has the same shape.
    if 2 * sum(is_role(line.text) for line in lines) > len(lines) + len(heads):
        return None
    lists, role = [], ""
    for line in lines:
        if line in heads:
            role = role_label(line.text)
        else:
            lists.append((role, line, line.cells))
    return lists


def _in_rows(lines: list[Line]) -> Lists | None:
    """A sheet with each role's name in the first column."""
    if (
        not _are_headings([line.cells[0] for line in lines])
        or len({len(x.cells) for x in lines}) < 2
    ):
        return None
    return [(role_label(line.cells[0]), line, line.cells[1:]) for line in lines]


def _in_columns(lines: list[Line]) -> Lists | None:
    """A sheet with the roles' names as its header, and so with columns of unlike lengths."""
    header, *body = lines
    if len(header.cells) < 3 or not _are_headings(header.cells):
        return None
    if all(len(line.cells) == len(header.cells) for line in body):
        return None
    lists = []
    for line in body:
        for column, cell in enumerate(line.columns):
            if cell and not any(header.columns[column : column + 1]):
                raise InvalidInputError(f"{line.place}: {quoted(cell)} stands under no role.")
            if cell:
                lists.append((role_label(header.columns[column]), line, [cell]))
    return lists


def _are_headings(cells: list[str]) -> bool:
    roles = {Role.named(role_label(cell)) for cell in cells}
    return None not in roles and len(roles) == len(cells) > 1
