# Spear shogi, on seven by nine: nearly every piece also slides forward. A dropped pawn may mate.
game: "Yari Shogi"
extends: "shogi"

board:
  size: 7x9
  zones:
    camp: [a7-g9]
    last_rank: [a9-g9]
    last_two_ranks: [a8-g9]

piece Tokin { move: betza("fKbR"); value: 5; symbol: "+P" }

piece YariKnight {
  move: slide(forward) | leap(1, 2, forward)
  promote: [GoldKnight] where target in own zone.camp
  must_promote: target in own zone.last_rank
  drop: where target not in own zone.last_rank
  value: 5
  symbol: "N"
}

piece YariBishop {
  move: slide(forward) | step(forward-diagonal)
  promote: [GoldBishop] where target in own zone.camp
  must_promote: target in own zone.last_rank
  drop: where target not in own zone.last_rank
  value: 5
  symbol: "B"
}

piece YariRook {
  move: slide(forward) | slide(sideways)
  promote: [PromotedRook] where target in own zone.camp
  value: 8
  symbol: "R"
}

piece GoldKnight { move: gold | slide(backward); value: 7; symbol: "+N" }
piece GoldBishop { move: gold | slide(backward); value: 7; symbol: "+B" }
piece PromotedRook { move: slide(orthogonal); value: 10; symbol: "+R" }

setup:
  fen: "rnnkbbr/7/ppppppp/7/7/7/PPPPPPP/7/RBBKNNR w"

rules:
  forbid:
    remove: [pawn_drop_mate]

victory:
  perpetual_check: position_count >= 3 and opponent.perpetual_check

draw:
  repetition: position_count >= 3

look:
  glyphs:
    YariRook: "香飛"
    YariBishop: "香角"
    YariKnight: "香桂"
    PromotedRook: "飛"
    GoldBishop: "香金"
    GoldKnight: "香金"
    Tokin: "香銀"

test "the knight slides too" {
  legal: [e1e2]
}
