# Shogi on ten by ten, with a queen and the knights of chess. Lances also slide back.
game: "Okisaki Shogi"
extends: "shogi"

board:
  size: 10x10
  zones:
    camp: [a8-j10]
    last_rank: [a10-j10]

piece Knight {
  move: leap(2, 1)
  promote: [PromotedKnight] where origin in own zone.camp or target in own zone.camp
  value: 5
  symbol: "N"
}

piece LongLance {
  move: slide(forward) | slide(backward)
  promote: [PromotedLance] where origin in own zone.camp or target in own zone.camp
  value: 4
  symbol: "L"
}

setup:
  fen: "lnsgkqgsnl/1r6b1/pppppppppp/10/10/10/10/PPPPPPPPPP/1B6R1/LNSGQKGSNL w"

look:
  glyphs: { Queen: "妃" }

test "the knight leaps sideways" {
  legal: [b1d2]
}
