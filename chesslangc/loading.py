"""Finds and reads `.cl` files: the only part of compiling that touches the disk."""

import codecs
import os
import posixpath
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from chesslangc.analysis.inheritance.lineage import NoBaseError
from chesslangc.diagnostics import CompileError, Diagnostic, Report, suggest
from chesslangc.source import Source
from chesslangc.syntax import parse
from chesslangc.syntax.nodes import Program

LIBRARY = Path(__file__).parent / "library"
DEFAULT_BASE = "Standard Chess"
LARGEST_FILE = 2 * 2**20

Reader = Callable[[Path], Source]  # an editor has its own, for files that are not saved yet

_TOO_LARGE = f"the file is larger than {LARGEST_FILE // 2**20} MB"
_TITLE = re.compile(r'^game: "(.*)"', re.MULTILINE)


@cache
def library_titles() -> dict[str, str]:
    """By file stem."""
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(LIBRARY.glob("*.cl"))}
    return {
        stem: title[1] if (title := _TITLE.search(text)) else stem for stem, text in texts.items()
    }


def library_path(name: str) -> Path | None:
    for stem, title in library_titles().items():
        if name.strip().casefold() in (stem.casefold(), title.casefold()):
            return LIBRARY / f"{stem}.cl"
    return None


def borrows_title(title: str, source: Source) -> bool:
    """Whether a game with rules of its own has the name of a library game."""
    namesakes = [
        LIBRARY / f"{stem}.cl"
        for stem, other in library_titles().items()
        if _bare(title) in (stem, _bare(other))
    ]
    return bool(namesakes) and all(read_source(path).text != source.text for path in namesakes)


def _bare(title: str) -> str:
    return title.strip().casefold().removesuffix(" chess")


def suggest_game(name: str) -> str:
    return suggest(name, [*library_titles().values(), *library_titles()])


def file_error(path: str | os.PathLike[str], message: str, hint: str = "") -> CompileError:
    return CompileError([Diagnostic(os.fspath(path), 1, 1, "error", message, hint)])


def find_source(name: str | os.PathLike[str]) -> Source:
    """A `.cl` file, or else a library game."""
    text = os.fspath(name)
    if not os.path.isfile(text) and Path(text).name == text and not text.lower().endswith(".cl"):
        if path := library_path(text):
            return read_source(path)
        if not os.path.exists(text):
            is_stem = os.path.isfile(f"{text}.cl")
            hint = f"did you mean '{text}.cl'?" if is_stem else suggest_game(text)
            raise file_error(text, "there is no such file or library game", hint)
    if text.lower().endswith(".ini") and os.path.isfile(text):
        hint = "'chesslangc import' turns the games of a Fairy-Stockfish file into .cl files"
        raise file_error(text, "this is an .ini file, not a .cl file", hint)
    return read_source(text)


def read_source(path: str | os.PathLike[str]) -> Source:
    return Source(os.fspath(path), read_text(path))


def read_text(path: str | os.PathLike[str]) -> str:
    try:
        if os.path.isdir(path):
            fault = "not a .cl file" if any(Path(path).glob("*.cl")) else "with no .cl file in it"
            raise file_error(path, f"this is a folder, {fault}")
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise file_error(path, "there is no such file") from None
    except OSError as error:
        raise file_error(path, f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise file_error(path, "no file can have this name") from None
    if len(data) > LARGEST_FILE:
        raise file_error(path, _TOO_LARGE)
    return _decoded(path, data)


def _decoded(path: str | os.PathLike[str], data: bytes) -> str:
    if data.startswith((b"{\\rtf", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF-")):
        raise file_error(path, "this is a document or an archive; save the game as plain text")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise file_error(path, "this is UTF-32 text; save the file as UTF-8")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if data.count(0) > len(data) // 200 + 1 and not is_utf16:  # a stray one is shown in its place
        raise file_error(
            path, "this is a binary file, or UTF-16 with no byte order mark; save it as UTF-8"
        )
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode("utf-16" if is_utf16 else "utf-8", "replace")
        source = Source(os.fspath(path), before)
        message = f"this is not {'UTF-16' if is_utf16 else 'UTF-8'} text; save the file as UTF-8"
        raise CompileError(
            [Diagnostic(source.path, *source.locate(len(source.text)), "error", message)]
        ) from None


def _identity(path: str | Path) -> str:
    try:
        return os.path.realpath(path)
    except ValueError:  # a null byte, or a character that the file system cannot spell
        return str(path)


def base_path(child: Source, name: str) -> Path:
    """The file that `extends:` names."""
    if name.lower().endswith(".cl"):
        return _base_file(child.path, name.replace("\\", "/"))
    if path := library_path(name):
        return path
    hint = suggest_game(name) or "name a library game, or a path that ends in .cl"
    raise NoBaseError(f"unknown base game '{name}'", hint)


def _base_file(child: str, name: str) -> Path:
    """Beside the file that a link leads to, if it is not beside the link."""
    beside = Path(child).parent / name
    tidy = Path(os.path.normpath(beside))  # another file, if `..` leaves a linked folder
    if os.path.exists(beside):
        return tidy if _identity(tidy) == _identity(beside) else beside
    linked = Path(_identity(child)).parent / name
    return linked if os.path.exists(linked) and not os.path.exists(tidy) else tidy


@cache
def _library_program(path: Path) -> Program | None:
    """Parsed once in a process. None if there is anything to report, which is for each run to do."""
    report = Report()
    program = parse(read_source(path), report) if path.is_file() else None
    return None if report.diagnostics else program


class Bases:
    """Parses each file once in a run, so that a circle of `extends` shows as one."""

    def __init__(self, report: Report, read: Reader = read_source) -> None:
        self._report = report
        self._read = read
        self._programs: dict[str, Program] = {}
        self._routes: dict[Source, str] = {}  # from the game's own folder, as `extends` spells it

    def parse(self, source: Source) -> Program:
        if len(source.text) > LARGEST_FILE:
            raise file_error(source.path, _TOO_LARGE)
        program = self._programs[_identity(source.path)] = parse(source, self._report)
        return program

    def find(self, child: Source, name: str | None) -> Program | None:
        path = base_path(child, DEFAULT_BASE if name is None else name)
        known = self._programs.get(_identity(path))
        if name is None and known and known.source is child:
            return None
        if known:
            return known
        route = self._route(child, name, path)
        is_taken = any(each.source.name == path.name for each in self._programs.values())
        if path.parent == LIBRARY and not is_taken and (program := _library_program(path)):
            return self._programs.setdefault(_identity(path), program)
        try:
            source = self._read(path)
        except CompileError as error:
            (cause,) = error.diagnostics
            place = f"line {cause.line} of " * (cause.line > 1)
            hint = f"see {place}{path}" if os.path.lexists(path) else f"looked for {path}"
            raise NoBaseError(f"cannot extend '{name}': {cause.message}", hint) from None
        if is_taken:
            source = Source(source.path, source.text, route)
        self._routes[source] = route
        return self.parse(source)

    def _route(self, child: Source, name: str | None, path: Path) -> str:
        """The same on every machine, because it may be written into the module."""
        if name is None or path.parent == LIBRARY:
            return f"<library>/{path.name}"
        folder = posixpath.dirname(self._routes.get(child, ""))
        return posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))
