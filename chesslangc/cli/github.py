"""Workflow commands, which GitHub shows beside the lines that they name."""

import os
from pathlib import Path

from chesslangc.diagnostics import Diagnostic, printable


def annotation(severity: str, path: str, text: str, **place: int) -> str:
    file = _escaped(printable(_in_workspace(path))).replace(":", "%3A").replace(",", "%2C")
    properties = "".join(f",{name}={value}" for name, value in place.items())
    return f"::{severity} file={file}{properties}::{_escaped(text)}"


def annotation_of(found: Diagnostic) -> str:
    text = f"{found.message}\nhint: {found.hint}" if found.hint else found.message
    columns = {"col": found.column, "endColumn": found.column + found.length - 1}
    return annotation(found.severity, found.path, text, line=found.line, **columns)


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _in_workspace(path: str) -> str:
    """GitHub knows a file only by its path from the top of the repository."""
    workspace = os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or os.curdir)
    try:
        return Path(os.path.realpath(path)).relative_to(workspace).as_posix()
    except ValueError:
        return path
