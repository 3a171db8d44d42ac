# A side that runs out of any one kind of piece loses. There is no check.
game: "Extinction Chess"

rules:
  check_detection: false
  promotion:
    pieces: [Queen, Rook, Bishop, Knight, King]

victory:
  remove: [checkmate, royal_captured]
  add:
    extinction: not (
      any opponent.King and any opponent.Queen and any opponent.Rook
      and any opponent.Bishop and any opponent.Knight and any opponent.Pawn
    )

test "taking the only queen wins" {
  play: [e4, e5, Qh5, Qg5, Qxg5]
  outcome: White by extinction
}
