# The first king on the eighth rank wins, and no move may give check.
game: "Racing Kings"

setup:
  fen: "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w"

rules:
  castling: false
  check:
    cannot_give: true

victory:
  # White moved first, so Black has one more move to draw level.
  goal: (
    King on rank 8 and not opponent.King on rank 8
    and (player == Black or not Black.can_move(Black.King on rank 8))
  )

draw:
  dead_heat: White.King on rank 8 and Black.King on rank 8

test "Black may draw level" {
  given: "8/k5K1/8/8/8/8/8/8 w - - 0 1"
  play: [Kg8]
  outcome: none
  play: [Ka8]
  outcome: draw by dead_heat
}
