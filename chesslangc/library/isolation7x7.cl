# Isolation on seven by seven.
game: "Isolation 7x7"
extends: "isolation"

board:
  size: 7x7
  zones:
    start: [d1, d7]

setup:
  fen: "3p3/7/7/7/7/7/3P3 w"

test "five steps, and then 46 squares" {
  perft: [230]
}
