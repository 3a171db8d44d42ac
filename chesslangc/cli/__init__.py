"""The command line. A subcommand is a module here with `configure(parser)` and `run(args)`."""

import argparse
import atexit
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from chesslang import ChessLangError
from chesslangc.cli.files import silence
from chesslangc.diagnostics import nearest, printable

# Imported on demand, so that no command pays for another's libraries.
SUBCOMMANDS = {
    "new": "start a project: a variant with tests, and a CI workflow",
    "check": "report errors and warnings, and write nothing",
    "list": "show the games of the library",
    "show": "print the source of a game",
    "import": "turn the games of a Fairy-Stockfish variants.ini file into .cl files",
    "perft": "count the move sequences of a given length",
    "roll": "roll dice, or show their exact odds",
    "test": "run the test blocks of games, and show which rules they miss",
    "simulate": "play a game against itself: is it fair, does it end, does every rule matter?",
    "values": "learn what each piece is worth",
    "compare": "show what a change of rules does to balance, draws and length",
    "moves": "draw where a piece moves and captures",
    "play": "play in the terminal",
    "serve": "play in the browser, under rules that reload when you save",
    "lsp": "serve an editor with errors, completions and explanations as you type",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    _prepare_streams()
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv), owns_process=argv is None)
        sys.stdout.flush()
        return status
    except ChessLangError as error:
        return _fail(str(error))
    except BrokenPipeError:
        silence(sys.stdout)
        return 0
    except OSError as error:
        if error.errno == errno.ENOSPC and not error.filename:
            silence(sys.stdout)
        return _fail(": ".join(map(str, filter(None, [error.filename, error.strerror or error]))))
    except KeyboardInterrupt:
        return 130


def _fail(message: str) -> int:
    lines = "\n".join(map(printable, message.split("\n")))
    print(f"chesslangc: error: {lines}", file=sys.stderr)
    return 1


def _dispatch(words: list[str], owns_process: bool) -> int:
    if words and words[0] in SUBCOMMANDS:
        name = words.pop(0)
        parser = argparse.ArgumentParser(prog=f"chesslangc {name}", description=SUBCOMMANDS[name])
    else:
        name, parser = "compile", _main_parser()
        if words and words[0] in ("compile", "build") and not os.path.exists(words[0]):
            parser.error(f"there is no command {words[0]!r}; to compile, write: chesslangc GAME")
        if words and (meant := _misspelt_command(words[0])):
            parser.error(f"unknown command {words[0]!r}; did you mean '{meant}'?")
    if owns_process and name in ("compile", "check"):
        _collect_seldom()
    command = importlib.import_module(f"chesslangc.cli.{name}_command")
    command.configure(parser)
    parser.set_defaults(usage_error=parser.error)
    if name == "compile" and not words:
        parser.error(f"name a GAME to compile, or a command\n\n{parser.epilog}")
    # The names of games may follow an option, which argparse refuses for a second list of words.
    parse = parser.parse_intermixed_args if name == "import" else parser.parse_args
    status: int = command.run(parse(words))
    return status


def _misspelt_command(word: str) -> str | None:
    meant = nearest(word, SUBCOMMANDS, cutoff=0.75)
    if not meant or not word.isalpha() or os.path.exists(word):
        return None
    from chesslangc.loading import library_path

    return None if library_path(word) else meant


def _main_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<10}{summary}" for name, summary in SUBCOMMANDS.items())
    return argparse.ArgumentParser(
        prog="chesslangc",
        description="Compile a ChessLang game to a Python module.",
        epilog=f"other commands (chesslangc COMMAND --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _collect_seldom() -> None:
    """A game of common size is compiled before collecting its garbage could pay."""
    gc.set_threshold(500_000)  # objects; still a bound on memory, for many games or a huge one
    atexit.register(gc.freeze)  # or Python would search it all for cycles on the way out


def _prepare_streams() -> None:
    """For any locale, and for a stream that the shell has closed."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
