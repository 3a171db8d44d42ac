# Ten files, and two pieces that add the knight's leap to the bishop and the rook.
game: "Capablanca Chess"

board:
  size: 10x8

piece Archbishop {
  move: slide(diagonal) | leap(2, 1)
  value: 7
  symbol: "A"
}

piece Chancellor {
  move: slide(orthogonal) | leap(2, 1)
  value: 8
  symbol: "C"
}

setup:
  fen: "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w"

rules:
  castling:
    to: [c1, i1]
  promotion:
    pieces: [Queen, Chancellor, Archbishop, Rook, Bishop, Knight]

test "the king castles three squares" {
  given: "5k4/10/10/10/10/10/10/R4K3R w KQ - 0 1"
  play: [f1i1]
  expect: piece_at(h1).type == Rook
}
