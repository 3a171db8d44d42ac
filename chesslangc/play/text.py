"""Boards and values as plain text."""

import json
from collections.abc import Callable, Mapping

from chesslang import Game, Outcome
from chesslang.board.geometry import Geometry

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
    rows = [row[::-1] for row in reversed(board.rows())] if flipped else board.rows()
    lines = []
    for row in rows:
        shown = (decorate(square, cells[square].ljust(size)) for square in row)
        lines.append(" ".join([board.rank_name(row[0]).rjust(margin), *shown]))
    lines.append(" ".join([" " * margin, *(board.file_name(s).ljust(size) for s in rows[0])]))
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
    is_square = game.spec.board.find(typed) is not None
    return f"@{typed}" if is_square else _SHORT_ANSWERS.get(typed.lower(), typed)


def question(game: Game) -> str:
    """What the open decision asks, or nothing."""
    return (game.pending.description or game.pending.trigger) if game.pending else ""
