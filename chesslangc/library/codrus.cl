# Captures are compulsory, and the side that loses its king wins.
game: "Codrus"
extends: "giveaway"

rules:
  promotion:
    pieces: [Queen, Rook, Bishop, Knight]

victory:
  remove: [all_lost]
  add:
    king_lost: count(King) == 0

test "losing the king wins" {
  given: "8/8/8/8/3k4/8/P2K4/8 w - - 0 1"
  play: [Kd3, Kxd3]
  outcome: White by king_lost
}
