"""The interface as plain facts: `{section: {subject: [fact, ...]}}`.

A later release may add subjects and facts, and must keep the old ones. A fact that starts with
"needs" is the reverse: it may go, but an old subject may not gain one.

`python -m tests.released.interface FOLDER` writes the present facts to FOLDER/interface.json.
"""

import dataclasses
import inspect
import json
import sys
import time
from contextlib import suppress
from enum import Enum
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

import httpx
from typer.core import TyperGroup

import codenames
from tests.released.doors import main, run, serving, users_folder

# What the manual shows, beside `codenames.__all__`.
IMPORTS = {
    "codenames.deal": "deal",
    "codenames.errors": "CodenamesError InvalidInputError AmbiguousInputError UnknownWordError "
    "IllegalMoveError UnavailableError",
    "codenames.formats": "format_board parse_board parse_words read_board read_deck read_sides "
    "read_words",
    "codenames.companions.wordle": "Wordle parse_rows score",
    "codenames.companions.hangman": "Hangman Position",
    "codenames.companions.guess_who": "Answer odds parse_cast suggest",
    "codenames.companions.minesweeper": "Position compare_baseline solve solve_constraints suggest",
    "evaluation.offline.evaluate": "evaluate",
    "evaluation.offline.human": "read_turns",
    "evaluation.offline.journal": "Team",
    "evaluation.offline.scoring": "score_file",
    "evaluation.offline.standings": "game_table standings",
    "evaluation.offline.tournament": "Tournament",
}

_BOARD = {
    "version": 1,
    "variant": "duet",
    "turns_left": 5,
    "has_positions": True,
    "cards": [
        {"word": "seal", "role": "blue"},
        {"word": "hagrid", "role": "blue", "stand_in": "shark"},
        {"word": "ham", "role": "neutral", "marked": True},
        {"word": "pie", "role": "blue", "revealed": True},
        {"word": "ghost", "role": "assassin"},
    ],
}
_HISTORY = [{"team": "blue", "clue": "bake", "number": 1, "guesses": ["pie"]}]
_ASKED = {"board": _BOARD, "team": "blue", "number": 1}
_WORDS = {"words": ["seal", "ham"], "clue": "seals"}
REQUESTS = {
    "health": ("/v1/health", None),
    "generators": ("/v1/generators", None),
    "clues": ("/v1/clues", {**_ASKED, "top": 2, "targets": ["seal"], "history": _HISTORY}),
    "clues in a style": ("/v1/clues", {"board": _BOARD, "style": "bold", "avoid": ["sea"]}),
    "clues by centroid": ("/v1/clues", {**_ASKED, "generator": "centroid", "metric": "euclidean"}),
    "guesses on a board": ("/v1/guesses", {**_ASKED, "clue": "ocean", "history": _HISTORY}),
    "guesses on words": ("/v1/guesses", {**_WORDS, "guesser": "codebook", "codebook": "syllables"}),
    "check on a board": ("/v1/check", {**_ASKED, "clue": "New York", "two_word_names": True}),
    "check on words": ("/v1/check", {**_WORDS, "number": "unlimited"}),
    "a refusal": ("/v1/check", {"clue": "ocean"}),
}

_WORDLE = "--answers words.txt --allowed words.txt"
# In order: the study's commands follow one study through its life.
COMMANDS = [
    "clue --example --top 2",
    "clue boards/duet.grid --generator codebook",
    "guess boards/classic.grid ocean 2",
    "check boards/classic.grid ocean 2",
    "deal --seed 7",
    "deal --seed 7 --variant duet",
    "play --seat watch --seed 7 --generator codebook --guesser codebook",
    "decode boards/key-card.line jijelofuheg",
    "nearest seal shark --to dragon",
    "fetch",
    "score clues.csv",
    "evaluate turns.jsonl --guesser association --generator association --detector",
    "tournament --generator codebook --mode solo --mode two-team --boards 2 --jobs 1",
    "study create new --generator centroid --synthetic",
    "study import new turns.jsonl",
    "study open new",
    "study close new",
    "study status",
    "study status single",
    "study export single",
    "study export guessing --table clues",
    "study report single",
    "study report guessing",
    "study report --judgements judgements.csv",
    "study plan --difference 0.4 --items 10",
    "study delete-judge guessing prolific-1",
    "study passphrase --remove",
    f"wordle suggest salet BYBBG {_WORDLE}",
    f"wordle play --answer knoll --opener salet {_WORDLE}",
    f"wordle play --all --opener salet {_WORDLE}",
    f"wordle benchmark {_WORDLE}",
    f"wordle openers {_WORDLE}",
    "hangman suggest _a___ --missed z --words words.txt",
    "hangman play --word knoll --words words.txt",
    "hangman play --all --words words.txt",
    "hangman benchmark --words words.txt",
    "hangman analyse --words words.txt --lives 1",
    "guess-who cast",
    "guess-who suggest --yes horns",
    "guess-who suggest --no hat --theirs 4",
    "guess-who odds 24 4",
    "guess-who play --character Zonk",
    "guess-who play --all",
    "guess-who benchmark --rounds 1",
    "minesweeper solve - --mines 1 --baseline <<< F1?1?",
    "minesweeper play --auto --seed 1",
    "minesweeper benchmark --games 2 --level beginner",
]
# The keys of an object under one of these names are data, such as cards, and not fields.
_TABLES = {"chances", "characters", "counts", "first", "games", "guesses", "key", "picked"}


