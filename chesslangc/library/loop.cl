# Crazyhouse in which a promoted piece keeps its rank when it is captured.
game: "Loop Chess"
extends: "crazyhouse"

trigger pocket {
  on: capture
  do: create captured.type at hand
}

rules:
  fifty_move_rule: true
  progress: capture or drop or piece.type == Pawn

test "a promoted queen goes to hand as a queen" {
  given: "r7/7P/8/8/8/8/8/k1K5[] w - - 0 1"
  play: [h7h8q, a8h8, c1c2]
  legal: ["Q@e4"]
  illegal: ["P@e4"]
}
