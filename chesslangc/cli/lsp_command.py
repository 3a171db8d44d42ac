"""`chesslangc lsp`."""

import argparse
import importlib.util
import sys

from chesslang import ChessLangError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio",
        action="store_true",
        help="talk over standard input and output, as it always does",
    )


def run(args: argparse.Namespace) -> int:
    if importlib.util.find_spec("pygls") is None:
        raise ChessLangError('the language server needs pygls: pip install "chesslangc[lsp]"')
    from chesslangc.editor.lsp.features import server
    from chesslangc.syntax.metamodel import keep_recent_parses

    keep_recent_parses()
    # pygls closes the stream that it writes to, and standard output has yet to be flushed.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return 0
