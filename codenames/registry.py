"""The one loader of generators and guessers. Each is imported when it is first asked for.

A player is written `name` or `module:Class`, and then any `:option=value,option=value`. In Python
it may also be an object.
"""

import inspect
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache
from pathlib import Path
from pkgutil import resolve_name
from threading import RLock
from typing import Any, Generic, TypeVar

from codenames.errors import InvalidInputError, UnavailableError
from codenames.generators import Generator
from codenames.guessers import Guesser
from codenames.language import load_language
from codenames.player import About, Choices, Player, full_signature, record_options
from codenames.provenance import text_digest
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
DEFAULT_PLAYER = "association"
#: It needs an endpoint, so it is in no default list. A plug-in that had the name keeps it.
LLM = "llm"

# Room for every player of a large tournament. A stranger who varies a seed cannot fill the memory.
_SHARED_PLAYERS = 64
# A comma starts a new option only before a name and "=", so a path may hold one.
_BETWEEN_OPTIONS = r",(?=\s*[\w-]+\s*=)"
_CLASS_PATH = re.compile(r"\s*(?P<path>(?P<module>\w[\w.]*):\w[\w.]*)\s*(?:[:,]|$)")
_PRIVATE = About("A player from the user's own code.", public=False)

Option = str | int | float | bool
_Kind = TypeVar("_Kind", bound=Player)


def load_generator(name: str | Generator = DEFAULT_PLAYER, **options: Any) -> Generator:
    """Make a clue generator. It may be shared between threads.

    >>> bold = load_generator("association", style="bold")
    >>> load_generator("association:style=bold").signature == bold.signature
    True
    """
    return generators.load(name, **options)


def load_guesser(name: str | Guesser = DEFAULT_PLAYER, **options: Any) -> Guesser:
    """Make a guesser. It may be shared between threads.

    The option `language` is that of a plain list of words. A view carries its own.

    >>> load_guesser().guess(["shark", "piano", "ham"], "ocean", 1)
    ['shark']
    """
    if "language" not in options or (isinstance(name, str) and guessers.takes(name, "language")):
        return guessers.load(name, **options)
    language = load_language(options.pop("language")).code
    guesser = copy(guessers.load(name, **options))
    guesser.in_language(language)
    guesser._lists_language = language
    return guesser


def player_name(player: str) -> str:
    """The name or the `module:Class` that comes before any options, as it was typed."""
    found = _CLASS_PATH.match(str(player))
    # `association:bold` is an option that lacks its name.
    if found and found["module"].lower() not in (*GENERATORS, *GUESSERS, LLM):
        return found["path"]
    return str(player).partition(":")[0].strip()


def needs_trust(player: str) -> bool:
    """Say whether the player names code or an endpoint, which someone else's file may not."""
    return ":" in player_name(player) or player_name(player).lower() == LLM


def written_options(player: str) -> dict[str, str]:
    """The options in `name:option=value,option=value`, with their values as they were typed."""
    listed = str(player).strip().removeprefix(player_name(player)).lstrip()[1:]
    options = {}
    for part in re.split(_BETWEEN_OPTIONS, listed) if listed.strip() else ():
        option, _, text = (piece.strip() for piece in part.partition("="))
        if not (option and text):
            raise InvalidInputError(
                f"{quoted(player)} is not a player. Write name or name:option=value,option=value."
            )
        options[option.replace("-", "_")] = text
    return options


