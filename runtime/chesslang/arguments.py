"""Checks what a program hands to `Game`, so that a slip is named where it is made."""

import copy
import math
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral
from typing import Any

from chesslang.errors import InvalidPositionError
from chesslang.sides import SIDES, Side

_STATE_EXAMPLE = '{"game": {"clock": 1}, "e4": {"hp": 2}}'


def plain(value: Any) -> Any:
    """An integer of another library, such as numpy, as one of Python's."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, int) else value


def check_fen(fen: object) -> None:
    if fen is not None and not isinstance(fen, str):
        raise InvalidPositionError(f"a FEN is text, not {type(fen).__name__}")


def seed(given: object) -> Any:
    if not isinstance(given, Integral | float | str | bytes | bytearray):
        raise TypeError(f"a seed is a number, text or bytes, not {type(given).__name__}")
    if not _is_finite(given):
        raise ValueError(f"a seed cannot be {given!r}")
    return plain(given)


def side(name: str | bool) -> Side:
    if isinstance(name, bool):
        return SIDES[not name]
    if name not in SIDES:
        raise ValueError(f'a side is "White", "Black", chess.WHITE or chess.BLACK, not {name!r}')
    return Side(name)


def faces(rolls: Iterable[int] | None) -> tuple[int, ...] | None:
    if rolls is None:
        return None
    if isinstance(rolls, str) or not isinstance(rolls, Iterable):
        raise TypeError(f"rolls is a list of faces, as in [6, 1], not {rolls!r}")
    listed = tuple(map(plain, rolls))
    if not _is_finite(listed):
        raise ValueError(f"rolls holds a face that no die has: {listed}")
    return listed


def starting_state(
    state: object, known: Mapping[str, Collection[str]] | None
) -> dict[str, dict[str, Any]]:
    """A private copy. `known` has the fields by kind of holder, or is None if any goes."""
    if state is None:
        return {}
    if not isinstance(state, Mapping):
        raise InvalidPositionError(f"state is a mapping, as in {_STATE_EXAMPLE}, not {state!r}")
    for holder, fields in state.items():
        if not isinstance(fields, Mapping):
            raise InvalidPositionError(
                f"state is given by holder, as in {_STATE_EXAMPLE}, but {holder!r} has {fields!r}"
            )
        for name, value in fields.items():
            if not isinstance(name, str):
                raise InvalidPositionError(f"the name of a field is text, not {name!r}")
            if not _is_finite(value):
                raise InvalidPositionError(f"state holds finite numbers, but {name!r} is {value}")
            if known is not None:
                _check_field(_kind_of(holder), name, known)
    return {
        holder: {name: plain(copy.deepcopy(value)) for name, value in fields.items()}
        for holder, fields in state.items()
    }


def check_numbers(
    state: Mapping[str, Mapping[str, Any]], numeric: Mapping[str, Collection[str]]
) -> None:
    """Where the rules only ever store numbers, their arithmetic tests for nothing else."""
    for holder, fields in state.items():
        for name in numeric.get(_kind_of(holder), ()):
            if not isinstance(value := fields.get(name, 0), int | float):
                raise InvalidPositionError(f"the rules keep a number in {name!r}, not {value!r}")


def _kind_of(holder: object) -> str:
    return "game" if holder == "game" else "side" if str(holder) in map(str, SIDES) else "piece"


def _check_field(holder: str, name: str, known: Mapping[str, Collection[str]]) -> None:
    names = known.get(holder, ())
    if name in names or (holder, name) == ("piece", "cooldown"):
        return
    from difflib import get_close_matches  # only a mistake needs it

    if other := next((each for each in known if name in known[each]), None):
        hint = f"it is a field of {other}.state"
    elif close := get_close_matches(name, names, n=1, cutoff=0.5):
        hint = f"did you mean {close[0]!r}?"
    else:
        hint = f"the fields are {', '.join(names)}" if names else "it has no fields"
    raise InvalidPositionError(f"no rule of this game uses {holder}.state.{name}; {hint}")


def _is_finite(value: object) -> bool:
    """JSON cannot spell the others, so the game could not be saved."""
    if isinstance(value, list | tuple):
        return all(map(_is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)
