# The side that is checkmated wins.
game: "Misère Chess"

victory:
  checkmate: player.checkmated

test "the fool wins" {
  play: [f3, e5, g4, Qh4]
  outcome: White by checkmate
}
