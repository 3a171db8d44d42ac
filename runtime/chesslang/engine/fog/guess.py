"""A position made from nothing but a side's view and its legal moves."""

import random
from collections import Counter
from typing import Any, NamedTuple

from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.board.moves import ACTION, ANSWER, CASTLING, EN_PASSANT, Move
from chesslang.board.pieces import Fields, Piece
from chesslang.engine.fog.sight import Sight, lay_sight, sight_of
from chesslang.engine.moves.turn import Pending
from chesslang.engine.position import changes
from chesslang.engine.position.digest import digest
from chesslang.engine.position.state import State
from chesslang.events import Event
from chesslang.sides import SIDES, Side


class Turn(NamedTuple):
    """What a side knows because it is to move."""

    legal: tuple[Move, ...] = ()
    made: int = 0
    used_actions: tuple[str, ...] = ()
    double_step: Move | None = None
    pending: Pending | None = None  # Its event has squares in place of pieces.


class Knowledge(NamedTuple):
    sight: Sight
    turn: Turn

    def lay(self, state: State) -> None:
        """What cannot be seen is left out."""
        lay_sight(state, self.sight, keeps_secrets=False)
        self._lay_turn(state)

    def lay_guess(self, seed: float, state: State) -> None:
        """What cannot be seen is taken to be as it was at the start."""
        lay_sight(state, self.sight, keeps_secrets=True)
        _fill_the_fog(state, self, random.Random(seed))
        state.extras = digest(state) if state.rules.counts_positions else None
        self._lay_turn(state)

    def _lay_turn(self, state: State) -> None:
        legal, state.made, state.used_actions, state.double_step, pending = self.turn
        state.legal = list(legal)
        if pending:
            state.pending = pending._replace(event=_with_pieces(state, pending.event))
            state.extras = None


def knowledge_of(state: State, side: Side | None, legal: list[Move]) -> Knowledge:
    if side is None or side.number != state.side or not legal:
        return Knowledge(sight_of(state, side), Turn())
    # The order in which moves are found depends on pins and checks, which may be unseen.
    legal = sorted(legal, key=Move.uci)
    step = state.double_step if any(move.kind is EN_PASSANT for move in legal) else None
    # A move tells of the pieces that make it, and en passant of the pawn that it takes.
    named = (each for move in legal for each in (move.from_square, move.partner))
    known = bitboard_of(each for each in named if each is not None) & state.boards[side.number]
    sight = sight_of(state, side, known | (1 << step.to_square if step else 0))
    pending = state.pending and state.pending._replace(
        event=_without_pieces(state, sight, state.pending), answers=legal, agenda=()
    )
    return Knowledge(sight, Turn(tuple(legal), state.made, state.used_actions, step, pending))


def _without_pieces(state: State, sight: Sight, pending: Pending) -> Event:
    """A piece becomes its square, or -1 if it is not seen."""

    def square(piece: Piece) -> int:
        return piece.pos if state.is_on_board(piece) and piece.pos in sight.pieces else -1

    event, on = pending.event, pending.question.on
    own = {name: getattr(event, name) for name in ("mover", "origin", "target", "promotion")}
    return Event(event.player).having(
        **own,
        piece=event.piece and square(event.piece),
        captured=-1 if on == "capture" else None,
        king=square(event.king) if on == "check" else None,
        subjects=tuple(map(square, event.subjects)),
    )


def _with_pieces(state: State, event: Event) -> Event:
    def piece(square: Any) -> Piece | None:
        if square is None or square >= 0:
            return None if square is None else state.squares[square]
        return state.rules.piece_types[0](0, 1 - state.side, event.target or 0, Fields())

    names = {name: piece(getattr(event, name)) for name in ("piece", "captured", "king")}
    return event.having(**names, subjects=tuple(map(piece, event.subjects)))


def _fill_the_fog(state: State, known: Knowledge, rng: random.Random) -> None:
    """Missing pieces go back to where they began. A royal whose home is in view goes elsewhere."""
    rules, legal = state.rules, known.turn.legal
    named = bitboard_of(move.to_square for move in legal if move.to_square is not None)
    named |= _landings(state, legal)
    fog = rules.board.everywhere & ~(known.sight.visible | rules.holes | state.occupied | named)
    missing = Counter((rules.type_of(man), man.side) for man in rules.setup.men.values())
    missing.subtract((type(piece), piece.side) for piece in filter(None, state.squares))
    homes = sorted(rules.setup.men.items())
    rng.shuffle(homes)
    homes.sort(key=lambda home: not rules.type_of(home[1]).royal)
    for home, man in homes:
        kind = rules.type_of(man)
        if missing[kind, man.side] > 0 and (kind.royal or man.side != state.side):
            if free := fog & 1 << home or (fog if kind.royal else 0):
                square = rng.choice(squares_of(free))
                changes.create(state, kind, square, SIDES[man.side])
                missing[kind, man.side] -= 1
                fog ^= 1 << square
    for square in squares_of(_chosen_pieces(state, known.turn)):
        changes.create(state, rules.piece_types[0], square, SIDES[1 - state.side])


def _landings(state: State, legal: tuple[Move, ...]) -> int:
    """A piece that was made up on one of these squares would be in the way of a legal move."""
    found = 0
    for move in legal:
        if move.kind is CASTLING:
            castle = state.castles.by_move[move.base or move]
            found |= castle.path | castle.landings
        elif move.kind not in (ACTION, ANSWER) and move.to_square is not None:
            found |= 1 << move.to_square
    return found


def _chosen_pieces(state: State, turn: Turn) -> int:
    """A choice of a piece shows that one stands there, if not what it is."""
    found = 0
    for move in turn.legal:
        rule = (
            state.rules.actions[move.action]
            if move.action
            else turn.pending and turn.pending.question
        )
        pairs = zip(rule.choices if rule else (), move.choices, strict=False)
        chosen: list[Any] = [held for choice, held in pairs if choice.kind == "piece"]
        # An action that rides on a move may choose the piece that has just landed.
        found |= bitboard_of(chosen) & ~_landings(state, (move,))
    return found
