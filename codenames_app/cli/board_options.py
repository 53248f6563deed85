"""The arguments that the Codenames commands share, and the board that they describe."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from codenames.board import Board, View, with_stand_ins
from codenames.card import Role
from codenames.clue import Clue, Turn, parse_number
from codenames.datafiles.tables import split_cells
from codenames.errors import InvalidInputError, UnknownWordError
from codenames.formats import read_sides
from codenames.language import languages, load_language
from codenames.language_hint import language_advice
from codenames.text import fold, quoted
from codenames_app.cli.output import warn

_BOARD = "The board"
_MODELS = "Centroid and codebook"


def _option(name: str, metavar: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel=panel)


BoardFile = Annotated[
    str, typer.Argument(metavar="BOARD", help="A board file, or - for standard input.")
]
ClueWord = Annotated[str, typer.Argument(metavar="CLUE", help="The clue's word.")]
ClueNumber = Annotated[
    str | None, typer.Argument(metavar="NUMBER", help="Its number, or 'unlimited'.")
]
Team = Annotated[
    str | None, _option("--team", "TEAM", "red or blue. By default, the team that starts.")
]
BoardVariant = Annotated[
    str | None,
    _option("--variant", "NAME", "classic, solo or duet, whatever the file says.", _BOARD),
]
Language = Annotated[
    str | None,
    _option(
        "--language",
        "CODE",
        f"{', '.join(each.code for each in languages())}. By default the file's own, or English.",
    ),
]
TurnsLeft = Annotated[
    int | None, _option("--turns-left", "N", "Duet: the turns left, this one included.", _BOARD)
]
Reveal = Annotated[
    list[str] | None, _option("--reveal", "CARDS", "Cards already picked: ham,pie.", _BOARD)
]
StandIns = Annotated[
    list[str] | None,
    _option("--stand-in", "CARD=WORD", "Read a card as other words: hagrid=giant,beard.", _BOARD),
]
History = Annotated[
    list[str] | None,
    _option("--history", "TURN", "An earlier clue of this team and its picks: 'sea 3: ham,pie'."),
]
TwoWordNames = Annotated[
    bool, typer.Option("--two-word-names", help="House rule: allow clues such as New York.")
]
Vectors = Annotated[
    str | None, _option("--vectors", "FILE", "Centroid: word vectors, by file or name.", _MODELS)
]
Metric = Annotated[
    str | None, _option("--metric", "NAME", "Centroid: cosine or euclidean.", _MODELS)
]
Codebook = Annotated[
    str | None,
    _option("--codebook", "NAME", "Codebook: syllables, dictionary or key-cards.", _MODELS),
]
KeyCards = Annotated[
    Path | None, _option("--key-cards", "FILE", "Codebook: your own key cards.", _MODELS)
]


def listed(values: Iterable[str] | None) -> list[str]:
    """The words of an option that may be repeated, or hold several with commas between."""
    return [word for value in values or () for word in split_cells(value, ",") if word]


def stand_in_pairs(values: Iterable[str] | None) -> list[str]:
    """Likewise for stand-ins. A word with no "=" is one more for the card before it."""
    pairs: list[str] = []
    for entry in listed(values):
        if pairs and "=" not in entry:
            pairs[-1] += f", {entry}"
        else:
            pairs.append(entry)
    return pairs


def named_cards(values: Iterable[str] | None, board: Board) -> list[str]:
    """Likewise for cards, which may have just spaces between: "seal shark", unlike "new york"."""
    cards = set(map(fold, board.words))
    named = []
    for entry in listed(values):
        several = fold(entry) not in cards and cards.issuperset(map(fold, entry.split()))
        named += entry.split() if several else [entry]
    return named


def earlier_turns(values: Iterable[str] | None) -> list[Turn]:
    """Turns as `--history` takes them. The number and the picks may be left out."""
    turns = []
    for value in values or ():
        said, _, picks = value.partition(":")
        match said.split():
            case [word]:
                clue = Clue(word, 1)
            case [*words, number] if words:
                clue = Clue(" ".join(words), parse_number(number))
            case _:
                raise InvalidInputError(f"{quoted(value)} has no clue. Write 'sea 3: ham,pie'.")
        turns.append(Turn(None, clue, tuple(listed([picks]))))
    return turns


def picked(reveal: Iterable[str] | None, turns: Iterable[Turn]) -> list[str]:
    """The cards that `--reveal` and `--history` say are covered."""
    return [*listed(reveal), *(word for turn in turns for word in turn.guesses)]


def given(**options: object) -> dict[str, Any]:
    """Only the options that were given, so that each model keeps its own defaults."""
    return {name: value for name, value in options.items() if value is not None}


def open_board(
    path: str | Path,
    team: str | None,
    variant: str | None,
    turns_left: int | None,
    reveal: Iterable[str],
    stand_ins: list[str] | None,
    language: str | None,
) -> tuple[Board, Role]:
    """The board as the options leave it, and the team whose clue it is."""
    side = Role.team(team) if team else None
    board, *other = read_sides(path, variant, language=language)
    if other:
        # The second side of a Duet key is red's, whatever colour its agents are written in.
        board, side = other[0] if side is Role.RED else board, None
    if warning := board.key_warning():
        warn(f"Warning: {warning}")
    if turns_left is not None:
        board = replace(board, turns_left=turns_left)
    for word in reveal:
        if board.card(word).is_open:
            board = board.reveal(word)
    return with_stand_ins(board, stand_in_pairs(stand_ins)), side or board.starting_team


def warn_language(table: Board | View | Sequence[str]) -> bool:
    """Say so, and return True, if cards that were read as English are in another language."""
    if advice := language_advice(table):
        warn(f"Warning: {advice}")
    return advice is not None


def warn_unknown(clue: str | None, cards: Iterable[str], table: Board | View) -> None:
    """Name a clue and any cards that the model could not read, or else the likelier language."""
    if warn_language(table):
        return

    def near(word: str) -> list[str]:
        spellings = load_language(table.language).lexicon.near(word)
        return [other for other in spellings if other.lower() != word.lower()]

    if clue is not None:
        hint = f" Did you mean {', '.join(spellings)}?" if (spellings := near(clue)) else ""
        warn(f"Warning: the clue {clue!r} is unknown, so the chances are blind guesses.{hint}")
    if unknown := {card: near(card) for card in cards}:
        warn(f"Warning: {UnknownWordError(unknown).advice}")
