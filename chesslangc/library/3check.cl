# The third check wins.
game: "Three-check"

victory:
  checks: checks >= 3

draw:
  insufficient: count(pieces) == 2

test "the third check wins" {
  play: [e2e4, e7e5, f1c4, a7a6, c4f7, e8f7, d1h5, g7g6]
  outcome: none
  play: [h5g6]
  outcome: White by checks
}
