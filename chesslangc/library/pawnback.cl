# Pawns may also step back, without capturing, as far as their second rank.
game: "Pawn-back Chess"

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 2
  move: step(backward) where target not on own rank 1
  capture: step(forward-diagonal)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

rules:
  progress: capture or piece_at(target).type != piece.type

test "a pawn retreats" {
  play: [e4, e5, Ke2, Ke7]
  legal: [e4e3]
  illegal: [d2d1, e2e1q]
}
