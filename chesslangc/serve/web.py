"""HTTP: the page's own files, a view of the table, and actions on it."""

import json
import re
import socket
from collections.abc import Iterable
from importlib.resources import files
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request, Response, exceptions, serving

from chesslang import Side
from chesslangc.play.as_test import as_test
from chesslangc.play.seats import SEAT_NAMES
from chesslangc.serve.table import Table
from chesslangc.serve.view import view_of

LOOPBACK = "127.0.0.1"

_OUR_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")  # any port, as a tunnel has its own
_LARGEST_REQUEST = 4096
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    # python-chess's art has `style` attributes.
    "Content-Security-Policy": "default-src 'self'; img-src data:; style-src-attr 'unsafe-inline'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Site:
    """A WSGI application."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # A request's path is only ever a key here, so it cannot name another file.
        self._files = {
            f"/{file.name}": (file.read_bytes(), _TYPES[suffix])
            for file in (files(__package__) / "static").iterdir()
            if (suffix := file.name.rpartition(".")[2]) in _TYPES
        }
        self._files["/"] = self._files["/index.html"]

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        request.max_content_length = _LARGEST_REQUEST
        try:
            _refuse_strangers(request)
            response = self._post(request) if request.method == "POST" else self._get(request)
        except exceptions.HTTPException as refusal:
            response = Response(refusal.description, refusal.code)
        response.headers.update(_HEADERS)
        return response(environ, start)

    def _get(self, request: Request) -> Response:
        table = self._table
        if request.method not in ("GET", "HEAD"):
            raise exceptions.MethodNotAllowed()
        if request.path in self._files:
            content, mimetype = self._files[request.path]
            return Response(content, mimetype=mimetype)
        with table.lock:
            if request.path == "/api/view":
                table.reload_if_saved()
                is_known = request.args.get("since") == str(table.version)
                return Response(status=204) if is_known else _json(view_of(table))
            if request.path == "/api/test" and table.game:
                return _json({"test": as_test(table.game)})
        raise exceptions.NotFound()

    def _post(self, request: Request) -> Response:
        details, table, done = request.get_json(), self._table, True
        with table.lock:
            match request.path, details:
                case "/api/move", {"move": str(move), "position": int(position)}:
                    done = table.move(move, position)
                case "/api/seat", {"side": "White" | "Black" as side, "player": player} if (
                    player in SEAT_NAMES
                ):
                    table.seat(Side(side), player)
                case "/api/undo", _:
                    table.undo()
                case "/api/flip", _:
                    table.flip()
                case "/api/restart", _:
                    table.restart()
                case _:
                    raise exceptions.BadRequest("There is no such action.")
            return _json({"done": done, "view": view_of(table)})


def _refuse_strangers(request: Request) -> None:
    """Another site can make a browser call loopback, by its address or by a name of its own."""
    host = request.headers.get("Host", "")
    if not _OUR_HOST.fullmatch(host):
        raise exceptions.Forbidden(f"This board answers only at {LOOPBACK} or localhost.")
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise exceptions.Forbidden("This board answers only its own page.")


def _json(data: object) -> Response:
    return Response(json.dumps(data), mimetype="application/json")


class _QuietHandler(serving.WSGIRequestHandler):
    def log_request(self, *arguments: Any, **options: Any) -> None:
        """The page asks five times a second, which would bury the diagnostics."""


def make_server(table: Table, listener: socket.socket) -> serving.BaseWSGIServer:
    host, port = listener.getsockname()
    return serving.ThreadedWSGIServer(host, port, Site(table), _QuietHandler, fd=listener.fileno())
