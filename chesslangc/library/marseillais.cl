# Two moves a turn, but for White's first turn (the balanced form).
# A check ends the turn at once, and must be answered by the first move of the next.
game: "Marseillais Chess"

turn:
  moves: min(turn_number, 2)
  ends_when: opponent.in_check

test "a check forfeits the second move" {
  play: [e2e4, f7f6, a7a6, d1h5]
  legal: [g7g6]
  illegal: [a6a5]
}
