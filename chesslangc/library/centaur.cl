# Ten files, and two centaurs, which move like a king or a knight.
game: "Centaur Chess"
extends: "capablanca"

piece Centaur {
  move: step(any) | leap(2, 1)
  value: 6
  symbol: "C"
}

setup:
  fen: "rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w"

rules:
  promotion:
    pieces: [Queen, Centaur, Rook, Bishop, Knight]

test "a centaur leaps and steps" {
  play: [b1c3, a7a6]
  legal: [c3c4, c3d5]
  illegal: [c3c5]
}
