"""`codenames deck check`."""

from dataclasses import asdict
from typing import Annotated

import typer

from codenames.deck_check import ADVICE, check_deck
from codenames.formats import read_deck
from codenames_app.cli.output import Json, print_json, say

app = typer.Typer()
deck = typer.Typer(no_args_is_help=True, help="Work with your own deck of words.")
app.add_typer(deck, name="deck")


@deck.command()
def check(
    path: Annotated[str, typer.Argument(metavar="FILE", help="A deck, or - for standard input.")],
    as_json: Json = False,
) -> None:
    """List the cards that are unknown, or read word by word."""
    found = check_deck(read_deck(path))
    if as_json:
        print_json(asdict(found))
        return
    say(found.summary)
    for heading, cards in found.findings.items():
        say(f"\n{heading}: {', '.join(cards)}")
    if found.findings:
        say(f"\n{ADVICE}")
