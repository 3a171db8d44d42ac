# The fox, White, wins by reaching the far rank. Four hounds, which never move back, try to trap it.
game: "Fox and Hounds"

piece Fox { move: step(diagonal); capture: none; value: 1; symbol: "F" }
piece Hound { move: step(forward-diagonal); capture: none; value: 1; symbol: "H" }

setup:
  fen: "1h1h1h1h/8/8/8/8/8/8/4F3 w"

rules:
  castling: false
  en_passant: false
  promotion: false

victory:
  remove: [checkmate, royal_captured, stalemate, repetition]
  add:
    goal: Fox on rank 8
    stalemate: opponent.stalemated

test "a trapped fox loses" {
  given: "8/8/8/8/8/2h5/8/F7 b - - 0 1"
  play: [c3b2]
  outcome: Black by stalemate
}
