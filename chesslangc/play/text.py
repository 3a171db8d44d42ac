"""Boards and values as plain text."""

import json
import textwrap
from collections.abc import Mapping

from chesslang import ChessLangError, Game, Outcome
from chesslang.board.pieces import Effect

_SHORT_ANSWERS = {"y": "yes", "n": "no"}


class RefusedError(ChessLangError):
    """What a player asked for cannot be done."""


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
