"""Which guesser goes with a generator, and what the two have in common."""

from collections.abc import Iterable

from codenames.errors import InvalidInputError
from codenames.language import ENGLISH
from codenames.registry import GENERATORS, generators, guessers, written_options
from codenames.text import quoted

SELF_PLAY, RELATED, INDEPENDENT, UNKNOWN = "self-play", "not independent", "independent", "unknown"


def usual_players(languages: Iterable[str]) -> list[str]:
    """The built-in generators, each with a guesser of its name, that play these languages."""
    english = set(languages) == {ENGLISH}
    return [name for name in GENERATORS if english or name != "wordnet"]


def own_guesser(generator: str) -> str:
    """The guesser of the same name, with those of the generator's options that it takes too."""
    name = generators.find(generator)
    if name not in guessers.names():
        raise InvalidInputError(f"The generator {quoted(name)} has no guesser. Name one for it.")
    taken, options = guessers.options(name), written_options(generator)
    shared = ",".join(f"{option}={text}" for option, text in options.items() if option in taken)
    return f"{name}:{shared}" if shared else name


def relation(generator: str, guesser: str) -> str:
    """Say whether a team's two players were built from the same sources, which flatters them."""
    giver, reader = generators.shared(generator).built_from, guessers.shared(guesser).built_from
    same_name = generators.find(generator) == guessers.find(guesser)
    if giver is None or reader is None:
        return SELF_PLAY if same_name else UNKNOWN
    if giver.isdisjoint(reader):
        return INDEPENDENT
    return SELF_PLAY if same_name else RELATED
