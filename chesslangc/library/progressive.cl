# White moves once, Black twice, White three times, and so on. These are the Scottish rules:
# a check ends the turn at once, and must be answered by the first move of the next.
game: "Progressive Chess"

turn:
  moves: turn_number
  ends_when: opponent.in_check

test "three moves mate" {
  play: [e4, e5, Nc6, Bc4, Qh5, Qxf7]
  outcome: White by checkmate
}
