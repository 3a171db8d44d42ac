# White has 36 pawns and no king. White wins by checkmate, and Black by taking everything.
game: "Horde"

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and (origin on own rank 1 or origin on own rank 2)
  capture: step(forward-diagonal)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

setup:
  White Pawn: [a1-h4, b5, c5, f5, g5]

rules:
  # A double step from the first rank is safe.
  en_passant: target on own rank 6

victory:
  all_captured: opponent.pieces == 0

test "taking the last pawn wins" {
  given: "8/8/8/4k3/4P3/8/8/8 b - - 0 1"
  play: [Kxe4]
  outcome: Black by all_captured
}
