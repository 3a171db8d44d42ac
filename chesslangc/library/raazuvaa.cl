# The chess of the Maldives, with no double step and no castling.
game: "Raazuvaa"
extends: "nocastle"

piece Pawn {
  move: step(forward)
  capture: step(forward-diagonal)
  traits: [promote]
  value: 1
  symbol: "P"
}

test "pawns step once" {
  legal: [e2e3]
  illegal: [e2e4]
}
