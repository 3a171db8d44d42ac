"""Output that may fail: a file is either whole or as it was, and a pipe may be closed."""

import errno
import os
import shutil
from pathlib import Path
from typing import TextIO


def write_atomically(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a device or a pipe, which must not be replaced
        return
    path = Path(os.path.realpath(path))
    if path.is_symlink():
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    if path.exists() and not os.access(path, os.W_OK):  # replacing it would succeed regardless
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    if not path.parent.exists():
        path.parent.mkdir(parents=True)
    draft = path.with_name(f".{path.name[:32]}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()


def silence(stream: TextIO) -> None:
    """Python flushes a failed stream again at exit; this gives that somewhere to go."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
