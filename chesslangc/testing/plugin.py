"""What pytest loads in every run, in any project. The rest waits until a `.cl` file turns up."""

import re
from pathlib import Path

import pytest

# `test "`, where a declaration can begin. Beyond ASCII are byte order marks and no-break spaces.
_TEST_BLOCK = rb"""(?:^|[\r\n]|\}[ ;]*|\*/)[ \t\x80-\xff]*test[ \t\x80-\xff]*["']"""


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix != ".cl":
        return None
    if not parent.session.isinitpath(file_path) and not _has_tests(file_path):
        return None  # OpenCL and Lisp use this suffix too
    from chesslangc.testing.collection import GameFile

    return GameFile.from_parent(parent, path=file_path)


def _has_tests(path: Path) -> bool:
    try:
        data = path.read_bytes().replace(b"\0", b"")  # UTF-16 too
    except OSError:
        return True  # collecting it says what is wrong
    return bool(re.search(_TEST_BLOCK, data))
