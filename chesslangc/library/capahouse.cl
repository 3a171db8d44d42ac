# Capablanca Chess with the drops of Crazyhouse.
game: "Capahouse"
extends: "capablanca"

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 2
  capture: step(forward-diagonal)
  drop: where not (target on rank 1 or target on rank 8)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

trigger pocket {
  on: capture
  do: create captured.base_type at hand
}

rules:
  progress: capture or drop or piece.type == Pawn

test "a captured chancellor comes back" {
  given: "5k4/10/10/10/10/10/5c4/5K4[] w - - 0 1"
  play: [f1f2, f8f7]
  legal: ["C@j8"]
}
