"""`codenames clue`, `guess` and `check`."""

from dataclasses import asdict
from typing import Annotated

import typer

from codenames.association.styles import STYLES
from codenames.board import with_stand_ins
from codenames.clue import parse_number
from codenames.datafiles import data_path
from codenames.errors import InvalidInputError
from codenames.formats import read_words
from codenames.guessers import is_lost_on
from codenames.language import ENGLISH, load_language
from codenames.language_hint import language_fields
from codenames.legality import check_clue
from codenames.registry import DEFAULT_PLAYER, GENERATORS, GUESSERS, load_generator, load_guesser
from codenames.rules import check_unfinished
from codenames.text import percent, quoted
from codenames_app.cli import board_options as options
from codenames_app.cli.board_display import print_board, print_suggestions, symbol
from codenames_app.cli.board_options import (
    earlier_turns,
    given,
    listed,
    named_cards,
    open_board,
    picked,
    stand_in_pairs,
    warn_unknown,
)
from codenames_app.cli.output import Json, console, print_json, print_table, say, warn

app = typer.Typer()

_PLAYERS = "{} or a plug-in. Options may follow: NAME:option=value."
_GENERATORS, _GUESSERS = (_PLAYERS.format(", ".join(names)) for names in (GENERATORS, GUESSERS))
# Enough of `check`'s table to show the danger behind a clue for four.
_CARDS_SHOWN = 8


@app.command()
def clue(
    path: Annotated[
        str | None, typer.Argument(metavar="BOARD", help="A board file, or - for standard input.")
    ] = None,
    example: Annotated[bool, typer.Option("--example", help="Use the example board.")] = False,
    team: options.Team = None,
    generator: Annotated[str, typer.Option(metavar="NAME", help=_GENERATORS)] = DEFAULT_PLAYER,
    top: Annotated[int, typer.Option(metavar="N", help="How many clues to list.")] = 5,
    targets: Annotated[
        list[str] | None, typer.Option(metavar="CARDS", help="Clue just these: seal,shark.")
    ] = None,
    style: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(STYLES)}.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Which ideas the human style notices.")
    ] = None,
    number: Annotated[
        str | None, typer.Option(metavar="N", help="The clue's number, 0 or 'unlimited'.")
    ] = None,
    avoid: Annotated[
        list[str] | None,
        typer.Option(metavar="CLUES", help="Earlier or unwanted clues, not to be offered."),
    ] = None,
    unknown: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Unknown cards: refuse (default), allow or guess."),
    ] = None,
    language: options.Language = None,
    variant: options.BoardVariant = None,
    turns_left: options.TurnsLeft = None,
    reveal: options.Reveal = None,
    history: options.History = None,
    stand_in: options.StandIns = None,
    vectors: options.Vectors = None,
    metric: options.Metric = None,
    codebook: options.Codebook = None,
    key_cards: options.KeyCards = None,
    as_json: Json = False,
) -> None:
    """Suggest clues for a board."""
    if example == (path is not None):
        raise InvalidInputError("Give one board: a file, - for standard input, or --example.")
    if example and load_language(language).code != ENGLISH:
        raise InvalidInputError(
            "The example is in English. "
            f"Try: codenames deal --language {language} | codenames clue -"
        )
    source = data_path("examples", "board.txt") if path is None else path
    turns = earlier_turns(history)
    board, side = open_board(
        source, team, variant, turns_left, picked(reveal, turns), stand_in, language
    )
    check_unfinished(board)
    spymaster = load_generator(
        generator,
        **given(
            style=style,
            seed=seed,
            vectors=vectors,
            metric=metric,
            codebook=codebook,
            key_cards=key_cards,
        ),
    )
    suggestions = spymaster.suggest(
        board,
        side,
        top,
        named_cards(targets, board),
        turns,
        number=number,
        avoid=listed(avoid),
        **given(unknown=unknown),
    )
    for note in dict.fromkeys(note for suggestion in suggestions for note in suggestion.notes):
        warn(f"Note: {note}")
    if not suggestions:
        warn("This generator has no clue here. Try fewer targets or another generator.")
    if as_json:
        found = [suggestion.to_dict() for suggestion in suggestions]
        signature = spymaster.in_language(board.language).signature
        print_json(
            {"team": side, "generator": signature, "suggestions": found, **language_fields(board)}
        )
        return
    print_board(board)
    if suggestions:
        say(f"\nClues for {side}\n")
        print_suggestions(suggestions, board)


