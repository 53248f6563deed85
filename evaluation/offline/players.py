"""Players written as `name` or `name:option=value,...`, and what two of them have in common."""

import inspect
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from codenames.errors import InvalidInputError
from codenames.generators import Generator
from codenames.guessers import Guesser
from codenames.lexicon.vectors import LEXICON
from codenames.registry import guesser_names, load_generator, load_guesser
from codenames.text import quoted

SELF_PLAY, RELATED, INDEPENDENT, UNKNOWN = "self-play", "not independent", "independent", "unknown"

# The lexicon, and what it was built from.
_IN_THE_LEXICON = {LEXICON, "spacy", "all-mpnet-base-v2", "e5-base-v2", "wordnet"}
_LOADED = 32

Option = str | int | float | bool


def parse_player(player: str) -> tuple[str, dict[str, Option]]:
    """The name and the options. A value that reads as a number, true or false becomes one."""
    name, options = _split(player)
    return name, {option: _value(text) for option, text in options.items()}


@lru_cache(_LOADED)
def generator_for(player: str) -> Generator:
    name, options = parse_player(player)
    return load_generator(name, **options)


@lru_cache(_LOADED)
def guesser_for(player: str) -> Guesser:
    name, options = parse_player(player)
    return load_guesser(name, **options)


def own_guesser(generator: str) -> str:
    """The guesser of the same name, with those of the generator's options that it takes too."""
    name, options = _split(generator)
    if name not in guesser_names():
        raise InvalidInputError(f"The generator {quoted(name)} has no guesser. Name one for it.")
    taken = inspect.signature(type(guesser_for(name))).parameters if options else {}
    shared = ",".join(f"{option}={text}" for option, text in options.items() if option in taken)
    return f"{name}:{shared}" if shared else name


def relation(generator: str, guesser: str) -> str:
    """Whether a team's two players know the same things, which flatters them."""
    giver = _knowledge(generator, generator_for(generator).signature)
    reader = _knowledge(guesser, guesser_for(guesser).signature)
    same_name = _split(generator)[0] == _split(guesser)[0]
    if giver is None or reader is None:
        return SELF_PLAY if same_name else UNKNOWN
    if giver.isdisjoint(reader):
        return INDEPENDENT
    return SELF_PLAY if same_name else RELATED


def _knowledge(player: str, signature: str) -> set[str] | None:
    """What the player was built from, or None for a plug-in."""
    settings: Mapping[str, str] = dict(re.findall(r"\|(\w+):([^|]*)", signature))
    match _split(player)[0]:
        case "association":
            return _IN_THE_LEXICON
        case "centroid" if settings["vectors"].startswith(f"{LEXICON}-"):
            return _IN_THE_LEXICON
        case "centroid":
            # The digest alone: one set of vectors may be saved under two names.
            return {settings["vectors"].rpartition("-")[2]}
        case "hub":
            return {settings["model"].rstrip("/").rpartition("/")[2].lower()}
        case "wordnet" if LEXICON in settings:
            # The generator checks its candidates against the lexicon; the guesser does not.
            return _IN_THE_LEXICON
        case "wordnet" | "codebook" as name:
            return {name}
    return None


def _split(player: str) -> tuple[str, dict[str, str]]:
    name, _, listed = player.partition(":")
    options = {}
    # A comma starts a new option only before a name and "=", so a path may hold one.
    for part in re.split(r",(?=\s*[\w-]+\s*=)", listed) if listed.strip() else ():
        option, _, text = (piece.strip() for piece in part.partition("="))
        if not (option and text):
            raise InvalidInputError(
                f"{quoted(player)} is not a player. Write name or name:option=value,option=value."
            )
        options[option.replace("-", "_")] = text
    return name.strip().lower(), options


def _value(text: str) -> Option:
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)
