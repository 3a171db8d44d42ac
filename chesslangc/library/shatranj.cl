# Medieval chess. Checkmate, stalemate and baring the king all win.
game: "Shatranj"
extends: "chaturanga"

setup:
  fen: "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w"

victory:
  # A king just bared has one move in which to bare the other.
  bare_king: (
    opponent.pieces == 1 and player.pieces > 1
    and not opponent.can_move(capture and count(pieces) == 2)
  )

draw:
  bare_kings: count(pieces) == 2

test "baring the king wins" {
  given: "7k/8/8/p7/8/8/8/R3K3 w - - 0 1"
  play: [Rxa5]
  outcome: White by bare_king
}

test "unless it can reply in kind" {
  given: "8/8/1k6/p7/8/8/8/R3K3 w - - 0 1"
  play: [Rxa5]
  outcome: none
  play: [Kxa5]
  outcome: draw by bare_kings
}
