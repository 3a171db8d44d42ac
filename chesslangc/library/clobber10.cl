# Clobber on ten by ten.
game: "Clobber 10x10"
extends: "clobber"

board:
  size: 10x10

setup:
  fen: "PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP w"

test "each pair of neighbours gives a move" {
  perft: [180]
}
