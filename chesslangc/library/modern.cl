# Nine by nine, with a minister, which moves like a bishop or a knight.
# Left out: the optional swap of a bishop with its neighbour.
game: "Modern Chess"

board:
  size: 9x9

piece Minister {
  move: slide(diagonal) | leap(2, 1)
  value: 7
  symbol: "M"
}

setup:
  fen: "rnbqkmbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBMKQBNR w"

rules:
  promotion:
    pieces: [Queen, Minister, Rook, Bishop, Knight]

test "the minister leaps out" {
  legal: [d1c3, d1e3]
}
