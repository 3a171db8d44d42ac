"""Looks a word up in `meanings.toml`, under the heading that fits its place."""

import tomllib
from functools import cache
from importlib import resources

from chesslangc.editor.roles import is_member
from chesslangc.editor.structure import Item


@cache
def table() -> dict[str, dict[str, str]]:
    return tomllib.loads((resources.files(__package__) / "meanings.toml").read_text("utf-8"))


def meaning(word: str, place: Item, is_key: bool) -> str:
    """Empty if the word has none there."""
    found = (table().get(heading, {}).get(word) for heading in _headings(place, is_key))
    return next(filter(None, found), "")


def _headings(place: Item, is_key: bool) -> tuple[str, ...]:
    path = place.path
    if place.head or (place.opens_statement and not is_key and not place.is_among_commands):
        return ("declarations", "words")
    if place.token.within == "script":
        return ()
    if is_key:
        inherited = ("piece",) if path[-1:] == ("extend",) else ()
        return (*reversed(path), *inherited, "lists", "members") if path else ("sections",)
    if is_member(place):
        return ("members", "words")
    if place.opens_command:
        return ("commands",)
    return (f"{path[-1]} values" if path else "", "words", "members", "traits values")
