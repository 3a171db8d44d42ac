"""`chesslangc import`."""

import argparse
import codecs
import sys
from pathlib import Path

from chesslangc.cli.files import write_atomically
from chesslangc.cli.games import say, show
from chesslangc.diagnostics import CompileError, Report, printable, suggest
from chesslangc.fairy import Importer
from chesslangc.fairy.ini import Section, read_sections
from chesslangc.loading import file_error, read_source
from chesslangc.source import Source, Span


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a variants.ini file of Fairy-Stockfish")
    parser.add_argument("names", nargs="*", metavar="NAME", help="games to import; by default, all")
    parser.add_argument("-o", "--output", metavar="FOLDER", default=".", help="where to write them")
    parser.add_argument("--force", action="store_true", help="replace files that already exist")


def run(args: argparse.Namespace) -> int:
    folder, report = Path(args.output), Report()
    if folder.exists() and not folder.is_dir():
        args.usage_error(f"-o names a folder, but {folder} is a file")
    try:
        source = read_source(args.file)
        sections = read_sections(source, report)
        if not sections:
            raise file_error(
                args.file, "there is no game in this file", "a game begins with [name]"
            )
        _warn_of_encoding(source, report)
        wanted = _chosen(source, sections, args.names, report)
        importer = Importer(sections, folder)
    except CompileError as error:
        show(error.diagnostics)
        return 1
    show(report.diagnostics)
    written = sum(_import(importer, section, may_replace=args.force) for section in wanted)
    say(printable(f"imported {written} of {len(wanted)} into {folder}"), sys.stdout)
    return int(written < len(wanted) or report.has_errors)


def _warn_of_encoding(source: Source, report: Report) -> None:
    with open(source.path, "rb") as file:
        start = file.read(3)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        report.warning(
            source.line_span(1), "Fairy-Stockfish cannot read UTF-16", "save it as UTF-8"
        )
    elif start == codecs.BOM_UTF8 and source.text.startswith("["):
        message = "Fairy-Stockfish would skip this game, because the file has a byte order mark"
        report.warning(source.line_span(1), message, "save it as UTF-8 without one")


def _chosen(
    source: Source, sections: list[Section], names: list[str], report: Report
) -> list[Section]:
    known = [section.name.text for section in sections]
    for name in names:
        if name not in known:
            report.error(
                Span(source, 0, 0), f"there is no game '{name}' in this file", suggest(name, known)
            )
    return [section for section in sections if not names or section.name.text in names]


def _import(importer: Importer, section: Section, *, may_replace: bool) -> bool:
    text = importer.text_of(section)
    if text is not None:
        _save(importer.path_of(section), text.encode(), section, may_replace)
    show(section.report.diagnostics)
    if not section.report.has_errors:
        importer.note_saved(section)
    return not section.report.has_errors


def _save(path: Path, data: bytes, section: Section, may_replace: bool) -> None:
    try:
        if path.is_file() and path.read_bytes() == data:
            return
        if may_replace or not (path.exists() or path.is_symlink()):
            write_atomically(path, data)
        else:
            section.report.error(section.name, f"{path} already exists", "--force replaces it")
    except OSError as error:
        section.report.error(section.name, f"{path} cannot be written: {error.strerror}")
