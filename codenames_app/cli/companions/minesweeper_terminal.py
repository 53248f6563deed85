"""Minesweeper in a terminal: the board, and a game that is typed move by move."""

import re

from rich.console import Console
from rich.text import Text

from codenames.companions.information import Floats
from codenames.companions.minesweeper import (
    MinesweeperAdvice,
    MinesweeperGame,
    Position,
    Solution,
    advise,
)
from codenames.companions.minesweeper.constraints import listed
from codenames.companions.minesweeper.position import FLAG, HIDDEN, Cell, cell_name
from codenames.errors import InvalidInputError
from codenames.text import quoted
from codenames_app.cli.companions.options import take_turns
from codenames_app.cli.output import console, print_table, say
from codenames_app.companions import minesweeper_text as text

_MOVE = re.compile(r"(?:(f|flag)|o|open)?\W*(\d{1,6})[\s,;.]+(\d{1,6})\W*")
_HELP = "Type ROW COLUMN to open a cell, f ROW COLUMN to flag it, safe, hint or quit."
_LEGEND = "% is the chance of a mine, ok is safe and * is a mine."
_FLAG_LEGEND = " F? may be wrong, and F! is."


def draw(position: Position, risks: Floats | None = None, mines: list[Cell] | None = None) -> Text:
    """Draw the board under its column numbers, with the risks of its covered cells if given."""
    width = 1 + max(len(str(position.width)), 0 if risks is None else len("99%"))
    mined = set(mines or ())
    board = Text(" " * 3)
    board.append("".join(f"{column + 1:>{width}}" for column in range(position.width)), "dim")
    for row, symbols in enumerate(position.rows):
        board.append(f"\n{row + 1:>3}", "dim")
        for column, symbol in enumerate(symbols):
            if (row, column) in mined:
                label, style = "*", "bold red"
            elif symbol.isdigit():
                label, style = ("." if symbol == "0" else symbol), "cyan"
            elif risks is None:
                label, style = symbol, "" if symbol == HIDDEN else "bold red"
            else:
                risk = text.risk_digits(risks[row, column])
                certain = {0: ("ok", "bold green"), 100: ("*", "red")}
                label, style = certain.get(risk, (f"{risk}%", "yellow"))
                if symbol == FLAG:
                    label = FLAG + {0: "!", 100: ""}.get(risk, "?")
            board.append(label.rjust(width), style)
    return board


def show_solution(out: Console, solution: Solution, advice: MinesweeperAdvice | None) -> None:
    """Print the board with its risks, what is certain, and the advice."""
    lines = [_LEGEND + _FLAG_LEGEND if solution.position.flags else _LEGEND]
    lines += text.describe_flags(solution)
    if len(safe := solution.safe) > 1:
        lines.append(f"Safe: {listed([cell_name(cell) for cell in safe])}.")
    lines.append(text.describe_advice(advice) if advice else "Only mines are covered: it is won.")
    board = draw(solution.position, solution.probabilities)
    out.print(board, *lines, sep="\n", soft_wrap=True)


def show_game(game: MinesweeperGame) -> None:
    """Print how a game ended, and the moves that were guesses."""
    console().print(draw(game.position, mines=game.mines), soft_wrap=True)
    if guesses := [move for move in game.moves if move.risk]:
        print_table(text.MOVE_HEADINGS, map(text.move_row, guesses), "Guesses")
    ending = "Won" if game.won else "Lost" if game.lost else "Stopped"
    say(f"{ending}. To play this board again: --level {game.level} --seed {game.seed}")


def converse(out: Console, game: MinesweeperGame, strategy: str) -> MinesweeperGame:
    """Take moves from standard input until the game or the input ends."""
    out.print(draw(game.position), _HELP, sep="\n", soft_wrap=True)
    stopped = False

    def move(typed: str) -> None:
        nonlocal game, stopped
        if typed in ("q", "quit", "exit"):
            stopped = True
        elif typed in ("h", "hint", "?"):
            show_solution(out, game.solution, advise(game, strategy))
        else:
            made, game = len(game.moves), _moved(game, typed)
            if not game.over:
                out.print(draw(game.position), soft_wrap=True)
            for opened in game.moves[made:]:
                out.print(text.describe_move(opened))

    take_turns(
        lambda: None if stopped or game.over else "Your move:", lambda typed: move(typed.lower())
    )
    return game


def _moved(game: MinesweeperGame, typed: str) -> MinesweeperGame:
    if typed in ("s", "safe"):
        if not game.solution.safe:
            raise InvalidInputError("No cell is proved safe. Type hint for the best guess.")
        return game.open_safe()
    if not (move := _MOVE.fullmatch(typed)):
        raise InvalidInputError(f"{quoted(typed)} is not a move. {_HELP}")
    cell = (int(move[2]) - 1, int(move[3]) - 1)
    return game.flag(cell) if move[1] else game.open(cell)
