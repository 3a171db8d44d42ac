"""The moves of one board, ready made, so that listing them costs by the piece and not the move."""

from chesslang.board.geometry import Geometry
from chesslang.board.moves import DROP, EN_PASSANT, STEP, Move, MoveParts, changed, move_of
from chesslang.board.space import Space
from chesslang.lazy import Lazy

MovesByTargets = Lazy[int, tuple[Move, ...]]  # From a bitboard of targets to the moves onto them.


class MoveTable:
    def __init__(self, board: Geometry) -> None:
        self._board = board
        # By origin, then target.
        self.plain: Lazy[int, Lazy[int, Move]] = Lazy(self._plain_from)
        # By a plain move, the new type, and the letter that spells it.
        self.promotions: Lazy[tuple[Move, str, str], Move] = Lazy(_promotion)
        # By the step that it would be if there were nothing to take.
        self.en_passant: Lazy[Move, Move] = Lazy(lambda step: changed(step, kind=EN_PASSANT))
        # By origin; by the difference between target and origin; and by type and symbol.
        self.by_targets: Lazy[int, MovesByTargets] = Lazy(self._steps_from)
        self.shifted: Lazy[int, MovesByTargets] = Lazy(self._shifted_by)
        self.drops: Lazy[tuple[str, str], MovesByTargets] = Lazy(self._drops_of)

    def _plain_from(self, origin: int) -> Lazy[int, Move]:
        names, midpoint = self._board.names, self._board.midpoint

        def step(target: int) -> Move:
            uci, crossed = names[origin] + names[target], midpoint(origin, target)
            return move_of(MoveParts(STEP, uci, origin, target, None, None, crossed))

        return Lazy(step)

    def _steps_from(self, origin: int) -> MovesByTargets:
        return _by_targets(self.plain[origin], 2**16 // self._board.size)

    def _shifted_by(self, shift: int) -> MovesByTargets:
        return _by_targets(Lazy(lambda target: self.plain[target - shift][target]), 2**14)

    def _drops_of(self, key: tuple[str, str]) -> MovesByTargets:
        name, symbol = key

        def drop(target: int) -> Move:
            uci = f"{symbol}@{self._board.names[target]}"
            return move_of(MoveParts(DROP, uci, None, target, drop=name))

        return _by_targets(Lazy(drop), 2**13)


def _promotion(key: tuple[Move, str, str]) -> Move:
    step, name, letter = key
    return changed(step, uci=step.uci() + letter, promotion=name)


def _by_targets(move_to: Lazy[int, Move], limit: int) -> MovesByTargets:
    def moves_onto(targets: int) -> tuple[Move, ...]:
        found = []
        while targets:
            target = targets.bit_length() - 1
            targets ^= 1 << target
            found.append(move_to[target])
        return tuple(found)

    return Lazy(moves_onto, limit)


_tables: dict[Space, MoveTable] = {}


def move_table(board: Geometry) -> MoveTable:
    return _tables.get(board.space) or _tables.setdefault(board.space, MoveTable(board))
