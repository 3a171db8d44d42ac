# The first of sixteen equal pieces to reach the far rank wins.
game: "Breakthrough"

piece Pawn {
  move: step(forward) | step(forward-diagonal)
  capture: step(forward-diagonal)
  traits: []
  value: 1
  symbol: "P"
}

setup:
  White Pawn: [a1-h2]
  Black Pawn: [a7-h8]

rules:
  castling: false
  en_passant: false
  promotion: false

victory:
  remove: [checkmate, royal_captured]
  add:
    breakthrough: Pawn on own rank 8
    all_captured: opponent.pieces == 0

# A piece can always move, and never moves back.
draw:
  remove: [stalemate, fifty_moves, repetition]

test "the far rank wins" {
  given: "p7/4P3/8/8/8/8/8/8 w"
  play: [e7f8]
  outcome: White by breakthrough
}
