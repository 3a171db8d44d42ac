# Ten by ten, with ten kinds of piece. Pawns start on the third rank, and there is no castling.
game: "TenCubed Chess"

board:
  size: 10x10

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 3
  capture: step(forward-diagonal)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

piece Archbishop { move: slide(diagonal) | leap(2, 1); value: 7; symbol: "A" }
piece Marshal { move: slide(orthogonal) | leap(2, 1); value: 8; symbol: "M" }
piece Champion { move: step(orthogonal) | step(any, 2); value: 4; symbol: "C" }
piece Wizard { move: step(diagonal) | leap(3, 1); value: 4; symbol: "W" }

setup:
  fen: "2cwamwc2/1rnbqkbnr1/pppppppppp/10/10/10/10/PPPPPPPPPP/1RNBQKBNR1/2CWAMWC2 w"

rules:
  castling: false
  promotion:
    pieces: [Queen, Marshal, Archbishop]

test "the wizard leaps over the pawns" {
  legal: [d1c4, d1e4]
}
