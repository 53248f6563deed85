"""`codenames guess-who`."""

import random
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from codenames.errors import InvalidInputError
from codenames.signature import signature
from codenames.text import percent
from codenames_app.cli.companions import options
from codenames_app.cli.output import Json, print_json, print_table, progress, say, warn
from codenames_app.companions import text

if TYPE_CHECKING:
    from codenames.companions.guess_who import Answer, Cast

app = typer.Typer()
guess_who = typer.Typer(no_args_is_help=True, help="Solve and play Guess Who.")
app.add_typer(guess_who, name="guess-who")

CastFile = Annotated[
    str | None, typer.Option("--cast", metavar="FILE", help="A table of characters and attributes.")
]
RandomCast = Annotated[
    int | None, typer.Option(min=0, metavar="SEED", help="Use the random cast with this seed.")
]
Strategy = Annotated[str, typer.Option(help="optimal, entropy or random.")]


@guess_who.command("cast")
def show_cast(file: CastFile = None, random_cast: RandomCast = None, as_json: Json = False) -> None:
    """List the characters and what can be asked about them."""
    cast = _cast(file, random_cast)
    characters = {name: cast.attributes(name) for name in cast.names}
    if as_json:
        print_json({"characters": characters, "questions": cast.questions})
    else:
        print_table(["Name", "Attributes"], [(n, ", ".join(a)) for n, a in characters.items()])


@guess_who.command()
def suggest(
    yes: Annotated[list[str] | None, typer.Option(help="A question that got a yes.")] = None,
    no: Annotated[list[str] | None, typer.Option(help="A question that got a no.")] = None,
    theirs: Annotated[
        int | None, typer.Option(help="The opponent's candidates: advise for the race.")
    ] = None,
    strategy: Strategy = "optimal",
    top: options.Top = 5,
    file: CastFile = None,
    random_cast: RandomCast = None,
    seed: options.Seed = 0,
    as_json: Json = False,
) -> None:
    """Advise on a game in progress."""
    from codenames.companions import guess_who as game

    answers = [
        game.Answer(q, said) for said, asked in ((True, yes), (False, no)) for q in asked or ()
    ]
    cast = _cast(file, random_cast)
    advice = game.suggest(cast, answers, strategy, theirs=theirs, top=top, seed=seed)
    if advice.estimated:
        warn(text.CAST_ESTIMATE if theirs is None else text.RACE_ESTIMATE)
    if as_json:
        return print_json(asdict(advice))
    options.print_steps(advice.steps)
    if len(advice.candidates) == 1:
        return say(f"It is {advice.candidates[0]}.")
    say(text.candidates(advice.candidates))
    if not advice.suggestions:
        return say("The race is lost: your opponent has one candidate.")
    return options.print_suggestions(
        ["Question", "Yes", "Bits", "Mean questions", "Wins the race"],
        [
            (s.question, s.yes, f"{s.bits:.3f}", text.number(s.mean_questions), percent(s.win, 1))
            for s in advice.suggestions
        ],
    )


@guess_who.command()
def odds(
    mine: Annotated[int, typer.Argument(help="The candidates of the player to move.")],
    theirs: Annotated[int, typer.Argument(help="The opponent's candidates.")],
    as_json: Json = False,
) -> None:
    """Give the exact odds of the race, and the best split, when any subset may be asked about."""
    from codenames.companions import guess_who as game

    best = game.odds(mine, theirs)
    if as_json:
        return print_json({"win": float(best.win), "exact": str(best.win), "split": best.split})
    ask = f" Ask about {best.split} of your {mine}." if best.split else ""
    return say(f"You win with chance {best.win} ({percent(float(best.win), 1)}).{ask}")


