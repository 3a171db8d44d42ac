"""`chesslangc variant.cl -o variant.py`."""

import argparse
import keyword
import os
import re
import sys
from pathlib import Path

from chesslangc.cli.files import write_atomically
from chesslangc.cli.games import Reporter, add_game_argument, compiled_or_reported, once_each, show
from chesslangc.compiler import Compiled
from chesslangc.diagnostics import CompileError, Diagnostic, printable
from chesslangc.emit.heading import is_generated
from chesslangc.folders import games_in
from chesslangc.loading import LIBRARY, file_error

_TAKEN_NAMES = {"chess", "chesslang", "chesslangc", *sys.stdlib_module_names}


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"chesslangc {version('chesslangc')}")
        parser.exit()


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser, "+")
    parser.add_argument(
        "-o", "--output", help="a file, a folder, or - to print; by default, beside each source"
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if the output is stale"
    )
    parser.add_argument(
        "--force", action="store_true", help="overwrite a file that chesslangc did not write"
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="print the version")


def run(args: argparse.Namespace) -> int:
    output, games = args.output, _inner_folders(args.games)
    is_many = len(args.games) > 1 or list(games) != args.games
    if output == "-" and (is_many or args.check):
        args.usage_error("-o - prints one module, and cannot be used with --check")
    if output and is_many and (output.endswith(".py") or os.path.isfile(output)):
        args.usage_error("with several sources or a folder of them, -o names a folder")
    if output and len({inner / Path(name).stem for name, inner in games.items()}) < len(games):
        args.usage_error("two sources have the same name, and would be written to the same file")
    report = once_each(show)
    succeeded = [
        _compile(name, f"{Path(output, inner)}/" if output and is_many else output, args, report)
        for name, inner in games.items()
    ]
    return 0 if all(succeeded) else 1


def _inner_folders(names: list[str]) -> dict[str, Path]:
    """For each game, where it lies in the folder that was named. The output keeps that layout."""
    found: dict[str, Path] = {}
    for name in names:
        inside = {str(path): path.parent.relative_to(name) for path in games_in(name)}
        found |= inside or {name: Path()}
    return found


def _compile(name: str, output: str | None, args: argparse.Namespace, report: Reporter) -> bool:
    compiled = compiled_or_reported(name, report)
    if compiled is None:
        return False
    try:
        data = compiled.text().encode()
    except CompileError as error:
        show(error.diagnostics)
        return False
    if output == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return True
    target = _target(compiled, output)
    try:
        problem = (
            _staleness(target, data) if args.check else _write(compiled, target, data, args.force)
        )
    except OSError as error:
        problem = f"cannot be {'read' if args.check else 'written'}: {error.strerror}"
    if problem:
        show(file_error(target, problem).diagnostics)
    elif target.suffix == ".py" and target.stem in _TAKEN_NAMES:
        message = f"this file hides the '{target.stem}' module from programs beside it"
        hint = f"choose another name, as in -o {target.stem}_game.py"
        show([Diagnostic(str(target), 1, 1, "warning", message, hint)])
    elif target.suffix == ".py" and not _is_importable(target.stem):
        message = f"'import' cannot name a module called '{printable(target.stem)}'"
        hint = f"choose another name, as in -o game_{re.sub('[^0-9A-Za-z]', '_', target.stem)}.py"
        show([Diagnostic(str(target), 1, 1, "warning", message, hint)])
    return not problem


def _is_importable(stem: str) -> bool:
    return stem.isidentifier() and not keyword.iskeyword(stem)


def _target(compiled: Compiled, output: str | None) -> Path:
    source = Path(compiled.model.source.path)
    name = f"{source.stem}.py"
    if output is None:
        return Path(name) if source.parent == LIBRARY else source.with_name(name)
    is_folder = os.path.isdir(output) or output.endswith(("/", os.sep))
    return Path(output, name) if is_folder else Path(output)


def _staleness(target: Path, data: bytes) -> str:
    if not target.exists():
        return "has not been compiled yet"
    if _is_foreign(target):
        return "was not written by chesslangc"
    is_current = target.read_bytes().replace(b"\r\n", b"\n") == data  # git may change line ends
    return "" if is_current else "is out of date; compile it again"


def _write(compiled: Compiled, target: Path, data: bytes, force: bool) -> str:
    is_a_source = target.exists() and any(target.samefile(each.path) for each in compiled.sources)
    if is_a_source or target.suffix.lower() == ".cl":
        return "is a ChessLang source, and will not be overwritten"
    if not force and _is_foreign(target):
        return "was not written by chesslangc; choose another name with -o, or give --force"
    write_atomically(target, data)
    return ""


def _is_foreign(target: Path) -> bool:
    """An empty file, a device or a pipe has nothing to lose."""
    held = target.read_bytes() if target.is_file() else b""
    return bool(held) and not is_generated(held)
