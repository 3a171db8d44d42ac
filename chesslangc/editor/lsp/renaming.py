"""Gives a name of the designer's own a new spelling, in every file that shares it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from chesslang import ChessLangError
from chesslangc.diagnostics import CompileError
from chesslangc.editor import words
from chesslangc.editor.lsp import symbols
from chesslangc.editor.lsp.checking import errors_among, faults
from chesslangc.editor.lsp.documents import Document, Edit, Files, edited
from chesslangc.editor.lsp.index import Index
from chesslangc.editor.lsp.symbols import Mention, Symbol
from chesslangc.folders import walk
from chesslangc.source import Source, Span
from chesslangc.syntax.tokens import WORD


class RenameError(ChessLangError):
    """The message is for the designer."""


def renamable(index: Index, offset: int) -> Mention:
    mention = index.mention_at(offset)
    if mention is None or mention.symbol.kind == "test":
        raise RenameError("only a name that a game declares can be renamed")
    if mention.symbol.kind == symbols.SCRIPT_VARIABLE:
        raise RenameError("a script's own variables cannot be renamed")
    if (origin := _origin(index, mention.symbol)).is_in_library:
        name = mention.symbol.name
        raise RenameError(f"'{name}' comes from the library's {origin.source.name}")
    return mention


def rename(index: Index, offset: int, new: str, folders: list[Path]) -> dict[Document, list[Edit]]:
    """`folders` are searched for other games that inherit the name."""
    symbol = renamable(index, offset).symbol
    new = Source("", new.strip()).text
    if not re.fullmatch(WORD, new) or not new.isidentifier():
        raise RenameError(f"'{new}' is not a name: write one word of letters, digits and '_'")
    if new == symbol.name:
        return {}
    games = [index] if symbol.scope else list(_heirs(index, _origin(index, symbol), folders))
    edits = {game.document: _edits(game, symbol, new) for game in games}
    edits = {document: found for document, found in edits.items() if found}
    for game in games:
        _refuse_clash(game, symbol._replace(name=new))
    _refuse_new_errors(edits, index.files)
    return edits


def _origin(index: Index, symbol: Symbol) -> Document:
    """The furthest base that mentions it."""
    for document in reversed(index.lineage[1:]):
        if any(each.symbol == symbol for each in Index(document, index.files).mentions.values()):
            return document
    return index.document


def _heirs(index: Index, origin: Document, folders: list[Path]) -> Iterator[Index]:
    files = index.files
    documents = {each.uri: each for each in (*index.lineage, *files.buffers.values())}
    in_folders = (path for folder in folders for path in walk(folder))
    for path in (*Path(origin.path).parent.glob("*.cl"), *in_folders):
        with suppress(CompileError):  # a file that cannot be read extends nothing
            document = files.at(path)
            documents.setdefault(document.uri, document)
    for document in {os.path.realpath(each.path): each for each in documents.values()}.values():
        game = Index(document, files)
        if any(
            os.path.realpath(each.path) == os.path.realpath(origin.path) for each in game.lineage
        ):
            yield game


def _edits(game: Index, symbol: Symbol, new: str) -> list[Edit]:
    found = (each for each in game.mentions.values() if each.symbol == symbol)
    return [Edit(Span(game.document.source, *each.extent), new) for each in found]


def _refuse_clash(game: Index, wanted: Symbol) -> None:
    """Two things with one name may compile, and yet play differently."""
    is_field = wanted.kind in symbols.FIELD_KINDS
    if not is_field and wanted.name in words.KEYWORDS | words.BUILT_IN | words.LITERALS:
        raise RenameError(f"'{wanted.name}' is a word of the language")
    for other in (*game.declared, *(mention.symbol for mention in game.mentions.values())):
        is_apart = other.scope and wanted.scope and other.scope is not wanted.scope
        are_values = {other.kind, wanted.kind} <= {"piece", "zone", symbols.VARIABLE}
        if other.name == wanted.name and not is_apart and (other.kind == wanted.kind or are_values):
            where = game.document.source.name
            raise RenameError(f"{where} already has the {other.kind} '{other.name}'")


def _refuse_new_errors(edits: dict[Document, list[Edit]], files: Files) -> None:
    renamed = {
        document: replace(document, written=edited(document.source, found).text)
        for document, found in edits.items()
    }
    trial = Files(files.buffers | {each.uri: each for each in renamed.values()})
    for before, after in renamed.items():
        if not (errors := errors_among(faults(after.source, trial))):
            continue
        known = {(each.path, each.line) for each in errors_among(faults(before.source, files))}
        for error in errors:
            if (error.path, error.line) not in known:
                where = f"line {error.line} of {Path(error.path).name}"
                raise RenameError(f"that would break {where}: {error.message}")
