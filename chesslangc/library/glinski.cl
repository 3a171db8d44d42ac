# Władysław Gliński's chess on 91 hexagons, with three bishops a side. Giving stalemate wins.
game: "Gliński's Hexagonal Chess"

board:
  shape: hex
  size: 6

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin in own [b1, c2, d3, e4, f5, g4, h3, i2, k1]
  capture: step(forward-left) | step(forward-right)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

setup:
  White:
    King: [g1]
    Queen: [e1]
    Rook: [c1, i1]
    Knight: [d1, h1]
    Bishop: [f1, f2, f3]
    Pawn: [b1, c2, d3, e4, f5, g4, h3, i2, k1]
  Black:
    King: [g10]
    Queen: [e10]
    Rook: [c8, i8]
    Knight: [d9, h9]
    Bishop: [f9, f10, f11]
    Pawn: [b7, c7, d7, e7, f7, g7, h7, i7, k7]

draw:
  remove: [stalemate]

victory:
  stalemate: opponent.stalemated

test "mate in four" {
  play: [Qc3, Qc6, b2, b6, Bb1, e6, Qxf9]
  outcome: White by checkmate
}
