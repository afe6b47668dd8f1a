"""Serving a site from memory. No request reaches the file system by its own path."""

import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import PurePosixPath
from typing import Any

from yahtzee_solver.errors import Field, YahtzeeError, quote
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.web.files import Files

_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
"""Some systems' own tables give modules a type that browsers refuse."""
_PIECE = 1 << 14
"""So many bytes are sent at a time, so that the time limit spares a slow download."""


class SiteServer(ThreadingHTTPServer):
    """Serves some files, each of which is made when it is first asked for."""

    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"
    """Elsewhere this allows a quick restart. On Windows it would take a port that is in use."""

    def __init__(self, files: Files, host: str, port: int, reporter: Reporter = SILENT) -> None:
        self.files: Files = {f"/{name}": _once(make) for name, make in files.items()}
        self.reporter = reporter
        try:
            super().__init__((host, port), _Handler)
        except (OSError, TypeError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            remedy = "Choose another ", Field("port"), " or ", Field("host"), "."
            problem = f"Cannot serve on port {port} of {quote(host)}: {reason}. "
            raise YahtzeeError(problem, *remedy) from None
        self.url = f"http://{'127.0.0.1' if host in ('', '0.0.0.0') else host}:{self.server_port}/"

    @property
    def urls_for_others(self) -> list[str]:
        """Where a phone on the same network finds the site."""
        bound = str(self.server_address[0])
        return [f"http://{each}:{self.server_port}/" for each in outside_addresses(bound)]


def outside_addresses(bound: str) -> list[str]:
    """Those at which other devices reach a server that is bound to an address, likeliest first."""
    found = _own_addresses() if ip_address(bound).is_unspecified else [bound]
    addresses = [each for each in map(ip_address, found) if not each.is_loopback]
    addresses.sort(key=lambda each: (each.is_link_local, not str(each).startswith("192.168.")))
    return list(map(str, addresses))


def _own_addresses() -> list[str]:
    """Those of this machine's interfaces that are up."""
    import psutil

    states = psutil.net_if_stats()
    return [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for each in addresses
        if each.family == socket.AF_INET
    ]


def _once(make: Callable[[], bytes]) -> Callable[[], bytes]:
    """Requests that come while a file is being made wait for it, and do not make it again."""
    lock = threading.Lock()
    cached = cache(make)

    def made() -> bytes:
        with lock:
            return cached()

    return made


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 10
    """Seconds after which a client that neither sends nor receives is dropped, with its thread."""

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if path.endswith("/"):
            path += "index.html"
        if path not in self.server.files:
            return self.send_error(HTTPStatus.NOT_FOUND)
        try:
            content = self.server.files[path]()
        except YahtzeeError as error:
            self.server.reporter.note(error.args[0])
            return self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES[PurePosixPath(path).suffix])
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        if self.command == "GET":
            for start in range(0, len(content), _PIECE):
                self.wfile.write(content[start : start + _PIECE])
        return None

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged."""
