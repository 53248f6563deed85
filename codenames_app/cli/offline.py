"""`codenames score`, `evaluate` and `tournament`."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from codenames import registry
from codenames.datafiles.notes import collecting_notes
from codenames.datafiles.reading import name_of
from codenames.errors import InvalidInputError
from codenames.language import ENGLISH, load_language
from codenames_app.cli.board_options import warn_language
from codenames_app.cli.output import Json, progress, warn
from codenames_app.cli.reports import check_folder, show_report, write_report

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

_PLAYER = "NAME or MODULE:CLASS, then any :OPTION=VALUE,... Repeat it to compare several."
Generators = Annotated[list[str] | None, typer.Option("--generator", help=_PLAYER)]
Guessers = Annotated[list[str] | None, typer.Option("--guesser", help=_PLAYER)]
ReportFile = Annotated[
    Path | None, typer.Option(dir_okay=False, help="Write an HTML report with charts here.")
]
RowLanguage = Annotated[
    str, typer.Option("--language", help="The language of the rows that name none, such as de.")
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same figures.")]


@app.command()
def score(
    file: Annotated[str, typer.Argument(help="CSV or JSON lines of boards and clues, or -.")],
    guesser: Annotated[
        str | None, typer.Option(help="Let this guesser play each turn, in place of the forecast.")
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Give the means for each of its values.")
    ] = None,
    language: RowLanguage = ENGLISH,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")] = False,
    as_json: Json = False,
) -> None:
    """Give each clue's legality, likely guesses, expected cards and assassin risk.

    A bad row is reported by line, the others are still scored, and the exit code is 2.
    """
    from codenames_app.cli.score_display import ScoreDisplay
    from evaluation.offline.score_totals import ScoreTotals
    from evaluation.offline.scoring import score_file

    if as_csv and as_json:
        raise InvalidInputError("Choose --csv or --json, not both.")
    totals, rows = ScoreTotals(by), score_file(file, guesser=guesser, language=language)
    reader = registry.guessers.shared(guesser or registry.DEFAULT_PLAYER)
    language = load_language(language).code
    # One that cannot play it is refused once, and not on every row.
    reader.in_language(language)
    show = ScoreDisplay(rows, name_of(file), totals, reader, guesser is not None, language)
    (show.as_json if as_json else show.as_csv if as_csv else show.as_text)()
    if totals.bad:
        raise InvalidInputError(f"Bad rows: {totals.bad:,}. Rows scored: {totals.scored:,}.")


@app.command()
def evaluate(
    turns: Annotated[
        list[str],
        typer.Argument(help="Files of recorded turns, or the fetched prescott or cultural-codes."),
    ],
    guesser: Guessers = None,
    generator: Generators = None,
    detector: Annotated[
        bool, typer.Option("--detector", help="Train a classifier to tell generators from people.")
    ] = False,
    boards: Annotated[
        int | None, typer.Option(min=1, help="Use at most this many boards of each source.")
    ] = None,
    language: RowLanguage = ENGLISH,
    seed: Seed = 0,
    report: ReportFile = None,
    as_json: Json = False,
) -> None:
    """Measure guessers against people's guesses, and generators against people's clues.

    With no player named, it compares the shipped ones that know the turns' language.
    """
    from evaluation.offline.evaluate import evaluate as run
    from evaluation.offline.partners import usual_players
    from evaluation.offline.report import evaluation_report
    from evaluation.turns import read_turns, sample_boards

    check_folder(report)
    if detector and guesser and not generator:
        raise InvalidInputError("The detector needs a --generator to tell from people.")
    with collecting_notes() as left_out:
        recorded = read_turns(turns, language=language)
    if not (guesser or generator):
        guesser = generator = usual_players(turn.language for turn in recorded)
    recorded = sample_boards(recorded, boards, seed=seed) if boards else recorded
    guessers = {name: registry.guessers.shared(name) for name in guesser or ()}
    generators = {name: registry.generators.shared(name) for name in generator or ()}
    with progress("Players") as step:
        result = run(recorded, guessers, generators, detector=detector, seed=seed, progress=step)
    result = replace(result, notes=(*left_out, *result.notes))
    tables = {name: _records(table) for name, table in vars(result).items() if name != "notes"}
    data = {"turns": len(recorded), "notes": result.notes, **tables} if as_json else None
    show_report(evaluation_report(result), data, report)


@app.command()
def tournament(
    generator: Generators = None,
    guesser: Guessers = None,
    mode: Annotated[
        list[str] | None,
        typer.Option(help="solo (the default), pace, two-team or duet. Repeat it for several."),
    ] = None,
    boards: Annotated[int, typer.Option(min=1, help="How many boards to deal.")] = 100,
    seed: Seed = 0,
    exact: Annotated[
        bool, typer.Option("--exact", help="Guessers take just the number: no pass, no extra.")
    ] = False,
    deck: Annotated[str | None, typer.Option(help="A file of words to deal from.")] = None,
    language: Annotated[
        str | None, typer.Option(help="Such as de. By default the deck's own, or English.")
    ] = None,
    key_cards: Annotated[
        str | None, typer.Option(help="Deal keys from a file of key cards, or from built-in.")
    ] = None,
    games: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Keep every game in this file, and reuse it."),
    ] = None,
    jobs: Annotated[int, typer.Option(help="Processes to use; -1 is every core.")] = -1,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    report: ReportFile = None,
    as_json: Json = False,
) -> None:
    """Play each generator with each guesser on the same seeded boards.

    The default is every shipped generator that knows the language, each with its own guesser.

    After an interruption, the same command resumes.
    """
    from codenames.deck_check import check_deck
    from codenames.formats import read_deck
    from evaluation.offline.differences import differences
    from evaluation.offline.games import Dealer
    from evaluation.offline.journal import Team
    from evaluation.offline.partners import own_guesser, usual_players
    from evaluation.offline.standings import costs, game_table, standings
    from evaluation.offline.tournament import Tournament
    from evaluation.offline.tournament_report import tournament_report

    check_folder(report)
    dealer = Dealer(read_deck(deck, language=language) if deck else None, key_cards, language or "")
    givers = generator or usual_players([dealer.language])
    pairs = product(givers, guesser) if guesser else [(g, own_guesser(g)) for g in givers]
    if dealer.language == ENGLISH:
        warn_language(dealer.deck or ())
    if unknown := check_deck(dealer.deck or (), dealer.language).unknown:
        warn(f"Warning: playing on with unknown cards: {', '.join(unknown)}.")
    plan = Tournament([Team(*two) for two in pairs], mode or ["solo"], boards, seed, exact, dealer)
    try:
        with progress("Games") as step:
            played = plan.run(journal=games, jobs=jobs, scheduler=scheduler, progress=step)
    except KeyboardInterrupt:
        warn("Interrupted. The finished games are kept: run the same command to resume.")
        raise
    data = None
    if as_json:
        tables = {
            "figures": standings,
            "games": game_table,
            "differences": differences,
            "costs": costs,
        }
        data = {name: _records(table(played)) for name, table in tables.items()}
    # Whole games would push the standings off a terminal's screen.
    show_report(tournament_report(played, transcripts=False), data, None)
    if report:
        write_report(tournament_report(played), report)


def _records(table: "pd.DataFrame") -> Any:
    return json.loads(table.to_json(orient="records"))
