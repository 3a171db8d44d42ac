# Capablanca Chess with the king on the e-file.
game: "Embassy Chess"
extends: "capablanca"

setup:
  fen: "rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQKCABNR w"

rules:
  castling:
    to: [b1, h1]

test "the king castles three squares" {
  given: "4k5/10/10/10/10/10/10/R3K4R w KQ - 0 1"
  legal: [e1b1, e1h1]
}
