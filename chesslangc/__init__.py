"""Compiles ChessLang to Python."""

import os
from types import ModuleType

from chesslangc.diagnostics import CompileError, Diagnostic

__all__ = ["CompileError", "Diagnostic", "compile_source", "load"]

# The passes are imported on first use, so that a tool which compiles nothing starts quickly.


def compile_source(text: str, filename: str = "<string>") -> str:
    """The text of the module for a program. A path in `extends:` is relative to `filename`."""
    from chesslangc.compiler import compile_game
    from chesslangc.source import Source

    return compile_game(Source(os.fspath(filename), text)).text()


def load(path: str | os.PathLike[str]) -> ModuleType:
    """Compiles a `.cl` file or a library game, and imports it without writing anything."""
    from chesslangc.compiler import compile_game
    from chesslangc.loading import find_source

    return compile_game(find_source(path)).module()
