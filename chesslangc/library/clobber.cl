# Every move takes a neighbour along a rank or file. The side with no move loses.
game: "Clobber"

board:
  size: 5x6

piece Stone {
  move: none
  capture: step(orthogonal)
  value: 1
  symbol: "P"
}

setup:
  fen: "PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w"

rules:
  castling: false
  en_passant: false
  promotion: false

victory:
  remove: [checkmate, royal_captured, stalemate, fifty_moves, repetition]

look:
  glyphs: { Stone: " " }

test "the last capture wins" {
  given: "p4/5/5/5/5/Pp3 w"
  play: [a1b1]
  outcome: White by no_moves
}
