"""A loopback proxy that, like nginx unless it is told otherwise, puts its own Host header."""

import re
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def proxy_to(url):
    """Yield the port of a proxy for the server at this URL."""
    target = urlsplit(url)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((target.hostname, target.port)) as app, suppress(OSError):
                while True:
                    [source, *_], _, _ = select.select([self.request, app], [], [])
                    if not (data := source.recv(1 << 16)):
                        return
                    if source is app:
                        self.request.sendall(data)
                    else:
                        app.sendall(
                            re.sub(rb"\nHost: \S+", f"\nHost: {target.netloc}".encode(), data)
                        )

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
