# Ten files, and two januses, which move like a bishop or a knight.
game: "Janus Chess"
extends: "capablanca"

piece Janus {
  move: slide(diagonal) | leap(2, 1)
  value: 7
  symbol: "J"
}

setup:
  fen: "rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w"

rules:
  castling:
    to: [b1, i1]
  promotion:
    pieces: [Queen, Janus, Rook, Bishop, Knight]

test "the king castles next to the corner" {
  given: "4k5/10/10/10/10/10/10/R3K4R w KQ - 0 1"
  legal: [e1b1, e1i1]
}
