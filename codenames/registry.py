"""Generators and guessers by name. Each is imported when it is first asked for."""

import inspect
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, TypeVar

from codenames.errors import InvalidInputError, UnavailableError
from codenames.generators import Generator
from codenames.guessers import Guesser
from codenames.text import quoted

GENERATORS = {
    "association": "codenames.generators.association:AssociationGenerator",
    "centroid": "codenames.generators.centroid:CentroidGenerator",
    "wordnet": "codenames.generators.wordnet:WordNetGenerator",
    "codebook": "codenames.generators.codebook:CodebookGenerator",
}
GUESSERS = {
    "association": "codenames.guessers.association:AssociationGuesser",
    "centroid": "codenames.guessers.centroid:CentroidGuesser",
    "wordnet": "codenames.guessers.wordnet:WordNetGuesser",
    "codebook": "codenames.guessers.codebook:CodebookGuesser",
    "hub": "codenames.guessers.hub:HubGuesser",
}

_Model = TypeVar("_Model")


def load_generator(name: str = "association", **options: Any) -> Generator:
    """A clue generator. One may be shared between threads."""
    return _load(Generator, GENERATORS, name, options)  # type: ignore[type-abstract]


def load_guesser(name: str = "association", **options: Any) -> Guesser:
    """A guesser. One may be shared between threads."""
    return _load(Guesser, GUESSERS, name, options)  # type: ignore[type-abstract]


def generator_names() -> list[str]:
    return list(_with_plugins("generator", GENERATORS))


def guesser_names() -> list[str]:
    return list(_with_plugins("guesser", GUESSERS))


def _with_plugins(kind: str, built_in: Mapping[str, str]) -> dict[str, str]:
    from importlib.metadata import entry_points

    plugins = {point.name: point.value for point in entry_points(group=f"codenames.{kind}s")}
    return {**built_in, **plugins, **built_in}


def _load(
    base: type[_Model], built_in: Mapping[str, str], name: str, options: Mapping[str, Any]
) -> _Model:
    kind = base.__name__.lower()
    name = name.lower() if str(name).lower() in built_in else name
    # Looking for plug-ins reads every installed package's metadata, so built-ins skip it.
    known = built_in if name in built_in else _with_plugins(kind, built_in)
    if name not in known:
        raise InvalidInputError(f"There is no {kind} {quoted(name)}. Use {', '.join(known)}.")
    try:
        factory = resolve_name(known[name])
    except (ImportError, AttributeError) as error:
        raise UnavailableError(f"The {kind} {quoted(name)} cannot be loaded: {error}.") from error
    signature = inspect.signature(factory)
    try:
        signature.bind(**options)
    except TypeError as error:
        allowed = ", ".join(signature.parameters) or "none"
        extra = [option for option in options if option not in signature.parameters]
        cause = f"has no option {quoted(extra[0])}" if extra else f"is {error}"
        raise InvalidInputError(f"The {name} {kind} {cause}. Its options: {allowed}.") from None
    model = factory(**options)
    if not isinstance(model, base):
        raise UnavailableError(f"The {kind} {quoted(name)} is not a codenames.{base.__name__}.")
    return model
