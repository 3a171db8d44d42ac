# Capablanca Chess with every pawn defended at the start.
game: "Gothic Chess"
extends: "capablanca"

setup:
  fen: "rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w"

test "the chancellor and the archbishop flank the king" {
  expect: piece_at(e1).type == Chancellor and piece_at(g1).type == Archbishop
}
