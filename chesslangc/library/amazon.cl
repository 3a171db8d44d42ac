# The queen also leaps like a knight.
game: "Amazon Chess"

piece Amazon {
  move: slide(any) | leap(2, 1)
  value: 12
  symbol: "A"
}

setup:
  replace:
    Queen: Amazon

rules:
  promotion:
    pieces: [Amazon, Rook, Bishop, Knight]

test "an amazon mates alone" {
  given: "7k/8/8/8/8/8/8/K1A5 w - - 0 1"
  play: [c1h6]
  outcome: White by checkmate
}
