# White's knights and chancellor against Black's bishops and queen.
# A pawn promotes to what its own side started with.
game: "Chigorin Chess"
extends: "almost"

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 2
  capture: step(forward-diagonal)
  promote: [Chancellor, Rook, Knight] where target on rank 8
  promote: [Queen, Rook, Bishop] where target on rank 1
  must_promote: target on own rank 8
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

setup:
  fen: "rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w"

test "White cannot have a queen" {
  given: "8/P7/7k/8/8/8/8/4K3 w - - 0 1"
  legal: [a7a8c, a7a8n]
  illegal: [a7a8q, a7a8b, a7a8]
}
