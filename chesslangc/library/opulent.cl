# Grand Chess with wizards, lions, and knights that also step straight.
game: "Opulent Chess"
extends: "grand"

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 3
  capture: step(forward-diagonal)
  promote: [Queen, Chancellor, Archbishop] where target in own zone.promotion and count(into) < 1
  promote: [Rook, Bishop, Knight, Wizard, Lion] where (
    target in own zone.promotion and count(into) < 2
  )
  must_promote: target on own rank 10
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

piece Knight { move: leap(2, 1) | step(orthogonal); value: 4; symbol: "N" }
piece Wizard { move: step(diagonal) | leap(3, 1); value: 4; symbol: "W" }

piece Lion {
  move: step(diagonal) | step(orthogonal, 2) | step(orthogonal, 3)
  value: 4
  symbol: "L"
}

setup:
  fen: "rw6wr/clbnqknbla/pppppppppp/10/10/10/10/PPPPPPPPPP/CLBNQKNBLA/RW6WR w"

test "the lion leaps two or three squares" {
  legal: [b2b4, b2b5]
  illegal: [b2b6]
}
