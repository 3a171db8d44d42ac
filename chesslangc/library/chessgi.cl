# Loop Chess in which a pawn may also be dropped on its own first rank.
game: "Chessgi"
extends: "loop"

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 2
  capture: step(forward-diagonal)
  drop: where not target on own rank 8
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

test "a pawn drops on the first rank" {
  given: "4k3/8/8/8/8/8/8/4K3[P] w - - 0 1"
  legal: ["P@a1"]
  illegal: ["P@a8"]
}
