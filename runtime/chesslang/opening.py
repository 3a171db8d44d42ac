"""How a game began."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from chesslang.chance import Fork, Seed

StartingState = Mapping[str, Mapping[str, Any]]


class Opening(NamedTuple):
    """With the moves, this is all that it takes to play a game again."""

    fen: str | None
    seed: Seed
    rolls: tuple[int, ...] | None
    state: StartingState
    forks: tuple[Fork, ...] = ()
    # The faces that `push` was given, each with the number of moves before its own.
    given_rolls: tuple[tuple[int, tuple[int, ...]], ...] = ()
    # After each of these numbers of moves, `copy(stack=False)` left the past behind.
    fresh_starts: tuple[int, ...] = ()
    # It replaces the first position with what a side knows of another game.
    lay: Callable[[Any], None] | None = None
