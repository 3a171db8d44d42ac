# Each snail steps like a king, and leaves a wall behind it. The side with no move loses.
game: "Snail Trail"

board:
  size: 7x7

piece Snail { move: step(any); capture: none; value: 1; symbol: "P" }

effect wall { blocks: all; symbol: "*"; visual: "grey" }

action build {
  timing: with
  choose: spot in squares where square == origin
  do: mark spot with wall
}

setup:
  fen: "6p/7/7/7/7/7/P6 w"

rules:
  castling: false
  en_passant: false
  promotion: false

victory:
  remove: [checkmate, royal_captured, stalemate, repetition]
  add:
    stalemate: opponent.stalemated

test "there is no way back" {
  play: ["a1b2/a1", "g7f6/g7"]
  perft: [7]
}
