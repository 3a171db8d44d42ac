# Chess on five by five, with one of each piece, and no double step or castling.
game: "Gardner's Minichess"

board:
  size: 5x5

piece Pawn {
  move: step(forward)
  capture: step(forward-diagonal)
  traits: [promote]
  value: 1
  symbol: "P"
}

setup:
  fen: "rnbqk/ppppp/5/PPPPP/RNBQK w"

rules:
  castling: false
  en_passant: false

test "seven first moves" {
  perft: [7, 53]
}
