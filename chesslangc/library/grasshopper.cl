# A rank of grasshoppers stands behind the pawns, which step only once.
game: "Grasshopper Chess"

piece Pawn {
  move: step(forward)
  capture: step(forward-diagonal)
  traits: [promote]
  value: 1
  symbol: "P"
}

# Along a queen's lines, over one piece, to the square just behind it.
piece Grasshopper {
  move: hop(any, 1)
  value: 2
  symbol: "G"
}

setup:
  fen: "rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w"

rules:
  en_passant: false
  promotion:
    pieces: [Queen, Rook, Bishop, Knight, Grasshopper]

test "a grasshopper lands just behind its hurdle" {
  legal: [a2a4, a2c4]
  illegal: [a2a5]
}
