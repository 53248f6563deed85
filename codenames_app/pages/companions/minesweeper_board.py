"""The Minesweeper board as buttons, under a heat map."""

from collections.abc import Collection

import numpy as np

from codenames.companions.information import Floats
from codenames.companions.minesweeper import Position
from codenames.companions.minesweeper.position import FLAG, Cell, cell_name
from codenames.text import percent
from codenames_app.companions.minesweeper_text import risk_digits

# A board of more columns gets a wider page.
_WIDE = 20
_FLAG, _MINE, _SAFE = "🚩", "✹", "✓"

# A cell's style classes, its face, its description, and how strongly it is tinted (0 to 100).
_Look = tuple[str, str, str, int]


def board_html(
    position: Position,
    other_brush: str,
    *,
    risks: Floats | None = None,
    errors: Floats | None = None,
    best: Cell | None = None,
    wrong_flags: Collection[Cell] = (),
    mines: Collection[Cell] = (),
    exploded: Cell | None = None,
) -> str:
    """Return the board as buttons.

    Covered cells show `risks` or the baseline's `errors`. A right click is `other_brush`.
    """
    mines, wrong_flags = set(mines), set(wrong_flags)
    parts = ["<span></span>", *(f"<span>{column + 1}</span>" for column in range(position.width))]
    for row, symbols in enumerate(position.rows):
        parts.append(f'<span class="ms-row">{row + 1}</span>')
        for column, symbol in enumerate(symbols):
            cell = (row, column)
            if symbol.isdigit():
                look = (f"open n{symbol}", symbol.strip("0"), symbol, 0)
            elif cell in mines:
                look = ("mine exploded" if cell == exploded else "mine", _MINE, "mine", 0)
            elif risks is not None:
                look = _risk(risks[cell])
            elif errors is not None:
                look = _error(errors[cell])
            else:
                look = ("", "", "covered", 0)
            parts.append(_button(cell, look, symbol == FLAG, cell in wrong_flags, cell == best))
    return (
        f'<div class="ms-scroll{" ms-wide" if position.width > _WIDE else ""}">'
        f'<div class="ms-board" role="group" aria-label="Board" data-other-brush="{other_brush}" '
        f'style="--columns:{position.width}">{"".join(parts)}</div></div>'
    )


def _risk(chance: float) -> _Look:
    if chance == 0:
        return "safe", _SAFE, "safe", 0
    if chance == 1:
        return "mine", _MINE, "mine", 0
    return "heat", str(risk_digits(chance)), f"{percent(chance, 1)} risk", risk_digits(chance)


def _error(error: float) -> _Look:
    points = int(np.rint(100 * error))
    # Errors past 50 points are rare, so the scale ends there.
    return "gap", f"{points:+}" if points else "", f"off by {points}", min(100, 2 * abs(points))


def _button(cell: Cell, look: _Look, flagged: bool, wrong: bool, best: bool) -> str:
    classes, face, words, heat = look
    if wrong:
        classes += " wrong"
        words += ", wrong flag"
    elif flagged:
        words += ", flag"
    if best:
        classes += " best"
    return (
        f'<button class="{classes}" data-single style="--heat:{heat}" '
        f'aria-label="{cell_name(cell)}: {words}">{_FLAG if flagged else face}</button>'
    )
