"""Compiles ChessLang to Python."""

import os
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["CompileError", "Diagnostic", "compile_source", "install_import_hook", "load"]

# Everything is imported on first use: pytest loads this package, for its plugin, in every run.

if TYPE_CHECKING:
    from chesslangc.diagnostics import CompileError, Diagnostic
else:

    def __getattr__(name: str) -> object:
        if name not in ("CompileError", "Diagnostic"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from chesslangc import diagnostics

        return getattr(diagnostics, name)


def compile_source(text: str, filename: str | os.PathLike[str] = "<string>") -> str:
    """The text of the module for a program. A path in `extends:` is relative to `filename`."""
    from chesslangc.compiler import compile_game
    from chesslangc.source import Source

    return compile_game(Source(os.fspath(filename), text)).text()


def load(path: str | os.PathLike[str]) -> ModuleType:
    """Compiles a `.cl` file or a library game, and imports it without writing anything."""
    from chesslangc.compiler import compile_game
    from chesslangc.loading import find_source

    return compile_game(find_source(path)).module()


def install_import_hook() -> None:
    """From now on `import variant` finds `variant.cl`, where there is no Python module `variant`."""
    from chesslangc.importer import install

    install()
