"""The generators and guessers that the pages and the service share between their threads."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any, Literal, get_args

from codenames.errors import InvalidInputError
from codenames.generators import Generator
from codenames.guessers import Guesser
from codenames.registry import generator_names, guesser_names, load_generator, load_guesser
from codenames.text import quoted

Style = Literal["careful", "balanced", "bold"]
STYLES: tuple[str, ...] = get_args(Style)

SUMMARIES = {
    "association": "Clues as a person would give them, from a model fitted to recorded play.",
    "centroid": "The word nearest to the middle of the cards' word vectors.",
    "wordnet": "A category that the cards belong to.",
    "codebook": "A code for the cards' positions. The official rules forbid such clues.",
}

_loading = Lock()


@cache
def generators() -> tuple[str, ...]:
    return tuple(generator_names())


@cache
def guessers() -> tuple[str, ...]:
    """The guessers that a stranger may ask for. The hub guesser would start a download."""
    return tuple(name for name in guesser_names() if name != "hub")


def generator(name: str, **options: str) -> Generator:
    """The one instance with these options. The caller passes only options that name no file."""
    with _loading:
        loaded: Generator = _load(load_generator, name, **options)
    return loaded


def guesser(name: str, **options: str) -> Guesser:
    if name not in guessers():
        raise InvalidInputError(f"There is no guesser {quoted(name)}. Use {', '.join(guessers())}.")
    with _loading:
        loaded: Guesser = _load(load_guesser, name, **options)
    return loaded


@cache
def _load(load: Callable[..., object], name: str, **options: str) -> Any:
    return load(name, **options)