def lost(old, new):
    """What a program written for the old facts would miss in the new."""
    problems = [f"{subject}: gone" for subject in old if subject not in new]
    for subject in (subject for subject in old if subject in new):
        was, now = old[subject], new[subject]
        problems += [f"{subject}: lost {fact}" for fact in was if not _is_kept(fact, now)]
        problems += [f"{subject}: now {fact}" for fact in now if _is_new_need(fact, was)]
    return problems


def _is_kept(fact, facts):
    field, _, kind = fact.rpartition(": ")
    if kind == "null":
        return any(other.startswith(f"{field}: ") for other in facts)
    # A null says nothing of a field's type.
    return fact in facts or fact.startswith("needs ") or f"{field}: null" in facts


def _is_new_need(fact, facts):
    """An object that is itself new may need what it likes."""
    owner = fact.removeprefix("needs ").rpartition(".")[0]
    is_old = not owner or f"{owner} may be object" in facts
    return fact.startswith("needs ") and is_old and fact not in facts


def python():
    found = {"codenames.__all__": list(codenames.__all__)}
    for module, names in {"codenames": " ".join(codenames.__all__), **IMPORTS}.items():
        for name in names.split():
            subject, value = f"{module}.{name}", resolve_name(f"{module}:{name}")
            if inspect.isclass(value):
                found |= _members(subject, value)
                found[subject] += [
                    f"is a {base.__name__}"
                    for base in value.__mro__[1:]
                    if issubclass(base, Exception)
                ]
            with suppress(TypeError, ValueError):  # A constant has no signature, nor a plain error.
                found[f"{subject}()"] = _parameters(value)
    found["codenames.UNLIMITED"] = [str(codenames.UNLIMITED)]
    for subject, value in _handed_out().items():
        found |= _members(subject, type(value))
    return found


def _handed_out():
    """Values whose classes the manual gives no import for, so they may move or be renamed."""
    from codenames.companions import guess_who, hangman, minesweeper, wordle
    from evaluation.offline import evaluate, human, journal, scoring, tournament

    game = codenames.Game.deal(seed=1).give_clue("zebra", 1)
    board, words = game.board, Path("words.txt").read_text().split()
    [turn, *_] = turns = human.read_turns("turns.jsonl")
    plan = tournament.Tournament([journal.Team("codebook", "codebook")], boards=1)
    [(fixture, outcome)] = plan.run(jobs=1).items()
    rows = wordle.Wordle(words, words).suggest(wordle.parse_rows("salet BYBBG"))
    letters = hangman.Hangman(words).suggest(hangman.Position.parse("_____"))
    cast = guess_who.parse_cast("name,hat\nAnt,yes\nBee,no")
    solution = minesweeper.solve(minesweeper.Position(["F1?1?"], mines=1))
    return {
        "<card>": board.cards[0],
        "<role>": board.cards[0].role,
        "<variant>": board.variant,
        "<view>": board.view(),
        "<view's card>": board.view().cards[0],
        "<phase>": game.phase,
        "<ending>": game.guess(board.remaining("assassin")[0]).ending,
        "<verdict>": codenames.check_clue("zebra", board),
        "<ranked card>": codenames.load_guesser().rank(["seal"], "ocean")[0],
        "<recorded turn>": turn,
        "<evaluation>": evaluate.evaluate(turns, {"it": codenames.load_guesser("codebook")}, {}),
        "<scored row>": next(iter(scoring.score_file("clues.csv"))),
        "<fixture>": fixture,
        "<outcome>": outcome,
        "<played turn>": outcome.turns[0],
        "<wordle advice>": rows,
        "<wordle suggestion>": rows.suggestions[0],
        "<wordle step>": rows.steps[0],
        "<hangman advice>": letters,
        "<hangman suggestion>": letters.suggestions[0],
        "<hangman analysis>": hangman.Hangman(words).analyse("lookahead"),
        "<guess-who cast>": cast,
        "<guess-who advice>": guess_who.suggest(cast, []),
        "<guess-who odds>": guess_who.odds(24, 4),
        "<minesweeper solution>": solution,
        "<minesweeper advice>": minesweeper.suggest(solution),
        "<minesweeper baseline>": minesweeper.compare_baseline(solution),
    }


def _members(subject, kind):
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    ours = [base for base in kind.__mro__ if base.__module__ not in ("builtins", "abc", "enum")]
    names = dict.fromkeys(
        [
            *fields,
            *getattr(kind, "__members__", ()),
            *(name for base in ours for name in vars(base)),
        ]
    )
    found = {
        subject: [f"needs {name}" for name in sorted(getattr(kind, "__abstractmethods__", ()))]
    }
    for name in (name for name in names if not name.startswith("_")):
        member = getattr(kind, name, None)
        if inspect.isfunction(member) or inspect.ismethod(member):
            found[f"{subject}.{name}()"] = _parameters(member)
        else:
            is_choice = isinstance(member, Enum) and isinstance(member, kind)
            found[subject].append(f"{name} = {member.value}" if is_choice else name)
    return found


