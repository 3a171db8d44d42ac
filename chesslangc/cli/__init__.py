"""The command line. A subcommand is a module here with `configure(parser)` and `run(args)`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from chesslang import ChessLangError

# Imported on demand, so that no command pays for another's libraries.
SUBCOMMANDS = {
    "check": "report errors and warnings, and write nothing",
    "perft": "count the move sequences of a given length",
    "roll": "roll dice, or show their exact odds",
    "simulate": "play a game against itself: is it fair, does it end, does every rule matter?",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    _tolerate_any_locale()
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except ChessLangError as error:
        print(f"chesslangc: error: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Python flushes again at exit; give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _dispatch(words: list[str]) -> int:
    if words and words[0] in SUBCOMMANDS:
        name = words.pop(0)
        parser = argparse.ArgumentParser(prog=f"chesslangc {name}", description=SUBCOMMANDS[name])
    else:
        name, parser = "compile", _main_parser()
    command = importlib.import_module(f"chesslangc.cli.{name}_command")
    command.configure(parser)
    parser.set_defaults(usage_error=parser.error)
    status: int = command.run(parser.parse_args(words))
    return status


def _main_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<10}{summary}" for name, summary in SUBCOMMANDS.items())
    return argparse.ArgumentParser(
        prog="chesslangc",
        description="Compile a ChessLang game to a Python module.",
        epilog=f"other commands (chesslangc COMMAND --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _tolerate_any_locale() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
