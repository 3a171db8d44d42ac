"""The moves that a game's actions offer, before they are judged."""

from functools import partial

from chesslang.board.moves import ACTION, DROP, Move, MoveParts, move_of
from chesslang.board.pieces import Piece
from chesslang.engine.moves.choices import MovesByChoice, Offered, Selection, moves_by_choice, offer
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Action
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.events import Event
from chesslang.lazy import Lazy
from chesslang.sides import SIDES


def offered_actions(state: State, timing: str) -> Offered:
    """Each complete choice of each action that stands by itself with this timing."""
    moves: list[Move] = []
    doubtful: list[Move] = []
    for action, kinds in state.rules.actions_by_timing[timing]:
        if action.name in state.used_actions:
            continue
        actors = [None] if kinds is None else _actors(state, kinds)
        events = [taken_by(state, action, piece) for piece in actors]
        if not (events := [e for e in events if action.when is None or action.when(state, e)]):
            continue
        risky = _always if timing == "free" else state.cuts.risky_choices(state, action)
        first = len(moves)
        for event in events:
            table = _ALONE[state.rules, action.name, event.piece and event.piece.pos]
            found, unsure = offer(state, action, event, table, risky, len(moves) - first)
            moves += found
            doubtful += unsure
    return moves, doubtful


def _actors(state: State, kinds: tuple[int, ...]) -> list[Piece]:
    return pieces_on(state, state.union(kinds) & state.boards[state.side])


def _always(_: Event) -> int:
    return -1


def taken_by(state: State, action: Action, piece: Piece | None) -> Event:
    """The names that an action binds before its choices are made."""
    event = Event(SIDES[state.side])
    event.previous, event.action = state.last_move, action.name
    if piece is not None:
        event.piece, event.mover, event.first_move = piece, piece.type, not piece.moved
    return event


def with_riders(state: State, moves: list[Move], among: list[Move], already: int = 0) -> Offered:
    """These safe moves with each action that can ride on them, and alone if none is due.

    How a rider is spelled depends on the promotions that there are `among` all the moves.
    """
    promoting = {(move.from_square, move.to_square) for move in among if move.promotion}
    offered: list[Move] = []
    doubtful: list[Move] = []
    rules, risky_choices = state.rules, state.cuts.risky_choices

    def add_riders(event: Event) -> None:
        move, first, is_whole_alone = event.move, len(offered), True
        has_letter = move.kind is DROP or (move.from_square, move.to_square) in promoting
        for action in () if event.cancelled or state.result else rules.riders:
            is_its_piece = action.by is None or event.mover in action.by
            if is_its_piece and (action.when is None or action.when(state, event)):
                table, count = _RIDDEN[rules, action.name, move, has_letter], already + len(offered)
                found, unsure = offer(
                    state, action, event, table, risky_choices(state, action), count
                )
                offered.extend(found)
                doubtful.extend(unsure)
                is_whole_alone &= action.optional
        if is_whole_alone:
            offered.insert(first, move)

    for _ in state.cuts.try_each(state, moves, add_riders):
        pass
    return offered, doubtful


def _alone(rules: Ruleset, name: str, square: int | None, chosen: Selection) -> Move:
    place = () if square is None else (rules.board.names[square],)
    uci = ":".join((name, *place, *chosen.words))
    return move_of(MoveParts(ACTION, uci, square, action=name, choices=chosen.held))


def _ridden(rules: Ruleset, name: str, move: Move, has_letter: bool, chosen: Selection) -> Move:
    uci = _spelled(rules, move, rules.actions[name], chosen, has_letter)
    place = move.from_square, move.to_square, move.promotion, move.drop, move.crossed, move.partner
    return move_of(MoveParts(move.kind, uci, *place, name, chosen.held, move))


def _spelled(
    rules: Ruleset, move: Move, action: Action, chosen: Selection, has_letter: bool
) -> str:
    """In a game with one such action, a lone square or type needs no name before it.

    Nor do a type and a square that the move has left, as in `b1c3h`, or after castling `h1e1h`.
    """
    if len(rules.riders) == 1:
        if chosen.lone_square is not None:
            return f"{move.uci()}/{chosen.words[0]}"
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


_ALONE: Lazy[tuple[Ruleset, str, int | None], MovesByChoice] = Lazy(
    lambda key: moves_by_choice(key[0].board, partial(_alone, *key))
)
_RIDDEN: Lazy[tuple[Ruleset, str, Move, bool], MovesByChoice] = Lazy(
    lambda key: moves_by_choice(key[0].board, partial(_ridden, *key)), 2**13
)
