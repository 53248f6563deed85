"""`codenames app` and `codenames serve`."""

import ipaddress
import os
import re
import socket
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from codenames.errors import InvalidInputError, UnavailableError
from codenames.text import quoted
from codenames_app.cli.output import Json, print_json, say, warn

app = typer.Typer()

_LOOPBACK = "127.0.0.1"
_APP_PORT, _PORTS_TRIED = 8501, 20
# Each worker loads its own models, so a mistyped number could fill the memory.
_MOST_WORKERS = 64
_ORIGIN = re.compile(r"\*|[a-z][a-z+.-]*://[^/\s*?#]+")
# The ranges that routers hand out, the commonest first. 172.16/12 is more often a container's.
_HOME_NETWORKS = [
    ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]

Host = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", help="The address to listen on. By default, only this computer."
    ),
]


@app.command("app")
def pages(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help=f"By default, the first free from {_APP_PORT}."),
    ] = None,
    host: Host = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network in, and show a QR code.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Open a browser, if there is a desktop.")] = True,
    as_json: Json = False,
) -> None:
    """Start the assistant and the other pages."""
    from streamlit.web.cli import main as streamlit

    address = host or (_own_lan_address() if lan else _LOOPBACK)
    port = _free_port(address, [port] if port else range(_APP_PORT, _APP_PORT + _PORTS_TRIED))
    url = _announce("The app", address, port, as_json)
    if lan:
        import segno

        segno.make(url).terminal(sys.stderr if as_json else sys.stdout, compact=True)
    sys.stdout.flush()
    settings = [
        f"--server.address={address}",
        f"--server.port={port}",
        # Streamlit's own greeting would ask the internet for this computer's address.
        "--logger.hideWelcomeMessage=true",
        *["--server.headless=true"] * (not browser),
    ]
    with redirect_stdout(sys.stderr):
        streamlit(["run", str(_script()), *settings], prog_name="streamlit")


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    host: Host = None,
    cors: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let this site's pages call it. May be repeated."),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=_MOST_WORKERS, help="Processes to run. Each uses one core.")
    ] = 1,
    as_json: Json = False,
) -> None:
    """Serve clues, guesses, checks and games over HTTP. Its documentation is at /docs."""
    import uvicorn

    from codenames_app.api import CORS_VARIABLE

    if cors:
        os.environ[CORS_VARIABLE] = " ".join(map(_origin, cors))
    address = host or _LOOPBACK
    _announce("The service", address, _free_port(address, [port]), as_json)
    sys.stdout.flush()
    uvicorn.run(
        "codenames_app.api:create_app",
        factory=True,
        host=address,
        port=port,
        workers=workers,
        access_log=False,
    )


def _origin(typed: str) -> str:
    """The origin as a browser sends it, since any other spelling would silently match nothing."""
    origin = typed.strip().lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise InvalidInputError(
            f"{quoted(typed)} is not an origin. Write it as https://example.com or "
            "http://localhost:5173, with no path."
        )
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def lan_address(addresses: Iterable[str]) -> str:
    """Of this computer's addresses, the one that a phone nearby is likeliest to reach."""
    own = [ipaddress.ip_address(address) for address in addresses]
    for network in _HOME_NETWORKS:
        for address in own:
            if address in network:
                return str(address)
    raise UnavailableError(
        "This computer is on no private network. Join one, or name an address with --host."
    )


def _own_lan_address() -> str:
    """The interfaces are listed by the system, so no packet is sent."""
    import ifaddr

    listed = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return lan_address(ip for ip in listed if isinstance(ip, str))


def _script() -> Path:
    """app.py, with its settings beside it: inside the package in a wheel, or else in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "_launch" / "app.py"
    return packaged if packaged.is_file() else package.parent / "app.py"


def _free_port(address: str, ports: Iterable[int]) -> int:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((address, port), family=family).close()
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
        else:
            return port
    raise InvalidInputError(
        f"Cannot listen on {quoted(address)}, port {port}: {cause}. Change --port or --host."
    )


def _announce(what: str, address: str, port: int, as_json: bool) -> str:
    url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
    if as_json:
        print_json({"url": url})
    else:
        say(f"{what} is starting at {url} (Ctrl+C stops it)")
    if address not in (_LOOPBACK, "localhost", "::1"):
        warn("Anyone who can reach this address can use it: there is no password.")
    return url
