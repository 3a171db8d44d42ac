# Chess on a board whose a-file and h-file are joined, so every piece can cross from one to the other.
game: "Cylinder Chess"

board:
  wrap: files

test "a bishop leaves by one side and comes back by the other" {
  play: [b3, e6]
  legal: [c1a3, c1h4, c1g5]
}
