# Chess with an extra square at each corner, on which an amazon starts.
game: "Gustav III's Chess"
extends: "amazon"

board:
  size: 10x8
  holes: [a2-a7, j2-j7]

setup:
  fen: "arnbqkbnra/*pppppppp*/*8*/*8*/*8*/*8*/*PPPPPPPP*/ARNBQKBNRA w"

rules:
  promotion:
    pieces: [Amazon, Queen, Rook, Bishop, Knight]

test "the amazon leaps out of its corner" {
  legal: [a1b3]
  illegal: [a1a2]
}
