"""What a generator or a guesser says about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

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

    @property
    def signature(self) -> str:
        """The name, settings and version behind this player's moves."""
        return signature(type(self).__name__)
