"""Imports `.cl` files. While the cache is fresh, the compiler itself is never imported."""

import hashlib
import marshal
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER, cache_from_source, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from chesslangc.pickling import ModuleName

_Digests = dict[str, str]  # by the path of each source, bases included


def install() -> None:
    # Last, so that a game called chess.cl or random.cl hides no Python module.
    if Importer not in sys.meta_path:
        sys.meta_path.append(Importer)


def _importable(name: str) -> str:
    install()
    return name


class Importer:
    """A finder, whose instances are loaders."""

    def __init__(self, path: str) -> None:
        self._path = path

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for folder in sys.path if path is None else path:
            if isinstance(folder, str):
                found = os.path.join(folder, f"{name.rpartition('.')[2]}.cl")
                if os.path.isfile(found):
                    loader: Any = cls(os.path.abspath(found))
                    return spec_from_file_location(name, os.path.abspath(found), loader=loader)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = str(module.__name__)
        module.__name__ = ModuleName.of(name, _importable, name)
        exec(_cached(self._path) or _compiled(self._path), vars(module))


def _cache_path(path: str) -> Path:
    return Path(cache_from_source(f"{path}.py"))


@cache
def _compiler_stamp() -> bytes:
    """A version number would miss a compiler that is installed from a repository."""
    package = Path(__file__).parent
    files = sorted(path for kind in ("py", "tx", "cl") for path in package.rglob(f"*.{kind}"))
    return repr([(str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in files]).encode()


def _digests(paths: Sequence[str]) -> _Digests:
    return {path: hashlib.sha256(Path(path).read_bytes()).hexdigest() for path in paths}


def _seal(path: str, payload: bytes) -> bytes:
    """The path counts, since a copied folder may find other bases."""
    return hashlib.sha256(MAGIC_NUMBER + _compiler_stamp() + os.fsencode(path) + payload).digest()


def _cached(path: str) -> CodeType | None:
    with suppress(OSError):
        data = _cache_path(path).read_bytes()
        seal, payload = data[:32], data[32:]
        if seal == _seal(path, payload):  # marshal must not be given damaged bytes
            digests, code = marshal.loads(payload)
            if _digests(list(digests)) == digests and isinstance(code, CodeType):
                return code
    return None


def _compiled(path: str) -> CodeType:
    from chesslangc.compiler import compile_game
    from chesslangc.diagnostics import CompileError
    from chesslangc.emit import emit, module_text
    from chesslangc.loading import read_source

    compiled = compile_game(read_source(path))
    for each in compiled.warnings:
        warnings.warn_explicit(each.message, SyntaxWarning, each.path, each.line)
    name = f"<compiled from {compiled.model.source.name!a}>"
    text = module_text(emit(compiled.model))
    text += f"\n__digest__ = {hashlib.sha256(text.encode()).hexdigest()!r}\n"
    code = compile(text, name, "exec", dont_inherit=True)
    if not sys.dont_write_bytecode:
        with suppress(OSError, CompileError):  # a read-only folder only costs time
            digests = _digests([source.path for source in compiled.sources])
            # A file saved while it was being compiled must not be taken for fresh.
            if all(read_source(each.path).text == each.text for each in compiled.sources):
                _store(path, marshal.dumps((digests, code)))
    return code


def _store(path: str, payload: bytes) -> None:
    """Two processes may write at once; the seal tells a mixture from a whole file."""
    target = _cache_path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(_seal(path, payload) + payload)
