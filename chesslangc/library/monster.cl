# White has only a king and four pawns, but moves twice in each turn.
# A king is in check if the opponent's whole turn could take it.
game: "Monster Chess"

setup:
  White King: [e1]
  White Pawn: [c2-f2]

turn:
  moves: if player == White then 2 else 1
  check: at_end

test "White's king may take a guarded piece and step back" {
  given: "3rk3/8/8/8/8/8/3q4/4K3 w - - 0 1"
  play: [e1d2]
  illegal: [d2d1, d2d3]
  legal: [d2e1]
}

test "White's king can mate alone" {
  given: "k7/8/8/8/1K6/8/8/8 w - - 0 1"
  play: [b4b5, b5b6]
  outcome: White by checkmate
}
