"""`codenames hangman`."""

import random
import re
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from codenames.signature import signature
from codenames.text import counted, percent
from codenames_app.cli.companions import options
from codenames_app.cli.output import Json, print_json, print_table, progress, say, warn
from codenames_app.companions import text

if TYPE_CHECKING:
    from codenames.companions.hangman import Hangman, Position

app = typer.Typer()
hangman = typer.Typer(no_args_is_help=True, help="Solve and play Hangman.")
app.add_typer(hangman, name="hangman")

_STRATEGIES = "lookahead, entropy, likeliest, robust or random."
Words = Annotated[str | None, typer.Option(metavar="FILE", help="The words that may be set.")]
Lives = Annotated[int, typer.Option(help="This miss loses the game.")]
Strategy = Annotated[str, typer.Option(help=_STRATEGIES)]
Length = Annotated[int | None, typer.Option(help="Only words of this many letters.")]


# A pattern such as -a-- is no option.
@hangman.command(context_settings={"ignore_unknown_options": True})
def suggest(
    pattern: Annotated[list[str], typer.Argument(help="What shows, with _ for a hidden letter.")],
    missed: Annotated[str, typer.Option(help="The letters that are not in the word.")] = "",
    strategy: Strategy = "lookahead",
    top: options.Top = 5,
    words: Words = None,
    lives: Lives = 6,
    seed: options.Seed = 0,
    as_json: Json = False,
) -> None:
    """Advise on a game in progress. For robust, pick a new seed for each game and keep it."""
    from codenames.companions.hangman import Position

    if unknown := [part for part in pattern[1:] if re.match("--[a-z]{3,}(=|$)", part)]:
        raise typer.BadParameter(f"No such option: {unknown[0]}")
    position = Position.parse(" ".join(pattern), missed)
    advice = _solver(words, lives).suggest(position, strategy, top, seed)
    if advice.suggestions and not (advice.candidates or any(advice.by_word)):
        warn(text.HANGMAN_FALLBACK)
    if as_json:
        return print_json(asdict(advice))
    options.print_steps(advice.steps)
    for line in [] if position.won else text.hangman_candidates(advice):
        say(line)
    if not advice.suggestions:
        return say("Solved." if position.won else "The game is lost.")
    print_table(
        ["Letter", "In the word", "Bits"],
        [(s.letter, percent(s.chance, 1), text.number(s.bits, 3)) for s in advice.suggestions],
    )
    return None if advice.win is None else say(f"Chance to win: {percent(advice.win, 1)}.")


@hangman.command()
def play(
    everything: options.All = False,
    word: Annotated[str | None, typer.Option(help="The strategy plays against this.")] = None,
    strategy: Strategy = "lookahead",
    words: Words = None,
    lives: Lives = 6,
    seed: options.Deal = None,
    as_json: Json = False,
) -> None:
    """Play a game yourself, or watch a strategy play one word or all of them."""
    from codenames.companions.hangman.rules import as_phrase

    options.check_one_mode(everything, word, "--word")
    solver = _solver(words, lives)
    if everything:
        with progress("Playing each length") as report:
            games = solver.play_all(strategy, seed or 0, report)
        won = sum(set(secret) <= set(tried) for secret, tried in games.items())
        if as_json:
            return print_json({"games": games, "won": won, "win_rate": won / len(games)})
        say("\n".join(f"{secret}: {tried}" for secret, tried in games.items()))
        return warn(f"Found {won:,} of {len(games):,} ({percent(won / len(games), 1)}).")
    if word is None:
        word = random.Random(seed).choice(solver.words)
        end = _play_by_hand(solver, word, strategy, seed or 0)
    else:
        end = solver.play(word := as_phrase(word), strategy, seed or 0)
    steps = solver.suggest(end, top=0).steps
    if as_json:
        return print_json(
            {"games": {word: end.tried}, "won": int(end.won), "steps": list(map(asdict, steps))}
        )
    options.print_steps(steps)
    misses = counted(len(end.missed), "miss")
    return say(f"The word was {word.upper()}: {'' if end.won else 'not '}found, with {misses}.")


@hangman.command()
def benchmark(
    strategies: Annotated[
        list[str] | None, typer.Option("--strategy", help=f"{_STRATEGIES} All by default.")
    ] = None,
    length: Length = None,
    words: Words = None,
    lives: Lives = 6,
    as_json: Json = False,
) -> None:
    """Compare the strategies' exact chances: on average, and against their worst word."""
    from codenames.companions.hangman import STRATEGIES

    solver, results = _solver(words, lives), {}
    for strategy in strategies or STRATEGIES:
        with progress(strategy) as report:
            results[strategy] = solver.analyse(strategy, length, report)
    signed = signature("hangman", words=len(solver.words), length=length, lives=lives)
    if as_json:
        figures = {
            name: {"win_rate": r.mean, "worst": r.worst, "never": len(r.never)}
            for name, r in results.items()
        }
        return print_json({"strategies": figures, "signature": signed})
    print_table(
        ["Strategy", "Wins", "Worst word", "Never found"],
        [(n, f"{r.mean:.2%}", f"{r.worst:.2%}", f"{len(r.never):,}") for n, r in results.items()],
    )
    return say(signed)


@hangman.command()
def analyse(
    strategy: Strategy = "lookahead",
    length: Length = None,
    top: options.Top = 20,
    words: Words = None,
    lives: Lives = 6,
    as_json: Json = False,
) -> None:
    """Give each word's exact chance of being found, and the words that never are."""
    solver = _solver(words, lives)
    with progress("Analysing each length") as report:
        result = solver.analyse(strategy, length, report)
    if as_json:
        figures = {"win_rate": result.mean, "worst": result.worst, "never": result.never}
        return print_json({**figures, "chances": result.chances})
    doubtful = sorted((chance, word) for word, chance in result.chances.items() if 0 < chance < 1)
    if doubtful:
        rows = [(word, percent(chance, 1)) for chance, word in doubtful[:top]]
        print_table(["Word", "Found"], rows, "Seldom found")
    say(f"Never found ({len(result.never):,}): {text.some(result.never, top) or 'none'}.")
    return say(f"{strategy} finds {result.mean:.2%} of {len(result.chances):,} words.")


def _solver(words: str | None, lives: int) -> "Hangman":
    from codenames.companions.hangman import Hangman

    return Hangman(options.load_words(words), lives=lives)


def _play_by_hand(solver: "Hangman", word: str, strategy: str, seed: int) -> "Position":
    from codenames.companions.hangman import Position

    position = Position.of(word)

    def prompt() -> str | None:
        if position.is_over(solver.lives):
            return None
        misses = f"{len(position.missed)} of {solver.lives} misses {position.missed.upper()}"
        return f"{' '.join(position.pattern.upper())}   {misses}\nA letter, or ? for a hint:"

    def move(typed: str) -> None:
        nonlocal position
        if typed == "?":
            warn(
                f"Try {solver.suggest(position, strategy, 1, seed).suggestions[0].letter.upper()}."
            )
        else:
            position = position.guess(typed, word, solver.lives)

    options.take_turns(prompt, move)
    return position
