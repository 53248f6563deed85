"""`codenames minesweeper`: solve a position, play a game, and measure the player."""

import secrets
from dataclasses import asdict
from typing import Annotated

import typer

from codenames_app.cli.output import Json, console, print_json, progress, say, warn

app = typer.Typer()
commands = typer.Typer(no_args_is_help=True, help="Exact Minesweeper odds, and a strong player.")
app.add_typer(commands, name="minesweeper")

_Strategy = Annotated[str, typer.Option(help="lookahead, progress or safest.")]
_Level = Annotated[str, typer.Option(help="beginner, intermediate, expert, or WIDTHxHEIGHTxMINES.")]
_COUNTING = "Counting (the first run after an install compiles, for about 15 seconds)"
_SEEDS = 1_000_000  # A seed that is picked for the player should be short enough to type.


@commands.command()
def solve(
    file: Annotated[
        str,
        typer.Argument(help="Rows of 0-8, ? (covered) and F (flag), a .mine file, or - for input."),
    ],
    mines: Annotated[
        int | None, typer.Option(help="All mines, flagged or not. A .mine file gives its own.")
    ] = None,
    strategy: _Strategy = "lookahead",
    baseline: Annotated[
        bool, typer.Option("--baseline", help="Also treat cells as independent, and compare.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Give the chance of a mine in every cell, and the cell to open next."""
    from codenames.companions import minesweeper
    from codenames.companions.minesweeper.reading import NoTotalError
    from codenames_app.cli.companions.minesweeper_terminal import draw, show_solution
    from codenames_app.companions import minesweeper_text as text

    try:
        position = minesweeper.read_position(file, mines)
    except NoTotalError as error:
        raise NoTotalError(f"{error} The option for the total is --mines.") from None
    with console(stderr=True).status(_COUNTING):
        solution = minesweeper.solve(position)
        advice = minesweeper.suggest(solution, strategy)
    compared = minesweeper.compare_baseline(solution) if baseline else None
    if not solution.exact:
        warn(text.ESTIMATED)
    if not as_json:
        show_solution(console(), solution, advice)
        if compared:
            console().print("", draw(position, compared.probabilities), sep="\n", soft_wrap=True)
            say(text.describe_baseline(compared))
        return
    result = {
        "probabilities": solution.probabilities.tolist(),
        "exact": solution.exact,
        "bits": solution.bits,
        "safe": solution.safe,
        "wrong_flags": solution.wrong_flags,
        "unproved_flags": solution.unproved_flags,
        "advice": advice and asdict(advice),
    }
    if compared:
        result["baseline"] = asdict(compared) | {"probabilities": compared.probabilities.tolist()}
    print_json(result)


@commands.command()
def play(
    level: _Level = "beginner",
    seed: Annotated[int | None, typer.Option(help="The same seed lays the same mines.")] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Watch the solver play.")] = False,
    strategy: _Strategy = "lookahead",
    as_json: Json = False,
) -> None:
    """Play a game, with hints when you ask, or watch the solver play one."""
    from codenames.companions import minesweeper
    from codenames_app.cli.companions.minesweeper_terminal import converse, show_game

    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    game = minesweeper.MinesweeperGame.new(minesweeper.Level.parse(level), seed)
    with console(stderr=True).status(_COUNTING):
        minesweeper.advise(game, strategy)
        if auto:
            game = minesweeper.play(game, strategy)
    if not auto:
        game = converse(console(stderr=as_json), game, strategy)
    if not as_json:
        show_game(game)
        return
    print_json(
        {
            "level": str(game.level),
            "seed": seed,
            "won": game.won,
            "lost": game.lost,
            "rows": game.position.rows,
            "mines": game.mines,
            "moves": [asdict(move) for move in game.moves],
        }
    )


@commands.command()
def benchmark(
    games: Annotated[int, typer.Option(help="How many games to play.")] = 1000,
    level: _Level = "expert",
    strategy: _Strategy = "lookahead",
    seed: Annotated[int, typer.Option(help="The first game's seed. The rest count up.")] = 0,
    as_json: Json = False,
) -> None:
    """Measure the player's win rate, from a safe first move in a corner."""
    from codenames.companions.minesweeper import Level, win_rate

    with progress("Playing", games) as report:
        result = win_rate(Level.parse(level), games, strategy, seed, report)
    wins, (low, high) = sum(result.won), result.ci95
    if as_json:
        rate = {"rate": result.rate, "ci95": result.ci95, "signature": result.signature}
        print_json({"games": games, "wins": wins, **rate})
    else:
        say(f"Won {wins:,} of {games:,}: {result.rate:.2%} (95% interval {low:.2%} to {high:.2%}).")
        say(result.signature)
