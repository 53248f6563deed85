"""`codenames deck check`."""

from dataclasses import asdict
from typing import Annotated

import typer

from codenames.deal import deck_language
from codenames.deck_check import ADVICE, check_deck
from codenames.formats import read_deck
from codenames.generators.placing import guess_stand_in
from codenames.language import ENGLISH
from codenames.language_hint import likely_code
from codenames_app.cli.board_options import Language, warn_language
from codenames_app.cli.output import Json, print_json, say

app = typer.Typer()
deck = typer.Typer(no_args_is_help=True, help="Work with your own deck of words.")
app.add_typer(deck, name="deck")


@deck.command()
def check(
    path: Annotated[str, typer.Argument(metavar="FILE", help="A deck, or - for standard input.")],
    language: Language = None,
    guess: Annotated[
        bool, typer.Option("--guess", help="Offer stand-ins. It needs the hub extra.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List the cards that are unknown, or read word by word."""
    cards = read_deck(path, language=language)
    found, code = check_deck(cards), deck_language(cards)
    likely = likely_code(cards) if code == ENGLISH else None
    if likely:
        warn_language(cards)
    guesses = {card: guess_stand_in(card, code) for card in found.unknown} if guess else {}
    if as_json:
        fields = {"guesses": guesses, "language": code, "likely_language": likely}
        print_json(asdict(found) | fields)
        return
    say(found.summary)
    for heading, listed in found.findings.items():
        say(f"\n{heading}: {', '.join(listed)}")
    if found.findings:
        say(f"\n{ADVICE}")
    if guesses:
        say("\nGuesses, to check before you copy them:")
    for card, stand_in in guesses.items():
        say(f"{card} = {stand_in}" if stand_in else f"# {card}: no guess")
