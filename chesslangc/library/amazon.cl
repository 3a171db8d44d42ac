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
  given: "7k/8/8/8/8/5A2/8/K7 w - - 0 1"
  play: [f3f6]
  outcome: none
  play: [h8h7]
  outcome: none
}
