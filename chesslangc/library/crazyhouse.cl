# A captured piece changes sides, and may be dropped on an empty square instead of a move.
game: "Crazyhouse"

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
  fifty_move_rule: false

test "a promoted piece goes to hand as a pawn" {
  given: "r7/7P/8/8/8/8/8/k1K5[] w - - 0 1"
  play: [h7h8q, a8h8, c1c2]
  legal: ["P@e4"]
  illegal: ["Q@e4", "P@e1"]
}
