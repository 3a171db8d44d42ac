"""HTTP: the page's own files, a view of the table, and actions on it."""

import json
import re
import socket
from collections.abc import Callable, Iterable
from functools import partial
from importlib.resources import files
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request, Response, exceptions, serving

from chesslang import ChessLangError, Game, Side
from chesslang.sides import SIDES
from chesslangc.play.seats import SEAT_NAMES
from chesslangc.serve.page import Page
from chesslangc.serve.table import Table
from chesslangc.serve.view import Json, chances_view, copied_view, counters, saved_view, view_of

LOOPBACK = "127.0.0.1"

_OUR_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")  # any port, as a tunnel has its own
_LARGEST_REQUEST = 4096
_LARGEST_GAME = 4 * 2**20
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
        self._pages = {"": Page(table)} | {str(side): Page(table, side) for side in SIDES}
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
        except ChessLangError as error:
            response = Response(str(error), exceptions.Conflict.code)
        response.headers.update(_HEADERS)
        return response(environ, start)

    def _get(self, request: Request) -> Response:
        table, page = self._table, self._page(request)
        if request.method not in ("GET", "HEAD"):
            raise exceptions.MethodNotAllowed()
        if request.path in self._files:
            content, mimetype = self._files[request.path]
            return Response(content, mimetype=mimetype)
        with table.lock:
            match request.path, table.record and table.record.game:
                case "/api/view", _:
                    table.reload_if_saved()
                    is_known = request.args.get("since") == str(counters(page)[0])
                    return Response(status=204) if is_known else _json(self._view(request))
                case "/api/test", Game() as game:
                    return _json(copied_view(table, page.whole_game(game)))
                case "/api/saved", Game() as game:
                    return _json(saved_view(table, page.whole_game(game)))
                case "/api/chances", Game() as game:
                    # Exact odds would tell of whatever hidden things they depend on.
                    if table.is_fogged or request.args.get("position") != str(counters(page)[1]):
                        return _json({"results": []})
                    return _json(chances_view(game, request.args.get("move", "")))
        raise exceptions.NotFound()

    def _post(self, request: Request) -> Response:
        table, page = self._table, self._page(request)
        action = _action(page, request)
        with table.lock:
            counters(page)
            before = table.position
            page.act(action)
            return _json({"done": table.position != before, "view": self._view(request)})

    def _view(self, request: Request) -> Json:
        page = self._page(request)
        return view_of(self._table, request.args.get("logged", 0, type=int), page)

    def _page(self, request: Request) -> Page:
        if (side := request.args.get("side", "").capitalize()) not in self._pages:
            raise exceptions.BadRequest("The side is White or Black.")
        return self._pages[side]


def _action(page: Page, request: Request) -> Callable[[], None]:
    table = page.table
    if request.path == "/api/load":
        return partial(table.load, request.args.get("name", ""), _uploaded(request))
    plain = {
        "/api/undo": page.undo,
        "/api/flip": page.flip,
        "/api/restart": table.restart,
        "/api/earlier": table.go_to_earlier_game,
        "/api/pause": table.pause,
        "/api/resume": table.resume,
    }
    match request.path, _details(request):
        case "/api/move", {"move": str(move), "position": int(position)}:
            return partial(page.move, move, position)
        case "/api/seat", {"side": "White" | "Black" as side, "player": player} if (
            player in SEAT_NAMES
        ):
            return partial(page.seat, Side(side), player)
        case path, _ if path in plain:
            return plain[path]
    raise exceptions.BadRequest("There is no such action.")


def _details(request: Request) -> Any:
    try:
        return request.get_json()
    except RecursionError:
        raise exceptions.BadRequest("The request is nested too deeply.") from None


def _uploaded(request: Request) -> bytes:
    # As with JSON, a form on another site cannot send this type.
    if request.mimetype != "application/octet-stream":
        raise exceptions.UnsupportedMediaType("Send the file as application/octet-stream.")
    request.max_content_length = _LARGEST_GAME
    try:
        return request.get_data()
    except exceptions.RequestEntityTooLarge:
        message = f"That file is over {_LARGEST_GAME // 2**20} MB, too large for a saved game."
        raise exceptions.RequestEntityTooLarge(message) from None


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
