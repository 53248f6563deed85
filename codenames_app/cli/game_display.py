"""What `codenames play` shows: never more of the key than the person's seat may see."""

from typing import TYPE_CHECKING

from codenames.card import Variant
from codenames.game import ClueMove, Game, GuessMove, Phase
from codenames.match import PERSON, Match
from codenames.rules import Ending
from codenames.text import counted
from codenames_app.cli.board_display import print_board, symbol
from codenames_app.game_text import ENDINGS

if TYPE_CHECKING:
    from rich.console import Console


def narrate(game: Game, told: int, out: "Console") -> None:
    """Print the clues and picks after the first `told` moves."""
    turns = iter(game.history[sum(move.kind == "clue" for move in game.moves[:told]) :])
    for move in game.moves[told:]:
        match move:
            case ClueMove(word=word, number=number):
                out.print(f"\n{str(next(turns).team).title()}'s clue: {word.upper()} {number}")
            case GuessMove(word=word, key=key):
                role = game.dealt_role(word, key)
                out.print(f"  {word}: {symbol(role, out)} {role}")


def print_position(match: Match, out: "Console") -> None:
    """Print the board and the score, as the person's seat may see them."""
    game, team = match.game, match.person or match.game.team
    out.print()
    if match.seats(team).spymaster == PERSON:
        print_board(game.board_for(team), out)
    else:
        print_board(game.board.view(), out)
        left = (f"{side} {len(game.board.remaining(side))}" for side in game.board.teams)
        out.print(f"\nCards left: {', '.join(left)}.")
    if game.variant is Variant.DUET:
        partner = game.board_for(team.opponent)
        out.print(
            f"That is your side of the key. Turns left: {partner.turns_left}.\n"
            f"Agents left on your partner's side: {len(partner.remaining(team.opponent))}."
        )
        if tried := [card.word for card in partner.cards if card.marked]:
            out.print(f"Bystanders on your partner's side: {', '.join(tried)}.")


def prompt(game: Game) -> str:
    """The text that asks for the next move."""
    if game.phase is Phase.CLUE:
        return "Your clue and number> "
    if game.phase is Phase.SUDDEN_DEATH:
        return "Sudden death: no clues, and one miss loses. Pick a card> "
    turn = game.history[-1]
    left = "" if game.guesses_left is None else f" ({game.guesses_left} left)"
    stop = " or /end" if turn.guesses else ""
    return f"{turn.clue.word.upper()} {turn.clue.number}. Pick a card{left}{stop}> "


def print_outcome(match: Match, out: "Console") -> None:
    """Print the whole key, and how the game ended."""
    game = match.game
    for board in game.boards:
        out.print()
        print_board(board, out)
    if game.winner is None:
        result = "The game is lost."
    elif game.variant is Variant.CLASSIC:
        result = f"{game.winner.title()} wins."
    else:
        result = f"The game is won in {counted(len(game.history), 'turn')}."
    out.print(f"\n{ENDINGS[game.ending or Ending.ALL_FOUND]} {result}", style="bold")
