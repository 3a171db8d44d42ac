"""Boards and values as plain text."""

import json
from collections.abc import Callable, Mapping

from chesslang import Game, Outcome
from chesslang.geometry import FILE_NAMES, Geometry

Decorate = Callable[[int, str], str]  # a square and its padded cell

_SHORT_ANSWERS = {"y": "yes", "n": "no"}


def grid(
    board: Geometry,
    cells: list[str],
    flipped: bool = False,
    decorate: Decorate = lambda square, cell: cell,
) -> list[str]:
    """`cells` are in board order."""
    size, margin = max(map(len, cells)), len(str(board.height))
    files, ranks = range(board.width), range(board.height)
    files, ranks = (files[::-1], ranks) if flipped else (files, ranks[::-1])
    lines = []
    for rank in ranks:
        squares = (rank * board.width + file for file in files)
        row = (decorate(square, cells[square].ljust(size)) for square in squares)
        lines.append(" ".join([str(rank + 1).rjust(margin), *row]))
    lines.append(" ".join([" " * margin, *(FILE_NAMES[file].ljust(size) for file in files)]))
    return [line.rstrip() for line in lines]


def state_fields(state: Mapping[str, object]) -> list[tuple[str, str]]:
    """Values are spelled as in a `.cl` file."""
    return [
        (key, json.dumps(value, ensure_ascii=False, default=str)) for key, value in state.items()
    ]


def verdict(outcome: Outcome) -> str:
    return f"{f'{outcome.winner} wins' if outcome.winner else 'Draw'} by {outcome.reason}"


def spelled_out(game: Game, typed: str) -> str:
    """A person may answer a decision with `y`, `n` or a bare square."""
    if not game.pending:
        return typed
    is_square = game._engine.board.find(typed) is not None
    return f"@{typed}" if is_square else _SHORT_ANSWERS.get(typed.lower(), typed)


def question(game: Game) -> str:
    """What the open decision asks, or nothing."""
    return (game.pending.description or game.pending.trigger) if game.pending else ""
