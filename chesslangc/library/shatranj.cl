# Medieval chess. Checkmate, stalemate and baring the king all win.
game: "Shatranj"
extends: "chaturanga"

setup:
  fen: "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w"

victory:
  # Against a king and one piece, a king just bared has one move in which to reply in kind.
  bare_king: opponent.pieces == 1 and (pieces > 2 or pieces == 2 and not opponent.can_move(true))

draw:
  insufficient: count(pieces) == 2

test "baring the king wins" {
  given: "7k/8/8/p7/8/8/8/R3K3 w - - 0 1"
  play: [Rxa5, Kh7]
  outcome: White by bare_king
}

test "unless it can reply in kind" {
  given: "8/8/1k6/p7/8/8/8/R3K3 w - - 0 1"
  play: [Rxa5]
  outcome: none
  play: [Kxa5]
  outcome: draw by insufficient
}
