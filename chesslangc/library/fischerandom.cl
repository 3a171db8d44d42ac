# Chess with a shuffled back rank. Castling ends on the same squares as in chess.
game: "Chess960"

setup:
  shuffle: chess960

rules:
  castling:
    to: [c1, g1]

test "castling is spelled as the king taking its rook" {
  given: "4k3/8/8/8/8/8/8/RK6 w A - 0 1"
  play: [b1a1]
  expect: piece_at(c1).type == King and piece_at(d1).type == Rook
}
