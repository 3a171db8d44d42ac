# Omega Chess on a smaller board: ten by eight, with a wizard's square beyond each corner.
game: "Omicron Chess"
extends: "tencubed"

board:
  size: 12x10
  holes: [b1-k1, b10-k10, a2-a9, l2-l9]

setup:
  fen: "w**********w/*crnbqkbnrc*/*pppppppppp*/*10*/*10*/*10*/*10*/*PPPPPPPPPP*/*CRNBQKBNRC*/W**********W w"

rules:
  castling:
    to: [e2, i2]
  promotion:
    pieces: [Queen, Rook, Bishop, Knight, Champion, Wizard]
    rank: 9

test "the wizard leaps in" {
  legal: [a1b4]
}
