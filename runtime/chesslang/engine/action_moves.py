"""The moves that a game's actions offer, before they are judged."""

from chesslang.board.moves import ACTION, DROP, Move, MoveParts, changed, move_of
from chesslang.board.pieces import Piece
from chesslang.engine.choices import Selection, lone_square, selections
from chesslang.engine.declarations import Action
from chesslang.engine.queries import pieces_on
from chesslang.engine.state import State
from chesslang.engine.steps import try_move
from chesslang.events import Event
from chesslang.sides import SIDES


def offered_actions(state: State, timing: str) -> list[Move]:
    """Each complete choice of each action that stands by itself with this timing."""
    moves: list[Move] = []
    for action in state.rules.actions.values():
        if action.timing == timing and action.name not in state.used_actions:
            start = len(moves)
            for piece in _actors(state, action):
                moves += _moves_of(state, action, piece, len(moves) - start)
    return moves


def _actors(state: State, action: Action) -> list[Piece] | list[None]:
    if action.by is None:
        return [None]
    return pieces_on(state, state.union(state.rules.kinds_of(action.by)) & state.boards[state.side])


def _moves_of(state: State, action: Action, piece: Piece | None, already: int) -> list[Move]:
    event = Event(SIDES[state.side])
    event.previous, event.action = state.last_move, action.name
    head, square = action.name, None
    if piece is not None:
        event.piece, event.mover, event.first_move = piece, piece.type, not piece.moved
        head, square = f"{head}:{state.rules.board.names[piece.pos]}", piece.pos
    if action.when and not action.when(state, event):
        return []
    return [
        move_of(
            MoveParts(ACTION, ":".join((head, *words)), square, action=action.name, choices=held)
        )
        for _, held, words in selections(state, action, event, already)
    ]


def with_riders(state: State, move: Move, may_promote: bool, already: int) -> list[Move]:
    """The move with each action that can ride on it, and alone if none is due.

    `may_promote` says that some move between these two squares is a promotion.
    """
    moves: list[Move] = []

    def is_whole_alone(event: Event) -> bool:
        moves.clear()  # A trial starts again if a trigger fails in it.
        riders = [] if event.cancelled or state.result else state.rules.riders
        due = [action for action in riders if _applies(state, action, event)]
        for action in due:
            for selection in selections(state, action, event, already + len(moves)):
                uci = move.uci() + _suffix(
                    state, action, selection, may_promote or move.kind is DROP
                )
                held = selection.held
                moves.append(changed(move, uci=uci, action=action.name, choices=held, base=move))
        return all(action.optional for action in due)

    return [move, *moves] if try_move(state, move, is_whole_alone) else moves


def _applies(state: State, action: Action, event: Event) -> bool:
    is_its_piece = action.by is None or event.mover in action.by
    return is_its_piece and (action.when is None or action.when(state, event))


def _suffix(state: State, action: Action, selection: Selection, has_letter: bool) -> str:
    """In a game with one such action, a lone square or type needs no name before it."""
    if len(state.rules.riders) == len(action.choices) == 1:
        kind, word = action.choices[0].kind, selection.words[0]
        if lone_square(state, action, selection) is not None:
            return f"/{word}"
        chosen = state.rules.types.get(str(selection.held[0])) if kind == "type" else None
        if chosen and len(chosen.symbol) == 1 and not has_letter:
            return chosen.symbol.lower()
    return "/" + ":".join((action.name, *selection.words))
