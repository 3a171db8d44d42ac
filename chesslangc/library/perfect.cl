# One piece for each way to combine the rook, the bishop and the knight.
game: "Perfect Chess"
extends: "almost"

extend piece Chancellor { traits: [castle] }
piece Minister { move: slide(diagonal) | leap(2, 1); value: 7; symbol: "M" }
piece General { move: slide(any) | leap(2, 1); value: 12; symbol: "G" }

setup:
  fen: "cmqgkbnr/pppppppp/8/8/8/8/PPPPPPPP/CMQGKBNR w"

rules:
  promotion:
    pieces: [General, Queen, Chancellor, Minister, Rook, Bishop, Knight]

test "the king castles with the chancellor" {
  given: "4k3/8/8/8/8/8/8/C3K3 w Q - 0 1"
  play: [e1c1]
  expect: piece_at(d1).type == Chancellor
}