def _parameters(function):
    facts = []
    listed = (p for p in inspect.signature(function).parameters.values() if p.name != "self")
    for place, p in enumerate(listed):
        if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            facts.append("*" if p.kind is p.VAR_POSITIONAL else "**")
            continue
        if p.kind is not p.KEYWORD_ONLY:
            facts.append(f"{p.name} at {place}")
        if p.kind is not p.POSITIONAL_ONLY:
            facts.append(f"{p.name} by name")
        facts.append(f"needs {p.name}" if p.default is p.empty else f"{p.name}={_plain(p.default)}")
    return facts


def _plain(default):
    """A default as JSON, where an enum is its value. Any other object is just there."""
    return json.dumps(default, default=lambda _: "...")


def commands():
    with patch.object(TyperGroup, "main", autospec=True) as started:
        main(["--help"])
    return dict(_commands("codenames", started.call_args.args[0]))


def _commands(subject, command):
    facts = []
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    for p in command.params:
        names = [f"argument {arguments.index(p)}"] if p in arguments else p.opts + p.secondary_opts
        takes = "is a switch" if getattr(p, "is_flag", False) else "takes a value"
        facts += [f"{name} {takes}" for name in names]
        if p.required:
            facts.append(f"needs {names[0]}")
        if p.multiple or p.nargs == -1:
            facts.append(f"{names[0]} repeats")
        if p.default is not None and p.default is not False:
            facts.append(f"{names[0]}={_plain(p.default)}")
        facts += [f"{names[0]} {choice}" for choice in getattr(p.type, "choices", ())]
    yield subject, facts
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{subject} {name}", inner)


def outputs():
    with serving("app", "--no-browser") as announced:
        found = {"app": _shape(announced)}
    return found | {command: _shape(run(command)) for command in COMMANDS}


def _shape(value):
    return list(dict.fromkeys(_fields("", value)))


def _fields(path, value):
    kinds = {dict: "object", list: "list", str: "text", bool: "flag", type(None): "null"}
    yield f"{path or '.'}: {kinds.get(type(value), 'number')}"
    if isinstance(value, dict):
        for name, inner in value.items():
            key = "*" if path.rpartition(".")[2] in _TABLES else name
            yield from _fields(f"{path}.{key}" if path else key, inner)
    elif isinstance(value, list):
        for inner in (inner for inner in value if isinstance(inner, dict)):
            yield from _fields(f"{path}[]", inner)


def service():
    with serving("serve") as announced:
        found = {"serve": _shape(announced)}
        with httpx.Client(base_url=announced["url"], trust_env=False, timeout=120) as client:
            schema = _once_up(client).json()
            found["/docs"] = [f"status {client.get('/docs').status_code}"]
            for name, (route, body) in REQUESTS.items():
                reply = client.request("POST" if body else "GET", route, json=body)
                found[name] = [f"status {reply.status_code}", *_shape(reply.json())]
    for route, methods in schema["paths"].items():
        for method, operation in methods.items():
            parts = {"takes": operation.get("requestBody", {}), **operation["responses"]}
            for name, part in parts.items():
                body = part.get("content", {}).get("application/json", {}).get("schema", {})
                facts = _schema("body", body, schema["components"]["schemas"], name == "takes")
                found[f"{method.upper()} {route} {name}"] = list(dict.fromkeys(facts))
    return found


def _once_up(client, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.ConnectError):
            return client.get("/openapi.json")
        time.sleep(0.05)
    raise TimeoutError("The service did not start.")


def _schema(path, node, named, is_request):
    """The schema's facts by path, since its classes' names are no part of a request."""
    if "$ref" in node:
        node = {**named[node["$ref"].rpartition("/")[2]], **node}
    if "type" in node:
        yield f"{path} may be {node['type']}"
    if is_request:
        yield from (f"{path} may be {choice!r}" for choice in node.get("enum", ()))
        yield from (f"needs {path}.{name}" for name in node.get("required", ()))
        if node.get("default") is not None:
            yield f"{path}={_plain(node['default'])}"
    inner = [(path, choice) for choice in node.get("anyOf", ())]
    inner += [(f"{path}.{name}", field) for name, field in node.get("properties", {}).items()]
    inner += [(f"{path}[]", node["items"])] if "items" in node else []
    for place, child in inner:
        yield from _schema(place, child, named, is_request)


SECTIONS = {section.__name__: section for section in (python, commands, outputs, service)}


def describe(section):
    with users_folder():
        return SECTIONS[section]()


def write(folder):
    """One subject a line, so that two releases' files can be compared."""
    sections = []
    for section in SECTIONS:
        lines = (f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in describe(section).items())
        sections.append(f'"{section}": {{\n' + ",\n".join(lines) + "\n}")
    folder.mkdir(exist_ok=True)
    with (folder / "interface.json").open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(sections) + "\n}\n")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
