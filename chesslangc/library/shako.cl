# Chess on ten by ten, with the cannon of Xiangqi and an elephant.
game: "Shako"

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

piece Cannon {
  move: slide(orthogonal)
  capture: hop(orthogonal)
  value: 4
  symbol: "C"
}

piece Elephant {
  move: step(diagonal) | step(diagonal, 2)
  value: 3
  symbol: "E"
}

setup:
  fen: "c8c/ernbqkbnre/pppppppppp/10/10/10/10/PPPPPPPPPP/ERNBQKBNRE/C8C w"

rules:
  castling:
    to: [d2, h2]
    with: [b2, i2]
  promotion:
    pieces: [Queen, Rook, Bishop, Knight, Cannon, Elephant]

test "castling is on the second rank" {
  given: "10/5k4/10/10/10/10/10/10/1R3K2R1/10 w KQ - 0 1"
  play: [f2h2]
  expect: piece_at(g2).type == Rook
}
