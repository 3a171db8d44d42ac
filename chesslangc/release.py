"""Which code this process runs. A version number would miss an install from a repository."""

import hashlib
from pathlib import Path

import chesslang


def _digest() -> str:
    folders = Path(chesslang.__path__[0]), Path(__file__).parent
    texts = sorted(
        (path.relative_to(folder).as_posix(), path.read_text(encoding="utf-8"))
        for folder in folders
        for path in folder.rglob("[!.]*.py")
    )
    return hashlib.sha256(ascii(texts).encode()).hexdigest()


# Taken at import, because a worker goes on running its old code after an upgrade.
DIGEST = _digest()
