"""`codenames photo`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from codenames.card import Variant
from codenames.errors import InvalidInputError
from codenames.formats.photo import PhotoReading, read_key_photo, read_photo
from codenames.formats.photo.plane import SIDE
from codenames.formats.writing import grid_rows
from codenames.language import ENGLISH, load_language
from codenames_app.cli.output import Json, print_json, warn

app = typer.Typer()


@app.command()
def photo(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A JPEG, PNG, WebP or HEIC picture.")
    ],
    key_only: Annotated[bool, typer.Option("--key", help="The picture is of a key card.")] = False,
    key_photo: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add the key from this second picture.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The cards' language, such as de.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Read a board's words or its key from a photo, or both from a spymaster's screenshot."""
    if key_only and key_photo:
        raise InvalidInputError("--key reads only a key. With --key-photo, leave it out.")
    code = load_language(language).code
    if key_only:
        reading = PhotoReading((), (), read_key_photo(file.read_bytes()))
    else:
        reading = read_photo(file.read_bytes(), language)
        if reading.language != code:
            warn(f"These cards look {load_language(reading.language).name}, and were read as that.")
    if key_photo:
        reading = replace(reading, key=read_key_photo(key_photo.read_bytes()))
    if as_json:
        print_json(_as_json(reading))
    else:
        _print_board(reading)


def _as_json(reading: PhotoReading) -> dict[str, object]:
    key = reading.key
    return {
        **({"words": reading.words, "language": reading.language} if reading.words else {}),
        **({"key": key.roles, "variant": key.variant} if key else {}),
        "doubtful": sorted({*reading.doubtful, *(key.doubtful if key else ())}),
    }


def _print_board(reading: PhotoReading) -> None:
    """Print a board file, and on standard error what to check in it."""
    words, key = reading.words if any(reading.words) else (), reading.key
    blocks = []
    if reading.language != ENGLISH:
        blocks.append(f"Language: {reading.language}")
    if key and key.variant is not Variant.CLASSIC:
        blocks.append(f"Variant: {key.variant}")
    if words:
        blocks.append(_rows([word or f"?{place + 1}" for place, word in enumerate(words)], ", "))
    if key:
        blocks.append(_rows([role[0].upper() for role in key.roles], " "))
    print("\n\n".join(blocks))
    for place, word in enumerate(words):
        if word is None:
            warn(f"{_where(place)}: no word could be read.")
        elif place in reading.doubtful:
            warn(f"{_where(place)}: check the word {word}.")
    if key:
        for place in key.doubtful:
            warn(f"{_where(place)}: check that the square is {key.roles[place]}.")


def _rows(cells: Sequence[str], gap: str) -> str:
    return "\n".join(gap.join(row) for row in grid_rows(cells))


def _where(place: int) -> str:
    row, column = divmod(place, SIDE)
    return f"Row {row + 1}, column {column + 1}"
