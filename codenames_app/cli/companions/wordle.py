"""`codenames wordle`."""

import random
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from codenames.datafiles.reading import read_text
from codenames.signature import signature
from codenames.text import counted, percent
from codenames_app.cli.companions import options
from codenames_app.cli.output import Json, print_json, progress, say, warn
from codenames_app.companions import text

if TYPE_CHECKING:
    from codenames.companions.wordle import Row, Wordle, WordSuggestion

app = typer.Typer()
wordle = typer.Typer(no_args_is_help=True, help="Solve and play Wordle.")
app.add_typer(wordle, name="wordle")

_LIST = "A file, or the name of a fetched list."
Answers = Annotated[str | None, typer.Option(metavar="FILE", help=f"Possible answers. {_LIST}")]
Allowed = Annotated[str | None, typer.Option(metavar="FILE", help=f"Allowed guesses. {_LIST}")]
Length = Annotated[int | None, typer.Option(help="Letters in a word, 4 to 7.")]
Hard = Annotated[bool, typer.Option("--hard", help="Every guess must use what was revealed.")]
Weighted = Annotated[bool, typer.Option("--weighted", help="Favour your list's common words.")]
Strategy = Annotated[str, typer.Option(help="entropy or optimal.")]
Opener = Annotated[str | None, typer.Option(help="The strategy's first guess.")]

_MAX_GAME_BYTES = 10_000


@wordle.command()
def suggest(
    rows: Annotated[
        list[str] | None,
        typer.Argument(help="Each guess and its colours: salet BYBBG. Or - to read them as input."),
    ] = None,
    strategy: Strategy = "entropy",
    top: options.Top = 5,
    hard: Hard = False,
    weighted: Weighted = False,
    length: Length = None,
    answers: Answers = None,
    allowed: Allowed = None,
    as_json: Json = False,
) -> None:
    """Advise on a game in progress."""
    from codenames.companions.wordle import parse_rows

    game = parse_rows(read_text("-", _MAX_GAME_BYTES) if rows == ["-"] else " ".join(rows or ()))
    if game and length is None:
        length = len(game[0].word)
    advice = _solver(answers, allowed, length, hard, weighted).suggest(game, strategy, top)
    if advice.fallback and advice.candidates:
        warn(text.WORDLE_FALLBACK)
    if as_json:
        return print_json(asdict(advice))
    options.print_steps(advice.steps)
    if not advice.suggestions:
        return say(text.unlisted(advice.known) if advice.known else "Solved.")
    say(text.candidates(advice.candidates))
    return _print_suggestions(list(advice.suggestions))


@wordle.command()
def play(
    everything: options.All = False,
    answer: Annotated[str | None, typer.Option(help="The strategy plays against this.")] = None,
    strategy: Strategy = "entropy",
    opener: Opener = None,
    hard: Hard = False,
    weighted: Weighted = False,
    length: Length = None,
    answers: Answers = None,
    allowed: Allowed = None,
    seed: options.Deal = None,
    as_json: Json = False,
) -> None:
    """Play a game yourself, or watch a strategy play one answer or all of them."""
    from codenames.companions.wordlists import as_word

    options.check_one_mode(everything, answer, "--answer")
    if answer and length is None:
        length = len(answer.strip())
    solver = _solver(answers, allowed, length, hard, weighted)
    if everything:
        with progress("Playing") as report:
            games = solver.play_all(strategy, opener, report)
        if as_json:
            return print_json({"games": games, **_summary(solver, strategy, games)})
        return say("\n".join(f"{word}: {' '.join(game)}" for word, game in games.items()))
    if answer is None:
        answer = random.Random(seed).choice(solver.answers)
        rows = _play_by_hand(solver, answer, strategy)
    else:
        rows = solver.play(answer, strategy, opener)
        answer = as_word(answer)
    advice = solver.suggest(rows, top=0)
    if as_json:
        games = {answer: [row.word for row in rows]}
        return print_json({"games": games, "steps": [asdict(step) for step in advice.steps]})
    options.print_steps(advice.steps)
    if advice.known:
        return say(f"{answer.upper()} is not in our lists. The guesses show {advice.known}.")
    found = f", found in {counted(len(rows), 'guess')}" if rows and rows[-1].won else ""
    return say(f"The word was {answer.upper()}{found}.")


