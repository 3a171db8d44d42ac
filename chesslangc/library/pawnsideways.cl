# Pawns may also step sideways, without capturing.
game: "Pawn-sideways Chess"

piece Pawn {
  move: step(forward) | step(sideways)
  move: step(forward, 2) where clear and origin on own rank 2
  capture: step(forward-diagonal)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

rules:
  progress: capture or piece.type == Pawn and target.rank != origin.rank

test "a pawn steps aside" {
  play: [e2e4, e7e5]
  legal: [e4d4, e4f4]
}
