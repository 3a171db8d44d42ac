# A piece may capture or give check only while another piece of its side guards it.
game: "Patrol Chess"

rules:
  restrict:
    unguarded: capture and count(player.pieces attacking origin) == 0

# A guarded king gives check, so one knight is enough to mate.
draw:
  remove: [insufficient]

test "a capture needs a guard" {
  play: [e4, d5]
  illegal: [e4d5]
  play: [Nc3, a6]
  legal: [e4d5, c3d5]
}

test "a king and a knight can mate" {
  given: "k7/1K6/8/8/4N3/8/8/8 w - - 0 1"
  play: [Nc5]
  outcome: White by checkmate
}
