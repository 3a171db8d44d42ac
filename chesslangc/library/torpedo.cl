# Pawns may step twice from any rank.
game: "Torpedo Chess"

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear
  capture: step(forward-diagonal)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

test "any double step can be taken en passant" {
  play: [e2e3, d7d5, e3e5]
  legal: [d5e4]
}
