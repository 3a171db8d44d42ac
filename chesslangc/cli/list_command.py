"""`chesslangc list`."""

import argparse
import json
import re
from itertools import takewhile
from typing import NamedTuple

from chesslangc.loading import LIBRARY, library_titles


class _Listing(NamedTuple):
    name: str
    title: str
    description: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the games as JSON")


def run(args: argparse.Namespace) -> int:
    games = [_Listing(name, title, _description(name)) for name, title in library_titles().items()]
    if args.json:
        print(json.dumps([game._asdict() for game in games]))
        return 0
    name_width = max(len(game.name) for game in games)
    title_width = max(len(game.title) for game in games)
    for name, title, description in games:
        summary = re.split(r"(?<=\.) ", description)[0]
        print(f"{name:<{name_width}}  {title:<{title_width}}  {summary}")
    return 0


def _description(name: str) -> str:
    """The comment that the file begins with."""
    lines = (LIBRARY / f"{name}.cl").read_text(encoding="utf-8").splitlines()
    return " ".join(line.lstrip("# ") for line in takewhile(lambda x: x.startswith("#"), lines))