class Registry(Generic[_Kind]):
    """The built-in players of one kind, and the plug-ins that are installed beside them."""

    def __init__(self, base: type[_Kind], built_in: Mapping[str, str]) -> None:
        self._base, self._built_in, self._kind = base, built_in, base.__name__.lower()
        self._objects: dict[str, _Kind] = {}

    def names(self) -> list[str]:
        """Every player's name, the built-in ones first."""
        return list(self._paths())

    def find(self, player: str) -> str:
        """The name under which this player is registered. An unknown one is refused."""
        name = player_name(player)
        if ":" in name or name in self._objects:
            return name
        # Looking for plug-ins reads every installed package's metadata, so built-ins skip it.
        if name.lower() in self._built_in:
            return name.lower()
        if name not in self._paths():
            # It may have been installed since the last look.
            _plugins.cache_clear()
        return self._among(self.names(), name)

    def name_of(self, player: str | _Kind) -> str:
        """Return a name as it is. An object is given one, which finds it in this process alone."""
        if isinstance(player, str):
            return player
        checked = self._checked(player, type(player).__name__)
        name = f"{type(player).__name__}@{text_digest(full_signature(checked))}"
        self._objects[name] = checked
        return name

    def is_object(self, player: str) -> bool:
        """Say whether this is a name that `name_of` gave to an object."""
        return player in self._objects

    def about(self, player: str) -> About:
        """What the player says of itself. A broken plug-in says nothing until it is loaded."""
        # Pages ask this of names that strangers send, so it must import nothing for them.
        if ":" in player_name(player) or self.is_object(player):
            return _PRIVATE
        with suppress(UnavailableError):
            if isinstance(about := getattr(self._factory(self.find(player)), "about", None), About):
                return about
        return Player.about

    def options(self, player: str) -> list[str]:
        """The names of all the options that the player takes."""
        return list(inspect.signature(self._factory(self.find(player))).parameters)

    def takes(self, player: str, option: str) -> bool:
        """Say whether the player's own constructor would accept this option."""
        with suppress(TypeError):
            inspect.signature(self._factory(self.find(player))).bind_partial(**{option: None})
            return True
        return False

    def load(self, player: str | _Kind, /, **options: Any) -> _Kind:
        """Make a new player, which reads its files as they are now. An object is returned."""
        if not isinstance(player, str) or self.is_object(player):
            return self._object(player, options)
        return self._make(_new, self.find(player), _all_options(player, options))

    def shared(self, player: str | _Kind, /, **options: Option) -> _Kind:
        """Return this process's one player with these options, making it on first use."""
        if not isinstance(player, str) or self.is_object(player):
            return self._object(player, options)
        with _loading:
            return self._make(_cached, self.find(player), _all_options(player, options))

    def public_names(self) -> list[str]:
        """The players that a stranger may ask for."""
        return [name for name in self.names() if self.about(name).public]

    def public(self, player: str, /, **options: Option) -> _Kind:
        """Like `shared`, for a stranger: any player or option that is not public is refused."""
        name = self._among(self.public_names(), player_name(player))
        about = self.about(name)
        # A plug-in that says nothing is handed the built-in players' options, as it always was.
        offered = self.public_options() if about is Player.about else about.public_options
        for option, value in _all_options(player, options).items():
            if option not in offered:
                raise self._refusal(name, f"has no option {quoted(option)} here", offered)
            _check_choice(option, value, offered[option])
        return self.shared(player, **options)

    def public_options(self) -> dict[str, Choices]:
        """The options that a stranger may set on any of the built-in players."""
        abouts = map(self.about, self._built_in)
        return {option: kind for each in abouts for option, kind in each.public_options.items()}

    def _paths(self) -> dict[str, str]:
        llm = {LLM: f"codenames.{self._kind}s.llm:Llm{self._base.__name__}"}
        return {**self._built_in, **llm, **_plugins(f"codenames.{self._kind}s"), **self._built_in}

    def _among(self, names: list[str], name: str) -> str:
        for spelling in (name, name.lower()):
            if spelling in names:
                return spelling
        raise InvalidInputError(f"There is no {self._kind} {quoted(name)}. Use {', '.join(names)}.")

    def _object(self, player: str | _Kind, options: Mapping[str, object]) -> _Kind:
        if options:
            raise InvalidInputError(f"A {self._kind} that is already made takes no options.")
        found = self._objects[player] if isinstance(player, str) else player
        return self._checked(found, type(found).__name__)

    def _factory(self, name: str) -> Callable[..., object]:
        is_path = ":" in name
        # An installed command does not look in the working folder, where a user's bot is.
        if is_path and str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            factory: Callable[..., object] = resolve_name(
                name if is_path else self._built_in.get(name) or self._paths()[name]
            )
        except Exception as error:  # Importing a plug-in runs its code, which may raise anything.
            raise UnavailableError(
                f"The {self._kind} {quoted(name)} cannot be loaded: {error}."
            ) from error
        # A path may name any function at all, and it is never called to see what it gives.
        if is_path and not (isinstance(factory, type) and issubclass(factory, self._base)):
            raise self._wrong_kind(name)
        if inspect.isabstract(factory):
            missing = ", ".join(sorted(vars(factory)["__abstractmethods__"]))
            raise UnavailableError(f"The {self._kind} {quoted(name)} does not define {missing}.")
        return factory

    def _make(self, call: Callable[..., object], name: str, options: Mapping[str, Any]) -> _Kind:
        factory = self._factory(name)
        takes = inspect.signature(factory)
        try:
            takes.bind(**options)
        except TypeError as error:
            extra = [option for option in options if option not in takes.parameters]
            cause = f"has no option {quoted(extra[0])}" if extra else f"is {error}"
            raise self._refusal(name, cause, takes.parameters) from None
        return self._checked(call(factory, **options), name)

    def _checked(self, player: object, name: str) -> _Kind:
        if not isinstance(player, self._base):
            raise self._wrong_kind(name)
        return player

    def _wrong_kind(self, name: str) -> UnavailableError:
        return UnavailableError(
            f"The {self._kind} {quoted(name)} is not a codenames.{self._base.__name__}."
        )

    def _refusal(self, name: str, cause: str, options: Mapping[str, object]) -> InvalidInputError:
        listed = ", ".join(options) or "none"
        return InvalidInputError(f"The {name} {self._kind} {cause}. Its options: {listed}.")


generators = Registry(Generator, GENERATORS)  # type: ignore[type-abstract]
guessers = Registry(Guesser, GUESSERS)  # type: ignore[type-abstract]


@cache
def _plugins(group: str) -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=group)}


def _new(factory: Callable[..., object], /, **options: Any) -> object:
    player = factory(**options)
    if isinstance(player, Player):
        record_options(player, options)
    return player


_cached = lru_cache(_SHARED_PLAYERS, typed=True)(_new)
# Held while a player is made, so that threads which ask at once do not each load their own.
_loading = RLock()


def _all_options(player: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options written after the name and those given beside it, in one order."""
    written = {option: _value(text) for option, text in written_options(player).items()}
    for option in written.keys() & given.keys():
        if written[option] != given[option]:
            raise InvalidInputError(
                f"The option {quoted(option)} is given twice, as {quoted(written[option])} and as "
                f"{quoted(given[option])}. Keep one."
            )
    return dict(sorted({**written, **given}.items()))


def _value(text: str) -> Option:
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _check_choice(option: str, value: object, choices: Choices) -> None:
    if isinstance(choices, tuple):
        if value not in choices:
            raise InvalidInputError(f"{quoted(value)} is not a {option}. Use {', '.join(choices)}.")
    elif type(value) is not int:
        raise InvalidInputError(f"The {option} must be a whole number, not {quoted(value)}.")
