"""`chesslangc serve`."""

import argparse
import os
import socket
import sys
from contextlib import suppress

from chesslang import InvalidPositionError
from chesslangc.cli.games import show
from chesslangc.cli.seating import add_play_arguments, script_output_shown, seats_of
from chesslangc.diagnostics import CompileError
from chesslangc.loading import find_source
from chesslangc.serve.rules import WatchedRules
from chesslangc.serve.table import Table
from chesslangc.serve.web import LOOPBACK, make_server

_USUAL_PORT = 8064


def configure(parser: argparse.ArgumentParser) -> None:
    add_play_arguments(parser)
    summary = f"0 for any free one ({_USUAL_PORT}, if it is free)"
    parser.add_argument("--port", type=int, metavar="N", help=summary)


def run(args: argparse.Namespace) -> int:
    if not 0 <= (args.port or 0) < 2**16:
        args.usage_error("the port must be from 0 to 65535")
    try:
        path = find_source(args.game).path
    except CompileError as error:
        show(error.diagnostics)
        return 1
    try:
        listener = _listen(args.port)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        print(f"chesslangc: error: cannot use port {args.port}: {reason}", file=sys.stderr)
        return 1
    with listener, script_output_shown():
        rules = WatchedRules(path, report=show)
        table = Table(rules, seats_of(args), args.fen, args.seed, args.learn_nodes)
        if args.fen is not None and table.record is None and table.notice.is_bad:
            raise InvalidPositionError(table.notice.text)
        server = make_server(table, listener)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"Serving {args.game} at {address} (Ctrl-C stops it)", flush=True)
        server.serve_forever()
    return 0


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, _USUAL_PORT))
    return socket.create_server((LOOPBACK, port or 0))
