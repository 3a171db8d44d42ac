"""Refuses a position that play from the game's setup cannot reach."""

from collections import Counter
from typing import ClassVar

from chesslang.engine.history import History
from chesslang.errors import InvalidPositionError
from chesslang.geometry import squares_of
from chesslang.notation.fen_reader import Fen, Man
from chesslang.pieces import Piece, PieceType
from chesslang.reach import Reach
from chesslang.sides import SIDES


class Plausibility(History):
    only_moves_place_pieces: ClassVar[bool] = False  # no action makes, moves or changes one

    _setup: ClassVar[Fen]
    _by_symbol: ClassVar[dict[str, PieceType]]

    __slots__ = ()

    def refuse_impossible(self, *, from_fen: bool) -> None:
        self._refuse_impossible_royals()
        if from_fen and self.only_moves_place_pieces:
            self._refuse_extra_royals()
            self._refuse_impossible_ranks()
            if not (self.may_give_check or self.triggers) and self.in_check(SIDES[self.side]):
                raise InvalidPositionError(
                    f"{SIDES[self.side]} is in check, but no move may give check"
                )

    def _refuse_impossible_royals(self) -> None:
        for side in SIDES:
            if self.royals_are_certain and self.lost_royals(side):
                royal = next(each.type for each in self._by_symbol.values() if each.royal)
                raise InvalidPositionError(f"{side} has no {royal}")
        waiting = SIDES[1 - self.side]
        if self.must_escape_check and self.royals(self.side) and self.in_check(waiting):
            raise InvalidPositionError(
                f"{waiting} is in check, but it is {waiting.opponent}'s turn"
            )

    def _refuse_extra_royals(self) -> None:
        supply = Counter(man[:2] for man in (*self._setup.men.values(), *self._setup.hand))
        for (symbol, side), most in supply.items():
            royal = self._by_symbol[symbol]
            if royal.royal and self.royals_are_certain and royal.demotes_to is None:
                if (count := self.army(SIDES[side], royal).bit_count()) > most:
                    raise InvalidPositionError(
                        f"{SIDES[side]} has {count} of {royal.type}, but starts with {most} "
                        "and can never gain one"
                    )

    def _refuse_impossible_ranks(self) -> None:
        """Pawns and their like on a back rank, unless the setup or a drop can put them there."""
        board, setup = self.board, self._setup.men
        for piece in self.pieces_on(board.rank_mask(0) | board.rank_mask(board.height - 1)):
            man, row = Man(piece.symbol, piece.side), board.rank_mask(board.rank(piece.pos))
            if man not in setup.values() or any(setup.get(s) == man for s in squares_of(row)):
                continue
            is_first = (board.rank(piece.pos) == 0) == (piece.side == 0)
            fault = self._retreat(piece, row) if is_first else self._missed_promotion(piece)
            if fault and not (self.has_hands and piece.drops(self, piece.owner, row)):
                square = board.names[piece.pos]
                raise InvalidPositionError(f"{piece.owner}'s {piece.type} on {square} {fault}")

    def _retreat(self, piece: Piece, row: int) -> str:
        if "promote" not in piece.traits or piece.demotes_to:
            return ""
        origins = (each.origins_of[s] for each in _reaches(piece) for s in squares_of(row))
        return "" if any(each & ~row for each in origins) else "cannot have gone back there"

    def _missed_promotion(self, piece: Piece) -> str:
        is_stuck = not any(each.routes_from[piece.pos] for each in _reaches(piece))
        if (is_stuck or "promote" in piece.traits) and not piece.demotes_to:
            if None not in piece.promotions(self, piece.pos):
                return "must have promoted"
        return ""


def _reaches(piece: Piece) -> list[Reach]:
    return [each[piece.side] for each in (*piece.move_patterns, *piece.capture_patterns)]