@app.command()
def guess(
    path: options.BoardFile,
    word: options.ClueWord,
    number: options.ClueNumber = None,
    guesser: Annotated[str, typer.Option(metavar="NAME", help=_GUESSERS)] = DEFAULT_PLAYER,
    team: Annotated[
        str | None, typer.Option(metavar="TEAM", help="The team that got the clue.")
    ] = None,
    language: options.Language = None,
    reveal: options.Reveal = None,
    history: options.History = None,
    stand_in: options.StandIns = None,
    vectors: options.Vectors = None,
    metric: options.Metric = None,
    codebook: options.Codebook = None,
    key_cards: options.KeyCards = None,
    as_json: Json = False,
) -> None:
    """Rank the cards for a clue. The board needs no key."""
    turns = earlier_turns(history)
    view = read_words(path, covered=picked(reveal, turns), language=language)
    view = with_stand_ins(view, stand_in_pairs(stand_in))
    reader = load_guesser(
        guesser, **given(vectors=vectors, metric=metric, codebook=codebook, key_cards=key_cards)
    )
    ranking = reader.rank(view, word, number, turns, team=team)
    picks = (
        [] if is_lost_on(reader, view, word) else reader.guess(view, word, number, turns, team=team)
    )
    unknown = [card.word for card in ranking if card.unknown_card]
    warn_unknown(word if ranking[0].unknown_clue else None, unknown, view)
    if as_json:
        print_json(
            {
                "guesser": reader.in_language(view.language).signature,
                "cards": [{"word": c.word, "probability": c.probability} for c in ranking],
                "picks": picks,
                "unknown_clue": ranking[0].unknown_clue,
                "unknown_cards": unknown,
                **language_fields(view),
            }
        )
        return
    if not picks:
        say(f"The guesser cannot read {quoted(word)}, so it has no favourite.")
        return
    say(f"Pick {', then '.join(picks)}.")
    print_table(["Card", "Picked first"], ((c.word, percent(c.probability)) for c in ranking))


@app.command()
def check(
    path: options.BoardFile,
    word: options.ClueWord,
    number: options.ClueNumber = None,
    team: options.Team = None,
    two_word_names: options.TwoWordNames = False,
    language: options.Language = None,
    variant: options.BoardVariant = None,
    reveal: options.Reveal = None,
    history: options.History = None,
    stand_in: options.StandIns = None,
    as_json: Json = False,
) -> None:
    """Say whether your own clue is legal, and how it is likely to be read."""
    from codenames.forecast import forecast

    turns = earlier_turns(history)
    board, side = open_board(path, team, variant, None, picked(reveal, turns), stand_in, language)
    verdict = check_clue(word, board, two_word_names=two_word_names)
    reading = forecast(board, side, word, None if number is None else parse_number(number), turns)
    warn_unknown(word if reading.unknown_clue else None, reading.unknown_cards, board)
    if as_json:
        print_json(
            {**asdict(verdict), "team": side, "forecast": asdict(reading), **language_fields(board)}
        )
        return
    say(f"{'Legal' if verdict.legal else 'Not legal'}. {verdict.reason}")
    out = console()
    cards = [board.card(card) for card in list(reading.first)[:_CARDS_SHOWN]]
    print_table(
        ["Card", "Role", "Picked first", "Picked this turn"],
        (
            (
                card.word,
                f"{symbol(card.role, out)} {card.role}",
                percent(reading.first[card.word]),
                percent(reading.picked[card.word]),
            )
            for card in cards
        ),
    )
    say(
        f"Expect {reading.expected_cards:.1f} {side} cards. "
        f"The chance of the assassin is {percent(reading.assassin_chance)}."
    )
