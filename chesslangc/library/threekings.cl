# Two more kings stand in for the rooks, and losing any king loses. There is no check.
game: "Three Kings"
extends: "extinction"

setup:
  replace:
    Rook: King

rules:
  castling: false
  promotion:
    pieces: [Queen, Rook, Bishop, Knight]

victory:
  remove: [extinction]
  add:
    king_captured: count(opponent.King) < 3

test "one king is enough" {
  play: [g3, b6, Bg2, h6, Bxa8]
  outcome: White by king_captured
}
