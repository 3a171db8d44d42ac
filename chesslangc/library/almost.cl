# The queen gives way to the chancellor, a rook that also leaps like a knight.
game: "Almost Chess"

piece Chancellor {
  move: slide(orthogonal) | leap(2, 1)
  value: 8
  symbol: "C"
}

setup:
  replace:
    Queen: Chancellor

rules:
  promotion:
    pieces: [Chancellor, Rook, Bishop, Knight]

test "the chancellor leaps out" {
  legal: [d1c3, d1e3]
}
