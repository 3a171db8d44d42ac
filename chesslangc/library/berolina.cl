# Pawns move diagonally and capture straight ahead.
game: "Berolina Chess"

piece Pawn {
  move: step(forward-diagonal)
  move: step(forward-diagonal, 2) where clear and origin on own rank 2
  capture: step(forward)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

test "en passant is straight ahead too" {
  given: "4k3/8/8/8/3p4/8/2P5/4K3 w - - 0 1"
  play: [c2e4, d4d3]
  expect: White.pieces == 1
}
