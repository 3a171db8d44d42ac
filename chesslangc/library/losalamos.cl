# Chess on six by six, with no bishops, double step or castling.
game: "Los Alamos Chess"
extends: "gardner"

board:
  size: 6x6

setup:
  fen: "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w"

rules:
  promotion:
    pieces: [Queen, Rook, Knight]

test "there are no bishops to promote to" {
  given: "6/P5/5k/6/6/K5 w - - 0 1"
  legal: [a5a6q]
  illegal: [a5a6b]
}
