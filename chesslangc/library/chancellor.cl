# Nine by nine, with a chancellor beside the king.
game: "Chancellor Chess"
extends: "almost"

board:
  size: 9x9

setup:
  fen: "rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w"

rules:
  promotion:
    pieces: [Queen, Chancellor, Rook, Bishop, Knight]

test "pawns promote on the ninth rank" {
  given: "8k/9/P8/9/9/9/9/9/K8 w - - 0 1"
  play: [a7a8, i9i8, a8a9c]
  expect: piece_at(a9).type == Chancellor
}
