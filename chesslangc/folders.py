"""The games in a folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

_OTHERS_FOLDERS = ("site-packages", "dist-packages", "node_modules")
_SIGNS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")


def games_named(names: Iterable[str]) -> list[str]:
    """Each folder gives way to its games."""
    games = (game for name in names for game in [*map(str, games_in(name))] or [name])
    return list(dict.fromkeys(games))


def games_in(name: str) -> list[Path]:
    """Empty for what is not a folder. Installed packages are left out: one holds our library."""
    return sorted(walk(name, _refuse)) if os.path.isdir(name) else []


def walk(top: str | Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    for folder, inner, files in os.walk(top, onerror=on_error):
        inner[:] = [name for name in inner if _is_the_users(Path(folder, name))]
        games = (name for name in files if name.endswith(".cl") and not name.startswith("."))
        yield from (Path(folder, name) for name in games)


def _is_the_users(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _OTHERS_FOLDERS:
        return False
    return not any(os.path.exists(folder / sign) for sign in _SIGNS_OF_AN_ENVIRONMENT)


def _refuse(error: OSError) -> None:
    """To pass over a folder that cannot be read would be to call its games fine."""
    raise error
