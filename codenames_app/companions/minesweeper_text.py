"""How the Minesweeper command and page put results into words."""

from codenames.companions.minesweeper import Baseline, MinesweeperAdvice, Move, Solution
from codenames.companions.minesweeper.constraints import listed
from codenames.companions.minesweeper.position import cell_name
from codenames.text import percent

MOVE_HEADINGS = ("Cell", "Risk", "Showed", "Bits expected", "Bits gained")
ESTIMATED = (
    "This position is too costly to count, so these are estimates, and it is not proved that "
    "the numbers all fit together. Cells shown as safe or as mines are still certain."
)


def risk_digits(chance: float) -> int:
    """Return the percentage that fits in a cell. Only a certainty is 0 or 100."""
    return int(percent(chance).strip("<>%"))


def move_row(move: Move) -> tuple[str, ...]:
    """Return a move as a row under `MOVE_HEADINGS`."""
    shown = "a mine" if move.number is None else str(move.number)
    amounts = (move.expected_bits, move.gained_bits)
    return cell_name(move.cell), percent(move.risk, 1), shown, *map(_bits, amounts)


def describe_move(move: Move) -> str:
    """Say what a move showed, and how much it told."""
    cell, _, shown, expected, gained = move_row(move)
    return f"{cell.capitalize()} showed {shown}: {expected} bits expected, {gained} gained."


def describe_advice(advice: MinesweeperAdvice) -> str:
    """Say which cell to open, and why."""
    risk = f" ({percent(advice.risk, 1)} risk)" if advice.risk else ""
    parts = [f"Open {cell_name(advice.cell)}{risk}.", advice.reason]
    if advice.win is not None:
        parts.append(f"Perfect play wins {percent(advice.win, 1)} from here.")
    if advice.expected_bits is not None:
        parts.append(f"Expect {_bits(advice.expected_bits)} bits.")
    return " ".join(parts)


def describe_flags(solution: Solution) -> list[str]:
    """Say which flags are wrong, and which may be."""
    wrong = [cell_name(cell) for cell in solution.wrong_flags]
    unproved = [
        f"{cell_name(cell)} ({percent(solution.probabilities[cell])})"
        for cell in solution.unproved_flags
    ]
    kinds = {"Wrong flag, as no mine can be there": wrong, "Flag that may be wrong": unproved}
    return [f"{kind}: {listed(cells)}." for kind, cells in kinds.items() if cells]


def describe_baseline(baseline: Baseline) -> str:
    """Say how far off it is to treat the cells as independent."""
    if baseline.max_error < 0.0005:
        return "Treating cells as independent gives the same probabilities here."
    return (
        f"Treating cells as independent is off by {100 * baseline.mean_error:.1f} points on "
        f"average, and by {100 * baseline.max_error:.1f} at {cell_name(baseline.worst)}."
    )


def _bits(amount: float | None) -> str:
    return "?" if amount is None else f"{amount:.2f}"
