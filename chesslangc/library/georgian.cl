# Amazon Chess without castling or en passant.
game: "Georgian Chess"
extends: "amazon"

rules:
  castling: false
  en_passant: false

test "a double step is safe" {
  play: [e4, a6, e5, d5]
  illegal: [e5d6]
}
