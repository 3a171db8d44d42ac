"""What a position is worth when nothing more is known of the game than its piece values."""

from chesslang import BLACK, WHITE, Game, Move, Piece


def _worth(kind: type[Piece]) -> float:
    """A type with no `value` counts as 1: otherwise a game that gives none has nothing to win."""
    return kind.value or 1


class Material:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._worths = {name: _worth(kind) for name, kind in game.spec.piece_types.items()}
        self.scale = max(map(abs, self._worths.values()))

    def lead(self) -> float:
        """White's, on the board and in hand, in units of the most valuable type."""
        game, worths, lead = self._game, self._worths, 0.0
        for piece in game.pieces():
            lead += -worths[piece.type] if piece.side else worths[piece.type]
        for side, sign in ((WHITE, 1), (BLACK, -1)):
            for name, count in game.hand(side).items():
                lead += sign * count * worths[name]
        return lead / self.scale

    def promise(self, move: Move) -> float:
        """A guess at what a move gains, to try the likely ones first. 0 for a quiet move."""
        if move.from_square is None or move.to_square is None:
            return 0
        gain = self._worths[move.promotion] if move.promotion else 0
        victim, mover = self._game.piece_at(move.to_square), self._game.piece_at(move.from_square)
        if victim and mover and victim.side != mover.side:
            gain += self._worths[victim.type] - self._worths[mover.type] / self.scale / 2
        return gain