@guess_who.command()
def play(
    everything: options.All = False,
    character: Annotated[str | None, typer.Option(help="The strategy plays against this.")] = None,
    strategy: Strategy = "optimal",
    file: CastFile = None,
    random_cast: RandomCast = None,
    seed: options.Deal = None,
    as_json: Json = False,
) -> None:
    """Find a character yourself, or watch a strategy find one or all of them."""
    from codenames.companions.guess_who import play_all

    options.check_one_mode(everything, character, "--character")
    cast = _cast(file, random_cast)
    if everything or character is not None:
        _warn_if_unsearchable(cast, [strategy])
    if everything:
        games = play_all(cast, strategy, seed or 0)
    elif character is None:
        character = random.Random(seed).choice(cast.names)
        games = {character: _play_by_hand(cast, character, strategy)}
    else:
        character = cast.character(character)
        games = {character: play_all(cast, strategy, seed or 0)[character]}
    if as_json:
        return print_json({"games": {n: list(map(asdict, game)) for n, game in games.items()}})
    if character is None:
        rows = [(name, ", ".join(map(str, game))) for name, game in games.items()]
        return print_table(["Character", "Questions"], rows)
    options.print_steps(cast.narrow(games[character])[1])
    return say(f"It was {character}.")


@guess_who.command()
def benchmark(
    strategies: Annotated[
        list[str] | None, typer.Option("--strategy", help="Just these. All by default.")
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, help="Games against each character.")] = 100,
    random_casts: Annotated[
        bool, typer.Option("--random-casts", help="Deal a new random cast for each round.")
    ] = False,
    file: CastFile = None,
    seed: options.Seed = 0,
    as_json: Json = False,
) -> None:
    """Plot how many questions each strategy needs."""
    from codenames.companions.guess_who import STRATEGIES, question_counts

    counts: dict[str, Counter[int]] = {name: Counter() for name in strategies or STRATEGIES}
    cast = _cast(file, seed if random_casts else None)
    _warn_if_unsearchable(cast, counts)
    with progress("Playing") as report:
        for turn in range(rounds):
            cast = _cast(None, seed + turn) if random_casts else cast
            for name in counts:
                counts[name] += question_counts(cast, name, seed + turn)
            report(turn + 1, rounds)
    signed = signature("guess-who", random_casts=random_casts, rounds=rounds, seed=seed)
    if as_json:
        figures = {
            name: {"mean": text.mean(games), "counts": dict(sorted(games.items()))}
            for name, games in counts.items()
        }
        return print_json({"strategies": figures, "bits": cast.bits, "signature": signed})
    for name, games in counts.items():
        options.print_histogram("Questions", games, f"{name}: {text.mean(games):.3f} a game")
    return say(f"Finding one of {len(cast.names)} takes {cast.bits:.2f} bits.\n{signed}")


def _cast(file: str | None, random_seed: int | None) -> "Cast":
    from codenames.companions.guess_who import random_cast, read_cast

    if file is not None and random_seed is not None:
        raise InvalidInputError("Give a cast file or a random cast, not both.")
    return read_cast(file) if random_seed is None else random_cast(random_seed)


def _warn_if_unsearchable(cast: "Cast", strategies: Collection[str]) -> None:
    from codenames.companions.guess_who import is_searchable

    if "optimal" in strategies and not is_searchable(cast):
        warn(text.CAST_ESTIMATE)


def _play_by_hand(cast: "Cast", secret: str, strategy: str) -> list["Answer"]:
    from codenames.companions import guess_who as game

    answers: list[Answer] = []

    def prompt() -> str | None:
        advice = game.suggest(cast, answers, "entropy", top=None)
        if not advice.suggestions:
            return None
        questions = ", ".join(sorted(option.question for option in advice.suggestions))
        return f"{text.candidates(advice.candidates)}\nAsk one of: {questions}. Or ? for a hint:"

    def move(typed: str) -> None:
        if typed == "?":
            warn(f"Try {game.suggest(cast, answers, strategy).suggestions[0].question}.")
        else:
            answers.append(cast.answer(typed, secret))
            warn(str(answers[-1]))

    options.take_turns(prompt, move)
    return answers
