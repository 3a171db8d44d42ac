"""The moves that a game's actions offer, before they are judged."""

from collections.abc import Callable
from functools import partial

from chesslang.board.moves import ACTION, DROP, Move, MoveParts, changed, move_of
from chesslang.board.pieces import Piece
from chesslang.engine.moves.choices import Selection, selections
from chesslang.engine.moves.steps import try_move
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Action
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.events import Event
from chesslang.lazy import Lazy
from chesslang.sides import SIDES

Offered = tuple[list[Move], list[Move]]  # Those that are known to be safe, and the rest.


def offered_actions(state: State, timing: str) -> Offered:
    """Each complete choice of each action that stands by itself with this timing."""
    offered: Offered = [], []
    for action in state.rules.actions.values():
        if action.timing == timing and action.name not in state.used_actions:
            count = 0
            for piece in _actors(state, action):
                count += _offer_alone(state, action, piece, offered, count)
    return offered


def _actors(state: State, action: Action) -> list[Piece] | list[None]:
    if action.by is None:
        return [None]
    return pieces_on(state, state.union(state.rules.kinds_of(action.by)) & state.boards[state.side])


def taken_by(state: State, action: Action, piece: Piece | None) -> Event:
    """The names that an action binds before its choices are made."""
    event = Event(SIDES[state.side])
    event.previous, event.action = state.last_move, action.name
    if piece is not None:
        event.piece, event.mover, event.first_move = piece, piece.type, not piece.moved
    return event


def _offer_alone(
    state: State, action: Action, piece: Piece | None, offered: Offered, already: int
) -> int:
    event = taken_by(state, action, piece)
    if action.when and not action.when(state, event):
        return 0
    moves = _ALONE[state.rules, action.name, piece.pos if piece else None]
    return _offer(state, action, event, moves.__getitem__, offered, already)


def _offer(
    state: State,
    action: Action,
    event: Event,
    move_for: Callable[[Selection], Move],
    offered: Offered,
    already: int,
) -> int:
    """Adds a move for each complete choice, and says how many there are."""
    if not (chosen := selections(state, action, event, already)):
        return 0
    risky = -1 if action.timing == "free" else state.cuts.risky_choices(state, action, event)
    if risky in (0, -1):
        offered[bool(risky)].extend(map(move_for, chosen))
    else:
        for each in chosen:
            offered[each.needs_trial(risky)].append(move_for(each))
    return len(chosen)


def with_riders(state: State, move: Move, may_promote: bool, already: int) -> Offered:
    """A safe move with each action that can ride on it, and alone if none is due.

    `may_promote` says that some move between these two squares is a promotion.
    """
    safe, rest = offered = list[Move](), list[Move]()
    has_letter = may_promote or move.kind is DROP

    def is_whole_alone(event: Event) -> bool:
        del safe[:], rest[:]  # A trial starts again if a trigger fails in it.
        riders = [] if event.cancelled or state.result else state.rules.riders
        due = [action for action in riders if _applies(state, action, event)]
        count = already
        for action in due:
            moves = _RIDDEN[state.rules, action.name, move, has_letter]
            count += _offer(state, action, event, moves.__getitem__, offered, count)
        return all(action.optional for action in due)

    if try_move(state, move, is_whole_alone):
        safe.insert(0, move)
    return offered


def _applies(state: State, action: Action, event: Event) -> bool:
    is_its_piece = action.by is None or event.mover in action.by
    return is_its_piece and (action.when is None or action.when(state, event))


def _alone(rules: Ruleset, name: str, square: int | None, chosen: Selection) -> Move:
    place = () if square is None else (rules.board.names[square],)
    uci = ":".join((name, *place, *chosen.words))
    return move_of(MoveParts(ACTION, uci, square, action=name, choices=chosen.held))


def _ridden(rules: Ruleset, name: str, move: Move, has_letter: bool, chosen: Selection) -> Move:
    uci = _spelled(rules, move, rules.actions[name], chosen, has_letter)
    return changed(move, uci=uci, action=name, choices=chosen.held, base=move)


def _spelled(
    rules: Ruleset, move: Move, action: Action, chosen: Selection, has_letter: bool
) -> str:
    """In a game with one such action, a lone square or type needs no name before it.

    Nor do a type and a square that the move has left, as in `b1c3h`, or after castling `h1e1h`.
    """
    if len(rules.riders) == 1:
        if chosen.lone_square is not None:
            return f"{move}/{chosen.words[0]}"
        held = dict(zip((each.kind for each in action.choices), chosen.held, strict=True))
        named, names = rules.types.get(str(held.get("type"))), rules.board.names
        is_gate = len(action.choices) == 1 + ("square" in held) and not has_letter
        if is_gate and named and len(letter := named.symbol.lower()) == 1:
            square = held.get("square", move.from_square)
            if square == move.from_square:
                return f"{move}{letter}"
            if move.partner is not None and square == move.partner:
                return f"{names[move.partner]}{names[move.from_square]}{letter}"
    return f"{move}/" + ":".join((action.name, *chosen.words))


_Moves = Lazy[Selection, Move]
_ALONE: Lazy[tuple[Ruleset, str, int | None], _Moves] = Lazy(
    lambda key: Lazy(partial(_alone, *key))
)
_RIDDEN: Lazy[tuple[Ruleset, str, Move, bool], _Moves] = Lazy(
    lambda key: Lazy(partial(_ridden, *key)), 2**13
)
