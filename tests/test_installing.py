"""What a user is told to install, and what the wheel says of itself."""

import os
import re
import shlex
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
from packaging.licenses import canonicalize_license_expression

from codenames import extras
from codenames.errors import UnavailableError
from codenames.extras import extra_command, install_command, require

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SOURCES = [
    p for top in ("codenames", "codenames_app", "evaluation") for p in (ROOT / top).rglob("*.py")
]


def run_python(code, **env):
    return subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=os.environ | env, capture_output=True, text=True
    )


def test_the_command_names_this_python_and_the_extras_own_packages(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: name == "pip")
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys, "executable", "/my games/bin/python")
    words = ["/my games/bin/python", "-m", "pip", "install", "psycopg[binary]>=3.2"]
    assert shlex.split(extra_command("postgres")) == words


def test_an_installed_wheel_reads_its_extras_from_its_metadata(monkeypatch, tmp_path):
    declared = [
        "numpy>=2",
        "a>=1; extra == 'x'",
        "b; os_name == 'none' and extra == 'x'",
        "c; extra == 'y'",
    ]
    monkeypatch.setattr("importlib.metadata.requires", lambda name: declared)
    monkeypatch.setattr(extras, "_PYPROJECT", tmp_path / "pyproject.toml")
    assert extra_command("x") == install_command("a>=1")
    with pytest.raises(UnavailableError, match=r"It needs b, which has no build.*Python 3\.13"):
        require("b", "It", extra="x")


def test_an_environment_without_pip_gets_a_command_for_uv(monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    assert install_command("a").startswith("uv pip install --python ")


@pytest.mark.parametrize(
    ("python", "in_cmd", "start"),
    [
        (r"C:\env\python.exe", False, r"C:\env\python.exe"),
        (r"C:\Ann Lee\python.exe", True, r'"C:\Ann Lee\python.exe"'),
        (r"C:\Ann Lee\python.exe", False, r'& "C:\Ann Lee\python.exe"'),
    ],
)
def test_the_command_is_quoted_for_the_shells_of_windows(monkeypatch, python, in_cmd, start):
    with monkeypatch.context() as patch:
        patch.setattr(extras, "find_spec", lambda name: True)
        patch.setattr(os, "environ", {"PROMPT": "$P$G"} if in_cmd else {})
        patch.setattr(sys, "executable", python)
        patch.setattr(sys, "platform", "win32")
        command = install_command("a[b]>=1")
    assert command == f'{start} -m pip install "a[b]>=1"'


def test_a_missing_extra_is_named_with_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UnavailableError) as refusal:
        require("distributed", "It", extra="dask")
    assert str(refusal.value) == f"It needs distributed. Install it with: {extra_command('dask')}"


def test_one_module_words_the_commands_and_imports_onnxruntime():
    pattern = re.compile(r"pip install|(import|from) onnxruntime")
    assert [p.name for p in SOURCES if pattern.search(p.read_text("utf-8"))] == ["extras.py"]


@pytest.mark.skipif(not find_spec("onnxruntime"), reason="onnxruntime is not installed")
def test_telemetry_is_off_before_onnxruntime_loads():
    done = run_python(
        "import os, sys\n"
        "def watch(event, details):\n"
        "    if event == 'import' and details[0] == 'onnxruntime':\n"
        "        print(os.environ['ORT_DISABLE_TELEMETRY'])\n"
        "sys.addaudithook(watch)\n"
        "from codenames.extras import import_onnxruntime\n"
        "import_onnxruntime()",
        ORT_DISABLE_TELEMETRY="0",
    )
    assert done.stdout == "1\n", done.stderr


def test_without_gensim_and_numba_only_what_needs_them_refuses():
    done = run_python(
        "import sys\n"
        "sys.modules.update(gensim=None, numba=None)\n"
        "from codenames_app.cli import main\n"
        "for command in ('--help', 'clue --example --generator centroid', 'wordle suggest'):\n"
        "    try: main(command.split())\n"
        "    except SystemExit as stop: print('ended', stop.code)"
    )
    assert re.findall(r"ended (\w+)", done.stdout) == ["0", "0", "2"], done.stderr
    assert "This solver needs numba" in done.stderr


def test_every_licence_in_the_data_is_declared_and_explained():
    declared = {path for pattern in PROJECT["license-files"] for path in ROOT.glob(pattern)}
    shipped = set((ROOT / "data").rglob("*LICENSE*"))
    assert declared == shipped | {ROOT / "LICENSE", ROOT / "NOTICE"}
    notice = (ROOT / "NOTICE").read_text("utf-8")
    assert [p for p in shipped if p.relative_to(ROOT / "data").as_posix() not in notice] == []


def test_the_licences_are_an_expression_that_a_build_accepts():
    assert "CC-BY-SA-4.0" in canonicalize_license_expression(PROJECT["license"])
