"""`codenames decode`, `nearest` and `fetch`."""

from dataclasses import asdict
from typing import Annotated

import typer

from codenames.clue import parse_number
from codenames.datafiles import fetch as catalogue
from codenames.formats import read_words
from codenames.language import load_language
from codenames_app.cli import board_options as options
from codenames_app.cli.board_options import listed
from codenames_app.cli.output import Json, print_json, print_table, progress, say, warn

app = typer.Typer()

_MOST_NEIGHBOURS = 10_000
_MEGABYTE = 1_000_000


@app.command()
def decode(
    path: options.BoardFile,
    word: options.ClueWord,
    number: options.ClueNumber = None,
    language: options.Language = None,
    reveal: options.Reveal = None,
    codebook: options.Codebook = None,
    key_cards: options.KeyCards = None,
    as_json: Json = False,
) -> None:
    """Name the cards that a codebook clue stands for. The board needs no key."""
    from codenames.codebook import books

    view = read_words(path, covered=listed(reveal), language=language)
    count = None if number is None else parse_number(number)
    name, cards = books.decode(books.open_codebooks(codebook, key_cards), view, word, count)
    if as_json:
        print_json({"codebook": name, "cards": cards})
    else:
        say(f"In the {name} codebook, {word} means: {', '.join(cards) or 'no card that is left'}.")


@app.command()
def nearest(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="The words to average.")],
    language: options.Language = None,
    vectors: options.Vectors = None,
    metric: options.Metric = "cosine",
    top: Annotated[int, typer.Option(min=1, max=_MOST_NEIGHBOURS, help="How many to list.")] = 10,
    clues_only: Annotated[
        bool, typer.Option("--clues-only", help="List only words that could be clues.")
    ] = False,
    to: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Measure to these words too.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the words nearest the centroid of some words."""
    from codenames.lexicon.vectors import Metric, load_vectors
    from codenames.lexicon.vectors_nearest import Centroid
    from codenames.signature import signature

    measure, inputs = Metric.parse(metric), listed(words)
    space = load_vectors(vectors, load_language(language).code)
    centroid = Centroid(space, measure, inputs)
    measured = centroid.distances([*inputs, *listed(to)])
    found = centroid.nearest(top, clues_only=clues_only)
    for note in space.notes:
        warn(note)
    if as_json:
        print_json(
            {
                "signature": signature("nearest", vectors=space.version, metric=measure),
                "words": list(map(asdict, found)),
                "given": list(map(asdict, measured)),
                "notes": space.notes,
            }
        )
        return
    for heading, rows in (("Nearest", found), ("Given", measured)):
        print_table([heading, "Distance"], ((row.word, f"{row.distance:z.4f}") for row in rows))


@app.command()
def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME...]", help="A download or a group. With none, list them."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Download GloVe, recorded human games or Wordle's word lists."""
    if not names:
        _list_downloads(as_json)
        return
    # A misspelled name is refused before any other is downloaded.
    files = {name: catalogue.fetched(name) for name in names}
    for name in files:
        with progress(name) as report:
            files[name] = catalogue.fetch(name, report)
    paths = [str(path) for found in files.values() for path in found or ()]
    if as_json:
        print_json({"files": paths})
    else:
        say("\n".join(paths))


def _list_downloads(as_json: bool) -> None:
    items = catalogue.downloads()
    if as_json:
        rows = [{**asdict(i), "path": str(i.path) if i.is_fetched else None} for i in items]
        print_json({"downloads": rows})
        return
    print_table(
        ["Name", "MB", "Fetched"],
        ((i.name, f"{i.bytes / _MEGABYTE:.2f}", "yes" if i.is_fetched else "no") for i in items),
    )
