# Chess without castling.
game: "No-castling Chess"

rules:
  castling: false

test "the way is clear in vain" {
  play: [e4, e5, Nf3, Nf6, Bc4, Bc5]
  illegal: [e1g1]
}
