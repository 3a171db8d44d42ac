# Each knight may repeat its leap in a straight line.
game: "Nightrider Chess"

piece Nightrider {
  move: slide(leap(2, 1))
  value: 5
  symbol: "N"
}

setup:
  replace:
    Knight: Nightrider

rules:
  promotion:
    pieces: [Queen, Rook, Bishop, Nightrider]

test "three leaps take a pawn" {
  legal: [b1c3, b1d5, b1e7]
}
