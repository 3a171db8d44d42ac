# No move may give check, and a piece takes over the letter of an inherited one.
game: "Manners"

board:
  size: 5x6

piece Noble {
  move: step(orthogonal) | step(diagonal) where target on rank 3
  capture: step(any) where not attacked(target)
  symbol: "N"
}

setup:
  fen: "rnkbr/pp1pp/5/5/PP1PP/RNKBR w -"

rules:
  check: { cannot_give: true }
  promotion:
    pieces: [Rook, Noble]
