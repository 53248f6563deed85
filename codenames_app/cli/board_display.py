"""Boards and clues in the terminal. A symbol goes with each colour, so colour is never needed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from codenames.board import Board, View
from codenames.card import Face, Role
from codenames.clue import Suggestion
from codenames.formats.writing import grid_rows
from codenames.text import percent, printable
from codenames_app.cli.output import console

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text


class _Look(NamedTuple):
    symbol: str
    #: For terminals that cannot show the symbol.
    letter: str
    style: str


_LOOKS = {
    Role.BLUE: _Look("●", "B", "bold bright_blue"),
    Role.RED: _Look("◆", "R", "bold red"),
    Role.NEUTRAL: _Look("○", "N", "yellow"),
    Role.ASSASSIN: _Look("✖", "X", "bold reverse"),
}


def print_board(table: Board | View, out: "Console | None" = None) -> None:
    """A board with its key and a count of each role's cards, or a view with neither."""
    from rich.table import Table
    from rich.text import Text

    out = out or console()
    if isinstance(table, Board):
        cells = [_cell(card.face, card.role, out) for card in table.cards]
    else:
        cells = [_cell(face, face.covered, out) for face in table.cards]
    rows = grid_rows(cells)
    grid = Table.grid(padding=(0, 2))
    for _ in rows[0]:
        grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    out.print(grid)
    if isinstance(table, Board):
        counts = (
            Text(f"{symbol(role, out)} {role} {len(table.remaining(role))}", _LOOKS[role].style)
            for role in _LOOKS
            if any(card.role is role for card in table.cards)
        )
        notes = {
            "[covered]": any(card.revealed for card in table.cards),
            "tried on this side!": any(card.marked for card in table.cards),
        }
        legend = (Text(note, "dim") for note, needed in notes.items() if needed)
        out.print()
        out.print(Text("   ").join([*counts, *legend]))


def print_suggestions(suggestions: Sequence[Suggestion], board: Board) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column("Clue", style="bold", no_wrap=True)
    table.add_column("For", overflow="fold")
    table.add_column("Expect", justify="right")
    table.add_column("Riskiest", overflow="fold")
    table.add_column("Assassin", justify="right")
    out = console()
    for clue in suggestions:
        chances = [f" {percent(chance)}" for chance in clue.chances] or [""] * len(clue.targets)
        targets = ", ".join(map("".join, zip(clue.targets, chances, strict=False)))
        risk = ""
        if clue.riskiest:
            mark = symbol(board.card(clue.riskiest).role, out)
            risk = f"{mark} {clue.riskiest} {percent(clue.riskiest_chance)}"
        lines = [Text(printable(targets)), Text(printable(clue.reason), "dim")]
        table.add_row(
            printable(f"{clue.word.upper()} {clue.number}"),
            Text("\n").join(line for line in lines if line),
            "" if clue.expected_cards is None else f"{clue.expected_cards:.1f}",
            risk,
            percent(clue.assassin_chance),
        )
    out.print(table)


def symbol(role: Role, out: "Console") -> str:
    return _LOOKS[role].letter if out.options.ascii_only else _LOOKS[role].symbol


def _cell(face: Face, role: Role | None, out: "Console") -> "Text":
    from rich.text import Text

    word = f"[{face.word}]" if face.covered else f"{face.word}!" if face.marked else face.word
    if role is None:
        return Text(f"  {word}")
    cell = Text(f"{symbol(role, out)} {word}", _LOOKS[role].style)
    if face.covered:
        cell.stylize("not bold dim")
    return cell
