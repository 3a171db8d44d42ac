# A captor leaves a piece behind it.
game: "Brood"

board:
  size: 5x6

setup:
  fen: "rnkbr/pp1pp/5/5/PP1PP/RNKBR w -"

trigger hatch { on: capture; when: piece.type == Rook or piece.type == Pawn; do: create Knight at origin }
