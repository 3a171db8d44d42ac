"""`chesslangc list`."""

import argparse
import json
import re
import tomllib
from itertools import takewhile
from typing import NamedTuple

from chesslangc.loading import LIBRARY, library_titles


class _Listing(NamedTuple):
    name: str
    title: str
    description: str
    group: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the games as JSON")


def run(args: argparse.Namespace) -> int:
    groups = tomllib.loads((LIBRARY / "groups.toml").read_text(encoding="utf-8"))
    titles = library_titles()
    if others := sorted(titles.keys() - " ".join(groups.values()).split()):
        groups["Other games"] = " ".join(others)
    games = [
        _Listing(name, titles[name], _description(name), group)
        for group, names in groups.items()
        for name in names.split()
    ]
    if args.json:
        print(json.dumps([game._asdict() for game in sorted(games)]))
        return 0
    name_width = max(len(game.name) for game in games)
    title_width = max(len(game.title) for game in games)
    blocks = {group: [group] for group in groups}
    for name, title, description, group in games:
        summary = re.split(r"(?<=\.) ", description)[0]
        blocks[group].append(f"  {name:<{name_width}}  {title:<{title_width}}  {summary}")
    print("\n\n".join(map("\n".join, blocks.values())))
    return 0


def _description(name: str) -> str:
    """The comment that the file begins with."""
    lines = (LIBRARY / f"{name}.cl").read_text(encoding="utf-8").splitlines()
    return " ".join(line.lstrip("# ") for line in takewhile(lambda x: x.startswith("#"), lines))
