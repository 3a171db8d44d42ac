# The king moves like a knight, and two men, who move like kings, stand in for the knights.
game: "Knightmate"

piece King {
  move: leap(2, 1)
  traits: [royal, castle]
  symbol: "K"
}

piece Man {
  move: step(any)
  value: 3
  symbol: "M"
}

setup:
  replace:
    Knight: Man

rules:
  promotion:
    pieces: [Queen, Rook, Bishop, Man]

test "the king leaps out" {
  legal: [e1d3, e1f3]
  illegal: [b1c3]
}
