# A capture blows up the captor and every piece next to it but pawns. Blow up the king to win.
game: "Atomic"

trigger explode {
  on: capture
  do: {
    remove pieces in radius(1) from target where not Pawn
    remove piece
  }
}

draw:
  # A bare king against one piece or two knights, or bishops that can never meet.
  insufficient: (
    not (any Pawn or any Queen)
    and (
      count(pieces) <= 3
      or count(pieces) == 4 and (count(White.Knight) == 2 or count(Black.Knight) == 2)
      or not (any Knight or any Rook) and any White.Bishop and any Black.Bishop and (
        not (any Bishop where ((pos.file + pos.rank) % 2 == 0) == (owner == White))
        or not (any Bishop where ((pos.file + pos.rank) % 2 == 0) == (owner == Black))
      )
    )
  )

test "a blast next to the king wins, and spares pawns" {
  play: [Nf3, a6, Ne5, a5, Nxf7]
  expect: piece_at(f7) == null and piece_at(g8) == null and piece_at(g7).type == Pawn
  outcome: White by royal_captured
}

test "kings may touch, and cannot capture" {
  given: "8/8/8/4k3/8/4Kp2/8/8 w - - 0 1"
  legal: [e3e4]
  illegal: [e3f3]
}
