# Thai chess. Pawns start on the third rank and promote on the sixth.
# Left out: counting, which draws an endgame that takes too long. No move limit stands in for it.
game: "Makruk"

piece Pawn {
  move: step(forward)
  capture: step(forward-diagonal)
  traits: [promote]
  value: 1
  symbol: "P"
}

piece Khon {
  move: step(diagonal) | step(forward)
  value: 3
  symbol: "S"
}

piece Met {
  move: step(diagonal)
  value: 2
  symbol: "M"
}

setup:
  fen: "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w"

rules:
  castling: false
  en_passant: false
  fifty_move_rule: false
  promotion:
    pieces: [Met]
    rank: 6

look:
  squares: plain

test "a pawn promotes on the sixth rank" {
  given: "4k3/8/8/P7/8/8/8/3K4 w - - 0 1"
  legal: [a5a6m]
  illegal: [a5a6]
}
