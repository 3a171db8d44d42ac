"""Values and commands in words, for traces and failed tests."""

import json
from collections.abc import Callable, Mapping

from chesslang.board.pieces import Effect, Piece, PieceType
from chesslang.engine.position.queries import square_name
from chesslang.engine.position.state import SideState, State
from chesslang.sides import SIDES

CANCELLING = "cancel the move"


def a_piece(game: State, piece: Piece | None) -> str:
    if piece is None:
        return "null"
    where = "on" if game.is_on_board(piece) else "taken from"
    return f"{piece.owner} {piece.type} {where} {square_name(game, piece.pos)}"


def a_square(game: State, square: int | None) -> str:
    return square_name(game, square) or "null"


def a_value(game: State, value: object) -> str:
    """As it would be written in ChessLang."""
    if isinstance(value, Piece):
        return a_piece(game, value)
    if isinstance(value, tuple | list):
        return f"[{', '.join(a_value(game, item) for item in value)}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {a_value(game, item)}' for key, item in value.items())}}}"
    if isinstance(value, float) and value.is_integer():
        return f"{value:.15g}"
    return json.dumps(value, ensure_ascii=False)


def a_setting(game: State, holder: object, name: str, value: object, old: object) -> str:
    field = f"game.state.{name}"
    if isinstance(holder, SideState):
        field = f"{SIDES[game.sides.index(holder)]}.state.{name}"
    elif isinstance(holder, Piece):
        # A piece under attack is off the board, but the attack may yet be cancelled.
        field = f"{name} of {holder.owner} {holder.type} on {square_name(game, holder.pos)}"
    elif holder is not game:
        field = f"{name} of {holder or 'null'}"
    return f"set {field} to {a_value(game, value)} (was {a_value(game, old)})"


def _a_type(kind: PieceType | None) -> str:
    return kind.type if kind else "null"


def _set(game: State, holder: Piece | SideState | State | None, name: str, value: object) -> str:
    return a_setting(game, holder, name, value, holder and holder.fields[name])


def _unmark(game: State, square: int | None, effect: type[Effect] | None = None) -> str:
    return f"unmark {a_square(game, square)}" + (f" with {effect.name}" if effect else "")


# Each takes the arguments of the engine's method of that name, before it is called.
COMMANDS: dict[str, Callable[..., str]] = {
    "set": _set,
    "set_owner": lambda game, piece, owner: f"give {a_piece(game, piece)} to {owner or 'null'}",
    "create": lambda game, kind, square, owner: (
        f"create {owner or 'null'} {_a_type(kind)} at {a_square(game, square)}"
    ),
    "add_to_hand": lambda game, kind, owner: f"create {owner or 'null'} {_a_type(kind)} at hand",
    "remove_from_hand": lambda game, kind, owner: (
        f"remove {owner or 'null'} {_a_type(kind)} from hand"
    ),
    "remove": lambda game, piece: f"remove {a_piece(game, piece)}",
    "capture": lambda game, event, piece: f"capture {a_piece(game, piece)}",
    "set_moved": lambda game, piece, moved: (
        f"set hasMoved of {a_piece(game, piece)} to {a_value(game, bool(moved))}"
    ),
    "set_counted": lambda game, old, new: f"set game.counted to {a_value(game, new)} (was {old})",
    "set_count_limit": lambda game, old, new: (
        f"set game.count_limit to {a_value(game, new)} (was {old})"
    ),
    "transform": lambda game, piece, kind: f"transform {a_piece(game, piece)} to {_a_type(kind)}",
    "move": lambda game, piece, square: f"move {a_piece(game, piece)} to {a_square(game, square)}",
    "swap": lambda game, one, other: f"swap {a_piece(game, one)} with {a_piece(game, other)}",
    "mark": lambda game, square, effect, _: f"mark {a_square(game, square)} with {effect.name}",
    "unmark": _unmark,
    "unmark_everywhere": lambda game, effect: f"unmark {effect.name}",
    "win": lambda game, side, reason: f"win {side or 'null'} with reason {a_value(game, reason)}",
    "lose": lambda game, side, reason: f"lose {side or 'null'} with reason {a_value(game, reason)}",
    "draw": lambda game, reason: f"draw with reason {a_value(game, reason)}",
    "cancel": lambda game, event: CANCELLING,
}
