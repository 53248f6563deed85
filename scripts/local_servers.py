"""The real servers, started on a free loopback port for tests, benchmarks and screenshots."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[1]
_START_SECONDS = 120


def running_app(
    env: Mapping[str, str] | None = None, port: int | None = None
) -> AbstractContextManager[str]:
    """Run `streamlit run app.py` with these extra environment variables, and yield its URL."""
    command = ["streamlit", "run", ROOT / "app.py", "--server.headless=true", "--server.port"]
    return running(command, "/_stcore/health", env, port)


def running_service(
    env: Mapping[str, str] | None = None, port: int | None = None, flags: Sequence[object] = ()
) -> AbstractContextManager[str]:
    """Run `codenames serve` in the same way."""
    return running(["codenames_app.cli", "serve", *flags, "--port"], "/v1/health", env, port)


def free_port() -> int:
    """A port that a server can be started on, and started on again."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def new_postgres(server: str) -> Iterator[str]:
    """Yield the URL of an empty database on this PostgreSQL server, and then drop it."""
    import sqlalchemy as sa

    url, name = sa.make_url(server), f"codenames_{secrets.token_hex(4)}"
    admin = sa.create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with admin.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@contextmanager
def running(
    command: Sequence[object],
    health: str,
    env: Mapping[str, str] | None = None,
    port: int | None = None,
) -> Iterator[str]:
    """Run a module whose last argument is a port, and yield its URL once `health` answers.

    Afterwards it is killed without warning, along with any worker processes.
    """
    port = port or free_port()
    # Workers outlive a killed parent, so they get a process group. Others should end with ours.
    has_workers = "--workers" in command
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", *map(str, command), str(port)],
            cwd=folder,
            env={"CODENAMES_HOME": folder, **os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
            stdout=log,
            stderr=log,
            start_new_session=has_workers,
        )
        try:
            _wait_for(url + health, server)
            yield url
        finally:
            if has_workers and sys.platform != "win32" and server.poll() is None:
                os.killpg(server.pid, signal.SIGKILL)
            server.kill()
            server.wait()
            # pytest shows this beside a failure.
            log.seek(0)
            print(log.read(), file=sys.stderr)


def _wait_for(url: str, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + _START_SECONDS
    with httpx.Client(trust_env=False, timeout=_START_SECONDS) as client:
        while server.poll() is None and time.monotonic() < deadline:
            try:
                client.get(url).raise_for_status()
                return
            except httpx.HTTPError:
                time.sleep(0.2)
    raise RuntimeError(f"The server did not answer at {url}.")
