# Shogi on a chessboard, with no lance or silver. A piece that can promote must.
game: "EuroShogi"
extends: "shogi"

board:
  size: 8x8
  zones:
    camp: [a6-h8]
    last_rank: [a8-h8]
    last_two_ranks: [a7-h8]

piece Bishop {
  move: slide(diagonal)
  promote: [DragonHorse] where origin in own zone.camp or target in own zone.camp
  must_promote: origin in own zone.camp or target in own zone.camp
  value: 8
  symbol: "B"
}

piece Rook {
  move: slide(orthogonal)
  promote: [DragonKing] where origin in own zone.camp or target in own zone.camp
  must_promote: origin in own zone.camp or target in own zone.camp
  traits: []
  value: 10
  symbol: "R"
}

piece ShogiPawn {
  move: step(forward)
  promote: [Tokin] where target in own zone.camp
  must_promote: target in own zone.camp
  drop: where target not in own zone.last_rank and count(ShogiPawn, target.file) == 0
  value: 1
  symbol: "P"
}

piece EuroKnight {
  move: leap(1, 2, forward) | step(sideways)
  promote: [PromotedKnight] where target in own zone.camp
  must_promote: target in own zone.camp
  value: 4
  symbol: "N"
}

setup:
  fen: "1nbgkgn1/1r4b1/pppppppp/8/8/PPPPPPPP/1B4R1/1NGKGBN1 w"

look:
  names: { EuroKnight: "Knight" }
  glyphs: { EuroKnight: "桂" }

test "a knight also steps sideways" {
  legal: [b1a1]
}

test "promotion is compulsory" {
  play: [c3c4, a6a5]
  legal: ["b2f6+"]
  illegal: [b2f6]
}
