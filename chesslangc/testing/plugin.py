"""What pytest loads in every run, in any project. The rest waits until a `.cl` file turns up."""

import os
import re
import warnings
from pathlib import Path

import pytest

# `test "`, where a declaration can begin. Beyond ASCII are byte order marks and no-break spaces.
_TEST_BLOCK = rb"""(?:^|[\r\n]|\}[ ;]*|\*/)[ \t\x80-\xff]*test[ \t\x80-\xff]*["']"""


def _collect(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix != ".cl":
        return None
    if not parent.session.isinitpath(file_path) and not _has_tests(file_path):
        return None  # OpenCL and Lisp use this suffix too
    from chesslangc.testing.collection import GameFile

    return GameFile.from_parent(parent, path=file_path)


def _warn(path: os.PathLike[str]) -> None:
    if Path(path).suffix == ".cl" and _has_tests(Path(path)):
        warnings.warn(f"the test blocks of {path} need pytest 7 or later", stacklevel=1)


# An older pytest stops at once if a hook has a parameter that it does not know.
pytest_collect_file = _collect if hasattr(pytest, "version_tuple") else _warn


def _has_tests(path: Path) -> bool:
    try:
        data = path.read_bytes().replace(b"\0", b"")  # UTF-16 too
    except OSError:
        return True  # collecting it says what is wrong
    return bool(re.search(_TEST_BLOCK, data))
