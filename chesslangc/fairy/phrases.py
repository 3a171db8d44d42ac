"""Builds conditions as text, leaving out what is always true or always false."""

import re
from collections.abc import Iterable

TRUE, FALSE = "true", "false"

_OPPOSITES = {"==": "!=", "<=": ">", ">=": "<", ">": "<="}
_COMPARISON = re.compile(rf"([\w.]+(?:\([^()]*\))?) ({'|'.join(_OPPOSITES)}) (\w+)")


class _Either(str):
    """A condition whose loosest operator is `or`."""


def all_of(*parts: str) -> str:
    kept = list(dict.fromkeys(part for part in parts if part != TRUE))
    if FALSE in kept:
        return FALSE
    if len(kept) < 2:
        return kept[0] if kept else TRUE
    return " and ".join(f"({part})" if isinstance(part, _Either) else part for part in kept)


def any_of(*parts: str) -> str:
    kept = list(dict.fromkeys(part for part in parts if part != FALSE))
    if TRUE in kept:
        return TRUE
    if len(kept) < 2:
        return kept[0] if kept else FALSE
    return _Either(" or ".join(kept))


def negated(condition: str) -> str:
    if condition in (TRUE, FALSE):
        return truth(condition == FALSE)
    if found := _COMPARISON.fullmatch(condition):
        return f"{found[1]} {_OPPOSITES[found[2]]} {found[3]}"
    return f"not ({condition})" if " " in condition else f"not {condition}"


def truth(holds: object) -> str:
    return TRUE if holds else FALSE


def when(applies: object, condition: str) -> str:
    """A part for `all_of` that only some games need."""
    return condition if applies else TRUE


def by_side(white: str, black: str, side: str = "player") -> str:
    if white == black:
        return white
    return any_of(all_of(f"{side} == White", white), all_of(f"{side} == Black", black))


def where(subject: str, condition: str) -> str:
    return subject if condition == TRUE else f"{subject} where {condition}"


def listed(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def trigger(event: str, actions: list[str], condition: str = TRUE) -> list[str]:
    return [f"on: {event}", *[f"when: {condition}"] * (condition != TRUE), *do(actions)]


def do(actions: list[str]) -> list[str]:
    return (
        [f"do: {actions[0]}"] if len(actions) == 1 else ["do: {", *(f"  {a}" for a in actions), "}"]
    )
