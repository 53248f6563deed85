"""What tells one state of a plug-in from another: its version, its code and its options."""

import hashlib
import re
import secrets
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

_OUR_PACKAGES = ("codenames", "evaluation")
_SECRET_OPTION = re.compile(r"(key|token|secret|password)$", re.IGNORECASE)
# Enough hexadecimal digits that two states of one plug-in never meet by chance.
_DIGITS = 12


def is_plugin(cls: type) -> bool:
    """Say whether the class comes from outside this project."""
    return _package(cls) not in _OUR_PACKAGES


def code_digest(cls: type) -> str:
    """Hash the Python files of the class's package, or its lone module, as they are now.

    A class with no file, as in a notebook, gets a digest that no other class will have.
    """
    module = sys.modules.get(_package(cls))
    folders = getattr(module, "__path__", ())
    files = [file for folder in folders for file in sorted(Path(folder).rglob("*.py"))]
    files = files or [Path(getattr(module, "__file__", None) or "")]
    sources = [file.read_bytes() for file in files if file.is_file()]
    return text_digest(repr(sources) if sources else secrets.token_hex())


def own_version(cls: type) -> str | None:
    """The `version` of the class, or else of its package or distribution, if there is one."""
    for version in (
        getattr(cls, "version", None),
        getattr(sys.modules.get(_package(cls)), "__version__", None),
    ):
        if isinstance(version, str | int | float):
            return str(version)
    return _installed_version(_package(cls))


def is_secret(option: str) -> bool:
    """Say whether an option's name suggests a value that must not be shown."""
    return bool(_SECRET_OPTION.search(option))


def written(options: Mapping[str, object]) -> str:
    """Write options as `name=value,name=value`. A secret, or an object, is shown as a digest."""
    shown = {
        name: value
        if isinstance(value, str | int | float | Path | None) and not is_secret(name)
        else value_digest(value)
        for name, value in options.items()
    }
    return ",".join(f"{name}={value}" for name, value in shown.items())


def value_digest(value: object) -> str:
    """Hash a value's contents. One that cannot be pickled never gets the same digest twice."""
    import joblib

    try:
        return str(joblib.hash(value))[:_DIGITS]
    except Exception:  # Pickling runs the object's own code, which may raise anything.
        return text_digest(secrets.token_hex())


def text_digest(text: str) -> str:
    """A short hash of the text."""
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGITS]


def _package(cls: type) -> str:
    return cls.__module__.partition(".")[0]


@cache
def _installed_version(package: str) -> str | None:
    from importlib import metadata

    for group in ("codenames.generators", "codenames.guessers"):
        for point in metadata.entry_points(group=group):
            if point.dist and point.module.partition(".")[0] == package:
                return point.dist.version
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(package)
    return None
