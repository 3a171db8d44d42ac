"""Boards and values as plain text."""

import json
import textwrap
from collections.abc import Callable, Mapping

from chesslang import ChessLangError, Game, Outcome
from chesslang.board.geometry import Geometry
from chesslang.board.pieces import Effect

Decorate = Callable[[int, str], str]  # a square and its padded cell

_SHORT_ANSWERS = {"y": "yes", "n": "no"}


class RefusedError(ChessLangError):
    """What a player asked for cannot be done."""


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


def spelled(value: object) -> str:
    """As in a `.cl` file."""
    return json.dumps(value, ensure_ascii=False, default=str)


def state_fields(state: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(key, spelled(value)) for key, value in state.items()]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """A move is never broken across lines."""
    return textwrap.wrap(
        text, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def called(mark: Effect) -> str:
    """A mark that was read from a FEN has no owner."""
    return f"{mark.owner}'s {mark.name}" if mark.owner is not None else mark.name


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def verdict(outcome: Outcome) -> str:
    return f"{'Draw' if outcome.winner is None else f'{outcome.winner} wins'} by {outcome.reason}"


def spelled_out(game: Game, typed: str) -> str:
    """A person may answer a decision with `y`, `n`, or a choice without its `@`."""
    if not game.pending:
        return typed
    is_square = game.spec.board.find(typed) is not None
    is_choice = any(move.uci() == f"@{typed}" for move in game.legal_moves)
    return f"@{typed}" if is_square or is_choice else _SHORT_ANSWERS.get(typed.lower(), typed)


def question(game: Game) -> str:
    """What the open decision asks, or nothing."""
    return (game.pending.description or game.pending.trigger) if game.pending else ""
