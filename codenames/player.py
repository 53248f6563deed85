"""What a generator or a guesser says about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self
from weakref import WeakKeyDictionary

from codenames import provenance
from codenames.signature import signature

#: The values that an option may take: some names, or any whole number.
Choices = tuple[str, ...] | type[int]


@dataclass(frozen=True)
class About:
    """What can be known of a player without loading it. Its constructor lists all its options."""

    summary: str
    #: The options that a stranger may set, on a page or over HTTP. None may name a file or a host.
    public_options: Mapping[str, Choices] = field(default_factory=dict)
    #: Whether a stranger may ask for this player at all.
    public: bool = True


class Player:
    """The base of `Generator` and `Guesser`."""

    about: ClassVar[About] = About("A plug-in.")
    #: The data and models that its knowledge comes from, or None if it does not say. Partners
    #: that share one also share mistakes.
    built_from: frozenset[str] | None = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # Read at import, since a file that is edited later is not the code that runs.
        if provenance.is_plugin(cls):
            _CODE[cls] = provenance.code_digest(cls)

    @property
    def signature(self) -> str:
        """The name, settings and version behind this player's moves."""
        return _plugin_signature(self)

    def in_language(self, language: str) -> Self:
        """Return the player as it plays a board of this language, or refuse the language.

        By default it is the player itself, which finds the language on each request's board.
        """
        return self


_CODE: WeakKeyDictionary[type, str] = WeakKeyDictionary()
_OPTIONS = "_codenames_options"


def record_options(player: Player, options: Mapping[str, object]) -> None:
    """Note the options that a plug-in was made with, for its signature."""
    if provenance.is_plugin(type(player)):
        vars(player)[_OPTIONS] = provenance.written(options)


def full_signature(player: Player) -> str:
    """The player's signature, with its version, code and options if a plug-in left them out."""
    cls = type(player)
    if provenance.is_plugin(cls) and cls.signature is not Player.signature:
        return f"{player.signature}|{_plugin_signature(player)}"
    return player.signature


def _plugin_signature(player: Player) -> str:
    cls, state = type(player), vars(player)
    code = dict.fromkeys(_CODE[base] for base in cls.__mro__ if base in _CODE)
    return signature(
        cls.__name__,
        plugin=provenance.own_version(cls),
        code="+".join(code) or None,
        options=state.get(_OPTIONS) or None,
        # Nobody saw the options of an object that its user made, so its attributes stand for them.
        state=provenance.value_digest(state) if state and _OPTIONS not in state else None,
    )
