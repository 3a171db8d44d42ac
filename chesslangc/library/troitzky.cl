# Chess on a rounded board of 68 squares. A pawn promotes at the end of its file.
game: "Troitzky Chess"

board:
  size: 10x10
  holes: [
    a1-d1, g1-j1, a2-b2, i2-j2, a3-a4, j3-j4,
    a10-d10, g10-j10, a9-b9, i9-j9, a7-a8, j7-j8,
  ]
  zones:
    rim: [a6, b8, c9-d9, e10-f10, g9-h9, i8, j6]

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 3
  capture: step(forward-diagonal)
  promote: [Queen, Rook, Bishop, Knight] where target in own zone.rim
  must_promote: target in own zone.rim
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

setup:
  fen: "****qk****/**rnbbnr**/*pppppppp*/*8*/10/10/*8*/*PPPPPPPP*/**RNBBNR**/****QK**** w"

rules:
  castling: false

look:
  zones: { rim: hidden }

test "the outer files are short" {
  given: "****1k****/**6**/*8*/*8*/10/P9/*8*/*8*/**6**/****1K**** w - - 0 1"
  legal: [a5a6q]
  illegal: [a5a6]
}
