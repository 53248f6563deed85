"""`codenames deal` and `play`."""

import secrets
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from codenames.board import STANDARD_SIZE, Board
from codenames.card import Role, Variant
from codenames.datafiles.writing import write_whole
from codenames.deal import deal_sides
from codenames.errors import InvalidInputError
from codenames.formats import Form, format_sides, read_deck, read_sides
from codenames.formats.stated_language import one_language
from codenames.game import Game
from codenames.match import Match, Seat, Seats
from codenames.registry import needs_trust
from codenames.tables.saved import read_match
from codenames_app.cli.board_options import Language, TwoWordNames, warn_language
from codenames_app.cli.output import Json, console, print_json, warn
from codenames_app.cli.terminal_game import play_match

app = typer.Typer()

# Few enough digits to read out to a friend.
_SEEDS = 1_000_000

Seed = Annotated[int | None, typer.Option(metavar="N", help="One seed always gives one board.")]
Deck = Annotated[Path | None, typer.Option(metavar="FILE", help="Deal from this word list.")]
First = Annotated[str | None, typer.Option(metavar="TEAM", help="The team that starts.")]
GameVariant = Annotated[
    str | None, typer.Option(metavar="NAME", help="classic (the default), solo or duet.")
]


class Part(StrEnum):
    """The part that the person at the terminal takes."""

    GUESSER = "guesser"
    SPYMASTER = "spymaster"
    WATCH = "watch"


@app.command()
def deal(
    seed: Seed = None,
    deck: Deck = None,
    language: Language = None,
    variant: GameVariant = None,
    size: Annotated[int, typer.Option(metavar="N", help="How many cards.")] = STANDARD_SIZE,
    first: First = None,
    key_cards: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Take the key from these key cards, or from ours with 'built-in'."
        ),
    ] = None,
    form: Annotated[Form, typer.Option("--format", help="How to write the board.")] = Form.GRID,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the board to this new file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Deal a board, in a form that the other commands read."""
    words = None if deck is None else read_deck(deck, language=language)
    if key_cards is None:
        sides = deal_sides(
            words,
            seed=_seed(seed),
            variant=variant or "classic",
            size=size,
            first=first,
            language=language,
        )
    elif first or size != STANDARD_SIZE or Variant.parse(variant or "classic") != Variant.CLASSIC:
        raise InvalidInputError(
            "A key card fixes the key: leave out --first, --size and --variant."
        )
    else:
        sides = (_from_key_cards(words, _seed(seed), key_cards, language),)
    if words:
        warn_language(sides[0])
    text = format_sides(sides, Form.JSON if as_json else form)
    if output is None:
        print(text, end="")
    else:
        _require_new(output)
        write_whole(output, text)


@app.command()
def play(
    seat: Annotated[
        Part, typer.Option(help="Your seat. In Duet you both give clues and guess.")
    ] = Part.GUESSER,
    team: Annotated[
        str | None, typer.Option(metavar="TEAM", help="Your team. By default, the one that starts.")
    ] = None,
    variant: GameVariant = None,
    seed: Seed = None,
    deck: Deck = None,
    language: Language = None,
    first: First = None,
    board: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play this board instead of dealing.")
    ] = None,
    generator: Annotated[
        str, typer.Option(metavar="NAME", help="The machine's spymaster.")
    ] = "association",
    guesser: Annotated[
        str, typer.Option(metavar="NAME", help="The machine's guesser.")
    ] = "association",
    two_word_names: TwoWordNames = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save to this new file after each move.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game, as it was seated.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play a whole game in the terminal, with the machine in every other seat."""
    if save is not None and save != resume:
        _require_new(save)
    if resume is not None:
        if board or deck or variant or first or team or seed is not None:
            raise InvalidInputError("A saved game has its own board and seats: give only --resume.")
        match = read_match(resume)
        one_language([match.game.board.language], language)
        _require_named_again(match, generator, guesser)
    else:
        sides = _sides(board, deck, seed, variant, first, language)
        game = Game.start(*sides, first=first, two_word_names=two_word_names)
        match = _seated(game, seat, Role.team(team or game.team), Seats(generator, guesser))
    match = play_match(match, console(stderr=as_json), save or resume)
    if as_json:
        game = match.game
        turns = [turn.to_dict() for turn in game.history]
        result = {"over": game.is_over, "winner": game.winner, "ending": game.ending}
        print_json({**result, "turns": turns, "language": game.board.language, **match.to_dict()})


def _seed(seed: int | None) -> int:
    if seed is None:
        seed = secrets.randbelow(_SEEDS)
        warn(f"Dealt with --seed {seed}.")
    return seed


def _from_key_cards(
    words: list[str] | None, seed: int, key_cards: str, language: str | None
) -> Board:
    from codenames.codebook.key_cards import deal_from_key_cards

    path = None if key_cards == "built-in" else key_cards
    return deal_from_key_cards(words, seed=seed, key_cards=path, language=language)


def _sides(
    board: Path | None,
    deck: Path | None,
    seed: int | None,
    variant: str | None,
    first: str | None,
    language: str | None,
) -> tuple[Board, ...]:
    if board is None:
        words = None if deck is None else read_deck(deck, language=language)
        return deal_sides(
            words, seed=_seed(seed), variant=variant or "classic", first=first, language=language
        )
    if deck is not None or seed is not None:
        raise InvalidInputError("--board takes the place of a deal: leave out --deck and --seed.")
    sides = read_sides(board, variant, language=language)
    if warning := sides[0].key_warning():
        warn(f"Warning: {warning}")
    return sides


def _seated(game: Game, seat: Part, team: Role, machine: Seats) -> Match:
    if seat is Part.WATCH:
        return Match(game, machine, machine)
    return Match.with_person(game, team, gives_clues=seat is Part.SPYMASTER, machine=machine)


def _require_named_again(match: Match, generator: str, guesser: str) -> None:
    for seat in Seat:
        flag, named = ("--generator", generator) if seat.gives_clues else ("--guesser", guesser)
        if needs_trust(player := match.player(seat)) and player != named:
            raise InvalidInputError(
                f"This saved game seats {player!r}. If you trust it, name it again with {flag}."
            )


def _require_new(path: Path) -> None:
    if path.exists():
        raise InvalidInputError(f"{path} already exists. Choose another name, or remove it.")
