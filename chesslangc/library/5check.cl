# The fifth check wins.
game: "Five-check"

victory:
  checks: checks >= 5

draw:
  insufficient: count(pieces) == 2

test "the FEN counts the checks down" {
  given: "4k3/8/8/8/8/8/8/R3K3 w - - 1+5 0 1"
  play: [a1a8]
  outcome: White by checks
}
