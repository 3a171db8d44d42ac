# Capablanca Chess with a shuffled back rank. Castling ends on the same squares as in that game.
game: "Capablanca Random Chess"
extends: "capablanca"

setup:
  shuffle: chess960

test "castling is spelled as the king taking its rook" {
  given: "5k4/10/10/10/10/10/10/5K1R2 w H - 0 1"
  play: [f1h1]
  expect: piece_at(i1).type == King and piece_at(h1).type == Rook
}