@wordle.command()
def benchmark(
    strategy: Strategy = "entropy",
    opener: Opener = None,
    hard: Hard = False,
    weighted: Weighted = False,
    length: Length = None,
    answers: Answers = None,
    allowed: Allowed = None,
    as_json: Json = False,
) -> None:
    """Count the guesses that a strategy needs over every answer."""
    solver = _solver(answers, allowed, length, hard, weighted)
    with progress("Playing") as report:
        summary = _summary(solver, strategy, games := solver.play_all(strategy, opener, report))
    if as_json:
        return print_json(summary)
    options.print_histogram("Guesses", Counter(map(len, games.values())), "")
    say(
        "{total:,} guesses in all, {mean:.4f} a game, at most {most}; {lost} lost.".format(
            **summary
        )
    )
    return say(summary["signature"])


@wordle.command()
def openers(
    words: Annotated[list[str] | None, typer.Argument(help="Compare just these.")] = None,
    by: Annotated[Literal["bits", "score"], typer.Option(help="The order.")] = "bits",
    strategy: Strategy = "entropy",
    top: options.Top = 10,
    hard: Hard = False,
    weighted: Weighted = False,
    length: Length = None,
    answers: Answers = None,
    allowed: Allowed = None,
    as_json: Json = False,
) -> None:
    """Rank first guesses by their bits, or by the mean score of the games that follow."""
    solver = _solver(answers, allowed, length, hard, weighted)
    with progress("Playing each opener") as report:
        ranked = solver.openers(words or (), strategy, top, report, by_score=by == "score")
    if as_json:
        print_json({"openers": [asdict(opener) for opener in ranked]})
    else:
        _print_suggestions(ranked)


def _solver(
    answers: str | None, allowed: str | None, length: int | None, hard: bool, weighted: bool
) -> "Wordle":
    from codenames.companions.wordle import Wordle

    hidden, guesses = options.load_words(answers), options.load_words(allowed)
    solver = Wordle(hidden, guesses, length=length, hard=hard, weighted=weighted)
    if others := [word for word in hidden or () if len(word) != solver.length]:
        warn(f"{answers}: Left out what has not {solver.length} letters: {text.some(others, 3)}.")
    return solver


def _summary(solver: "Wordle", strategy: str, games: dict[str, list[str]]) -> dict[str, Any]:
    from codenames.companions.wordle import TURNS

    counts = Counter(map(len, games.values()))
    return {
        "total": sum(map(len, games.values())),
        "mean": text.mean(counts),
        "most": max(counts),
        "lost": sum(count for guesses, count in counts.items() if guesses > TURNS),
        "counts": dict(sorted(counts.items())),
        "signature": signature(
            f"wordle-{strategy}",
            opener=next(iter(games.values()))[0],
            hard=solver.hard,
            weighted=solver.weighted,
            answers=len(solver.answers),
            allowed=len(solver.allowed),
        ),
    }


def _print_suggestions(suggestions: list["WordSuggestion"]) -> None:
    options.print_suggestions(
        ["Guess", "Bits", "Is the answer", "Mean guesses"],
        [
            (s.word, text.number(s.bits, 3), percent(s.chance, 1), text.number(s.mean_guesses, 4))
            for s in suggestions
        ],
    )


def _play_by_hand(solver: "Wordle", answer: str, strategy: str) -> list["Row"]:
    from codenames.companions.wordle import is_over

    rows: list[Row] = []

    def move(typed: str) -> None:
        if typed == "?":
            warn(f"Try {solver.suggest(rows, strategy, top=1).suggestions[0].word.upper()}.")
        else:
            rows.append(solver.guess(typed, answer, rows))
            warn(f"{rows[-1].word.upper()} {rows[-1].squares}")

    options.take_turns(
        lambda: None if is_over(rows) else f"Guess {len(rows) + 1}, or ? for a hint:", move
    )
    return rows
