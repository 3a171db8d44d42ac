# The oldest chess, with a weak queen and bishop. Stalemating the opponent wins.
game: "Chaturanga"

piece Pawn {
  move: step(forward)
  capture: step(forward-diagonal)
  traits: [promote]
  value: 1
  symbol: "P"
}

piece Alfil {
  move: step(diagonal, 2)
  value: 1
  symbol: "B"
}

piece Ferz {
  move: step(diagonal)
  value: 2
  symbol: "Q"
}

setup:
  replace:
    Bishop: Alfil
    Queen: Ferz

rules:
  castling: false
  en_passant: false
  promotion:
    pieces: [Ferz]

victory:
  remove: [stalemate]
  add:
    stalemate: opponent.stalemated

# Slow pieces get seventy moves.
draw:
  replace:
    fifty_moves: halfmove_clock >= 140

look:
  squares: plain

test "the alfil jumps, and pawns step once" {
  legal: [c1e3, e2e3]
  illegal: [e2e4]
}
