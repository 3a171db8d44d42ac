# Xiangqi on seven by seven, with no river, advisors or elephants.
# Chasing is allowed.
game: "Minixiangqi"
extends: "xiangqi"

board:
  size: 7x7
  zones:
    palace: [c1-e3]
    home: []  # so soldiers step sideways from the start

setup:
  fen: "rcnkncr/p1ppp1p/7/7/7/P1PPP1P/RCNKNCR w"

victory:
  remove: [perpetual_chase]

def is_overdue() = halfmove_clock >= 100

test "a soldier steps sideways at once" {
  legal: [a2b2, a2a3]
}
