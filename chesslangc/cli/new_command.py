"""`chesslangc new`."""

import argparse
import re
import shlex
import sys
import unicodedata
from pathlib import Path

from chesslang import ChessLangError
from chesslangc.cli.files import write_atomically
from chesslangc.starter import own_requirement, project_files

_NAME = re.compile(r"\w[\w -]*")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the folder to make; it names the game too")
    parser.add_argument(
        "--requirement",
        metavar="LINE",
        help="how pip is to find chesslangc in CI (default: where this one was installed from)",
    )


def run(args: argparse.Namespace) -> int:
    folder = Path(args.name)
    name = unicodedata.normalize("NFC", folder.resolve().name if args.name else "")
    if not _NAME.fullmatch(name):
        args.usage_error(f"{name!r} cannot name a game: use letters, digits, spaces, '-' and '_'")
    words = re.split("[ _-]+", name.strip(" -"))
    title, stem = " ".join(w[:1].upper() + w[1:] for w in words).strip(), "_".join(words).lower()
    requirement = args.requirement or own_requirement()
    files = {folder / path: text for path, text in project_files(title, stem, requirement).items()}
    if taken := [path for path in files if path.exists() or path.is_symlink()]:
        raise ChessLangError(f"{taken[0]} is there already, so nothing was written")
    for path, text in files.items():
        write_atomically(path, text.encode())
        print(path)
    print(f"\nTry it: chesslangc test {shlex.quote(f'{folder / stem}.cl')}")
    if "file://" in requirement:
        print(
            "note: requirements.txt names a copy of chesslangc on this computer. For CI on another,"
            " put the address of its repository there.",
            file=sys.stderr,
        )
    return 0
