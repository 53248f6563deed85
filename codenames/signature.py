"""A line that says what produced a figure, so that two figures can be compared."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Self

from codenames.version import __version__


class Signature(str):
    """A name and its settings. It is also their text, so it is stored and compared as a string."""

    __slots__ = ("_name", "_settings")
    _name: str
    _settings: dict[str, str]

    def __new__(cls, name: str, settings: Mapping[str, str]) -> Self:
        parts = (f"{key}:{value}" for key, value in settings.items())
        self = super().__new__(cls, "|".join([name, *parts]))
        self._name, self._settings = name, dict(settings)
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[str, dict[str, str]]]:
        return type(self), (self._name, self._settings)

    @property
    def name(self) -> str:
        return self._name

    @property
    def settings(self) -> Mapping[str, str]:
        return MappingProxyType(self._settings)


def signature(name: str, **settings: object) -> Signature:
    """Sign a name and its settings with this release's version. Settings of None are left out.

    `signature("association", style="bold")` reads `association|style:bold|version:1.0.0`.
    """
    given = {key: str(value) for key, value in settings.items() if value is not None}
    return Signature(name, given | {"version": __version__})
