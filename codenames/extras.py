"""Packages that an installation may lack, and how its user can get them."""

import os
import re
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from codenames.errors import UnavailableError

_DISTRIBUTION = "codenames-clues"
# It exists only in a checkout, which may be run without being installed.
_PYPROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
# What neither cmd nor PowerShell gives a meaning of its own.
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/-]+")
# The newest Python for which every package has a wheel on every supported system.
_COMPLETE_PYTHON = "3.13"


def require(package: str, purpose: str, extra: str | None = None) -> None:
    """Raise `UnavailableError`, saying what to do, unless a package can be imported.

    `purpose` starts the message, and `extra` is the extra that brings the package.
    """
    if find_spec(package.replace("-", "_")):
        return
    applies = [here for name, _, here in _requirements(extra) if name == package]
    if applies and not any(applies):
        raise UnavailableError(
            f"{purpose} needs {package}, which has no build for this version of Python on this "
            f"system. Install Codenames Clues with Python {_COMPLETE_PYTHON} to use it."
        )
    command = extra_command(extra) if extra else install_command(package)
    raise UnavailableError(f"{purpose} needs {package}. Install it with: {command}")


def extra_command(extra: str) -> str:
    """Return the command that adds an extra to this environment.

    It names the extra's own packages, because this project is not on PyPI.
    """
    return install_command(*(wanted for _, wanted, here in _requirements(extra) if here))


def install_command(*packages: str) -> str:
    """Return a command, quoted for the user's shell, that installs packages for this Python."""
    if find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install", *packages]
    else:
        # uv makes environments without pip.
        words = ["uv", "pip", "install", "--python", sys.executable, *packages]
    return _for_windows(words) if sys.platform == "win32" else shlex.join(words)


def import_onnxruntime() -> ModuleType:
    """Import onnxruntime with its telemetry off. Call this before anything that may import it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    # Some builds heed only the variable, and others only the call.
    onnxruntime.disable_telemetry_events()
    module: ModuleType = onnxruntime
    return module


def _for_windows(words: list[str]) -> str:
    line = " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)
    # PowerShell runs a quoted path only after `&`, which cmd refuses. Only cmd sets PROMPT.
    return f"& {line}" if line.startswith('"') and "PROMPT" not in os.environ else line


def _requirements(extra: str | None) -> list[tuple[str, str, bool]]:
    """The name and text of each requirement of an extra or the project, and if it applies here."""
    import tomllib
    from importlib import metadata

    from packaging.requirements import Requirement

    if _PYPROJECT.is_file():
        project = tomllib.loads(_PYPROJECT.read_text("utf-8"))["project"]
        lines = project["optional-dependencies"][extra] if extra else project["dependencies"]
    else:
        declared = metadata.requires(_DISTRIBUTION) or []
        lines = [line for line in declared if _extra_of(line) == extra]
    found = []
    for line in lines:
        requirement = Requirement(line)
        here = not requirement.marker or requirement.marker.evaluate({"extra": extra or ""})
        found.append((requirement.name, line.partition(";")[0].strip(), here))
    return found


def _extra_of(line: str) -> str | None:
    named = re.search(r"""extra == ['"]([\w-]+)""", line)
    return named[1] if named else None
