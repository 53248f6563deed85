"""Check that every way to install gets wheels, on every supported system and Python.

It asks the package index what would be installed, and installs nothing. It needs uv.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
APPLE_SILICON = "aarch64-apple-darwin"
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    APPLE_SILICON,
)
PLAIN = "pip install ."
INSTALLS = {
    PLAIN: ["pyproject.toml"],
    "pip install . with every extra": ["pyproject.toml", "--all-extras"],
    # These pins are complete, and include those of requirements.txt.
    "scripts/run and scripts/test": ["requirements-dev.txt", "--no-deps"],
}


def oldest_macos(install: str, system: str, python: str) -> str:
    """The release of macOS to check. For Python 3.14, onnxruntime has wheels from 14 on."""
    needs_14 = install != PLAIN and (system, python) == (APPLE_SILICON, "3.14")
    return "14.0" if needs_14 else "13.0"


def fault(install: str, system: str, python: str) -> str | None:
    """Why this install does not come to wheels alone, or None if it does."""
    # pip takes the newest release even if it must compile it, so uv is not told to prefer wheels.
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-config", *INSTALLS[install]]
    command += ["--python-platform", system, "--python-version", python, "--format", "pylock.toml"]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": oldest_macos(install, system, python)}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    case = f"{install}, on {system} with Python {python}"
    if done.returncode:
        return f"{case}:\n{done.stderr}"
    # The lock lists only the wheels that fit the system and the Python.
    packages = tomllib.loads(done.stdout)["packages"]
    lacking = [f"{each['name']} {each['version']}" for each in packages if not each.get("wheels")]
    return f"{case}: no wheel for {', '.join(lacking)}" if lacking else None


def main() -> None:
    cases = list(product(INSTALLS, SYSTEMS, PYTHONS))
    with ThreadPoolExecutor() as pool:
        faults = [found for found in pool.map(lambda case: fault(*case), cases) if found]
    print(*faults, f"{len(cases) - len(faults)} of {len(cases)} installs get wheels.", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
