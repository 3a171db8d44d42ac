"""What tells positions apart, besides the pieces and their rights."""

from collections.abc import Hashable
from typing import Any

from chesslang.engine.position.journal import unshift
from chesslang.engine.position.state import State

# It is hashable; or a list of that, copies of the state fields by square, and the two frozen
# together. Few are ever compared, so the last is None until then.
Digest = Any

_GAME, _WHITE, _BLACK = -1, -2, -3  # These holders are on no square.


def digest(state: State, since: int | None = None, *, handing_over: bool = False) -> Digest:
    """`since` is the journal's length in the position that `state.extras` describes."""
    marks: Hashable = None
    if state.marks:
        now = state.turn_number + handing_over
        marks = frozenset(
            [
                (square, mark.name, mark.owner, mark.last_turn and mark.last_turn - now)
                for square, here in state.marks.items()
                for mark in here
                if mark.last_turn is None or mark.last_turn >= now
            ]
        )
    turn = 0 if handing_over else state.made
    used = frozenset(state.used_actions) if state.used_actions and not handing_over else None
    rest = turn, used, state.hands, marks or None
    white, black = state.sides
    if not (state.fields or state.piece_state or white.fields or black.fields):
        return rest
    fields = _fields_by_square(state, since) if state.piece_state else {}
    fields[_GAME] = state.fields.copy()
    if white.fields or black.fields or _WHITE in fields:
        fields[_WHITE], fields[_BLACK] = white.fields.copy(), black.fields.copy()
    return [rest, fields, None]


def _fields_by_square(state: State, since: int | None) -> dict[int, dict[str, Any]]:
    if since is not None and type(state.extras) is list:
        fields: dict[int, dict[str, Any]] = state.extras[1].copy()
        for undo, holder, piece, old in state.journal[since:]:
            if undo is unshift and old[1] is None:
                if old[0] in fields:
                    fields[piece.pos] = fields.pop(old[0])
            elif holder is not state.fields:
                break
        else:
            return fields  # At most, one piece has taken its fields to an empty square.
    return {each.pos: each.fields.copy() for each in filter(None, state.squares) if each.fields}


def after_shift(extras: Digest, origin: int, target: int) -> Digest:
    """The digest after a plain move, in a game whose pieces have state."""
    rest, fields, _ = extras
    if origin not in fields and target not in fields:
        return extras
    fields = fields.copy()
    fields.pop(target, None)
    if origin in fields:
        fields[target] = fields.pop(origin)
    return [rest, fields, None]


def frozen(state: State, extras: Digest) -> Hashable:
    """A field set to 0 is as good as one never set."""
    if type(extras) is not list:
        hashable: Hashable = extras
        return hashable
    if extras[2] is None:
        scratch = state.rules.declared.scratch
        fields = [
            (at, name, value)
            for at, each in extras[1].items()
            for name, value in each.items()
            if value != 0 and name not in scratch
        ]
        extras[2] = (extras[0], frozenset(fields)) if fields else extras[0]
    whole: Hashable = extras[2]
    return whole


def forget_count(state: State) -> None:
    """For a position that was counted before all of it was settled."""
    if counts := state.counts:
        counts.outlined = None
        if counts.boards and counts.boards[-1] is state.boards:
            counts.boards[-1] = None
