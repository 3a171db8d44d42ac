# A mark on the origin can answer a check.
game: "Trails"

board:
  size: 5x6

effect trail { blocks: enemy }

setup:
  fen: "rbkbr/p3p/5/5/P3P/RBKBR w -"

trigger leave { when: piece.type == King or piece.type == Bishop; do: mark origin with trail }
