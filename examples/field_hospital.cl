# A captured officer is only wounded. It goes to its owner's hand, a grade lower, and may be
# dropped back on that side's first two ranks in place of a move. Pawns get no second chance.
game: "Field Hospital"

board:
  zones:
    camp: [a1-h2]    # `own zone.camp` mirrors it for Black

piece Veteran { move: step(forward) | step(sideways); value: 2; symbol: "V" }

extend piece any { drop: where target in own zone.camp }

trigger stretcher {
  on: capture
  do: {
    if captured.type == Queen {
      create Rook at hand for opponent
    } else if captured.type == Rook {
      create Knight at hand for opponent
    } else if captured.type in [Knight, Bishop] {
      create Veteran at hand for opponent
    }
  }
}

test "a queen comes back as a rook, in her own camp" {
  given: "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1"
  play: [exd5]
  legal: ["R@a8", "R@a7"]
  illegal: ["R@a6", "Q@a8"]
  play: ["R@e7"]
  expect: White.in_check
}

test "a pawn is gone for good" {
  given: "7k/8/8/3p4/4P3/8/8/4K3 w - - 0 1"
  play: [exd5]
  perft: [3]    # the king's moves, and nothing to drop
}
