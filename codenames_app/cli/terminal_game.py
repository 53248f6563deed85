"""The conversation of `codenames play`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from codenames.clue import parse_number
from codenames.datafiles.reading import decode
from codenames.errors import CodenamesError, InvalidInputError
from codenames.game import Phase
from codenames.generators.unread import unknown_warning
from codenames.match import PERSON, Match
from codenames.registry import guessers
from codenames.tables.saved import write_match
from codenames.tables.seating import check_readable, unknown_cards
from codenames.text import fold, printable
from codenames_app.cli.board_options import warn_unknown
from codenames_app.cli.game_display import narrate, print_outcome, print_position, prompt
from codenames_app.cli.output import warn

if TYPE_CHECKING:
    from rich.console import Console

_HELP = "Type /end to stop guessing, /undo to go back a move, /quit to save and leave."
_COMMANDS = {
    "end": "end",
    "pass": "end",
    "stop": "end",
    "undo": "undo",
    "quit": "quit",
    "exit": "quit",
    "save": "quit",
    "help": "help",
}


def play_match(match: Match, out: "Console", path: Path | None) -> Match:
    """Play until the end or until the person leaves. An unfinished game is always saved."""
    _check_machines(match)
    if match.person is not None:
        out.print(f"You play for {match.person}.\n{_HELP}")
    told = 0
    try:
        while True:
            match = match.advance()
            if path is not None:
                write_match(match, path)
            narrate(match.game, told, out)
            told = len(match.game.moves)
            if match.game.is_over:
                print_outcome(match, out)
                break
            print_position(match, out)
            if (moved := _ask(match, out)) is None:
                break
            match = moved
    except KeyboardInterrupt:
        out.print()
    finally:
        if match.game.moves and not match.game.is_over:
            path = write_match(match, path)
            warn(f'Saved. To go on: codenames play --resume "{path}"')
    return match


def _ask(match: Match, out: "Console") -> Match | None:
    """The match after the person's next move, or None if they leave."""
    while True:
        out.print(prompt(match.game), end="")
        typed = sys.stdin.buffer.readline()
        if not sys.stdin.isatty() or not typed:
            out.print(printable(typed.decode(errors="replace").strip()))
        try:
            line = decode(typed, "That").strip()
            command = _command(line, match)
            if not typed or command == "quit":
                return None
            if command == "undo":
                return match.undo()
            if command == "end":
                return replace(match, game=match.game.end_turn())
            if line and command is None:
                return _move(match, line)
            out.print(_HELP)
        except CodenamesError as error:
            out.print(printable(str(error)), style="red")


def _command(line: str, match: Match) -> str | None:
    """PASS may be a card, so a command needs its slash when the board has that word."""
    if line.startswith("/"):
        return _COMMANDS.get(fold(line[1:]), "help")
    on_board = fold(line) in map(fold, match.game.board.words)
    return None if on_board else _COMMANDS.get(line.lower())


def _move(match: Match, line: str) -> Match:
    game = match.game
    if game.phase is not Phase.CLUE:
        return replace(match, game=game.guess(line))
    *words, number = line.replace(",", " ").replace(":", " ").split() or [""]
    if not words:
        raise InvalidInputError("Give a word and a number, as in: ocean 2")
    word = " ".join(words)
    game = game.give_clue(word, parse_number(number))
    check_readable(match, word)
    return replace(match, game=game)


def _check_machines(match: Match) -> None:
    """A wrong name or an unknown card should come to light before the first move."""
    if unknown := unknown_cards(match):
        warn(f"Warning: {unknown_warning(unknown)}")
    view, unread = match.game.board.view(), set()
    readers = {match.blue.guesser, match.red.guesser} - {PERSON}
    for reader in readers if view.open_cards else ():
        ranking = guessers.shared(reader).rank(view, view.open_cards[0].meaning)
        unread |= {card.word for card in ranking if card.unknown_card}
    warn_unknown(None, sorted(unread - {card.word for card in unknown}), view)
