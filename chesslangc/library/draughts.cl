# Checkers. Pieces capture by jumping, a jump is compulsory, and a side with no move loses.
# Each jump of a chain is a move of its own.
game: "English Draughts"

piece Man {
  move: step(forward-diagonal)
  capture: step(forward-diagonal, 2) takes pieces in between(origin, target)
  traits: [promote]
  value: 2
  symbol: "M"
}

piece King {
  move: step(diagonal)
  capture: step(diagonal, 2) takes pieces in between(origin, target)
  traits: []
  value: 3
  symbol: "K"
}

setup:
  fen: "1m1m1m1m/m1m1m1m1/1m1m1m1m/8/8/M1M1M1M1/1M1M1M1M/M1M1M1M1 w"

turn:
  again: capture and promotion == null

rules:
  castling: false
  en_passant: false
  promotion:
    pieces: [King]
  must:
    jump: capture
  restrict:
    chain: moves_made > 0 and not (capture and piece == last_move.piece)

victory:
  remove: [checkmate, royal_captured]

# Forty moves each with no jump and no move of a man.
draw:
  remove: [stalemate]
  replace:
    fifty_moves: halfmove_clock >= 80

look:
  glyphs: { Man: " ", King: "♛" }

test "the first moves" {
  perft: [7, 49, 302]
}

test "a chain must be finished by the piece that began it" {
  given: "7m/8/3m4/8/1m3m2/M3M3/8/8 w"
  only: [a3c5, e3g5]
  play: [a3c5]
  only: [c5e7]
}

test "crowning ends the turn" {
  given: "8/2m1m3/1M6/8/8/8/8/8 w"
  play: [b6d8k]
  expect: player == Black
}

test "a side with no move loses" {
  given: "8/8/8/8/8/m7/1M6/2M5 b"
  outcome: White by no_moves
}
