"""The ways in that a release gives its users: the command, the servers and the pages."""

import io
import json
import os
import shlex
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from codenames_app.cli import main

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SAMPLES = HERE / "8176305"


def frozen(name):
    return json.loads((SAMPLES / name).read_text("utf-8"))


@contextmanager
def users_folder():
    """Work in a copy of the samples, which is the data folder too."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
        with closing(sqlite3.connect(Path(folder, "studies.sqlite"))) as db:
            db.executescript((SAMPLES / "studies.sql").read_text("utf-8"))
        settings = {"CODENAMES_HOME": folder, "CODENAMES_STUDY_DATABASE": ""}
        with chdir(folder), patch.dict(os.environ, settings):
            yield


def run(command):
    """What `codenames COMMAND --json` prints. Any text after " <<< " is typed in."""
    command, _, typed = command.partition(" <<< ")
    out, err = io.StringIO(), io.StringIO()
    stdin = io.TextIOWrapper(io.BytesIO(f"{typed}\n".encode()), encoding="utf-8")
    with patch("sys.stdin", stdin), redirect_stdout(out), redirect_stderr(err):
        try:
            main([*shlex.split(command), "--json"])
        except SystemExit as stop:
            assert not stop.code, f"codenames {command}: {err.getvalue()}"
    return json.loads(out.getvalue())


@contextmanager
def serving(*command):
    """Start a server on a free loopback port, and yield what its `--json` announces."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    line = [sys.executable, "-m", "codenames_app.cli", *command, f"--port={port}", "--json"]
    env = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(line, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = ""
            while not printed.rstrip().endswith("}") and (more := server.stdout.readline()):
                printed += more
            yield json.loads(printed)
        finally:
            server.kill()
