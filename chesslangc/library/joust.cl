# Snail Trail for two knights on a chessboard.
game: "Joust"
extends: "snailtrail"

board:
  size: 8x8

piece Knight { move: leap(2, 1); capture: none; value: 3; symbol: "N" }

setup:
  fen: "8/8/8/4n3/3N4/8/8/8 w"

test "a knight cannot go back" {
  play: ["d4b3/d4", "e5g6/e5"]
  illegal: ["b3d4/b3"]
}
