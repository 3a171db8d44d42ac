# An amazon moves like a queen, then shoots an arrow the same way, which blocks its square for good.
# Nothing is captured, and the side with no move loses.
game: "Game of the Amazons"
extends: "snailtrail"

board:
  size: 10x10

piece Amazon { move: slide(any); capture: none; value: 9; symbol: "Q" }

action build {
  timing: with
  choose: spot in squares in reach of piece
  do: mark spot with wall
}

setup:
  fen: "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w"

test "the well-known number of first moves" {
  perft: [2176]
}
