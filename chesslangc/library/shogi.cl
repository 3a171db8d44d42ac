# Japanese chess. White is Sente, who moves first.
# Left out: impasse, where both kings have entered the far camp and points decide. Play goes on.
game: "Shogi"

board:
  size: 9x9
  zones:
    camp: [a7-i9]
    last_rank: [a9-i9]
    last_two_ranks: [a8-i9]

pattern gold = step(orthogonal) | step(forward-diagonal)

piece Bishop {
  move: slide(diagonal)
  promote: [DragonHorse] where origin in own zone.camp or target in own zone.camp
  value: 8
  symbol: "B"
}

piece Rook {
  move: slide(orthogonal)
  promote: [DragonKing] where origin in own zone.camp or target in own zone.camp
  traits: []
  value: 10
  symbol: "R"
}

piece Silver {
  move: step(diagonal) | step(forward)
  promote: [PromotedSilver] where origin in own zone.camp or target in own zone.camp
  value: 5
  symbol: "S"
}

piece ShogiPawn {
  move: step(forward)
  promote: [Tokin] where target in own zone.camp
  must_promote: target in own zone.last_rank
  drop: where target not in own zone.last_rank and count(ShogiPawn, target.file) == 0
  value: 1
  symbol: "P"
}

piece Lance {
  move: slide(forward)
  promote: [PromotedLance] where target in own zone.camp
  must_promote: target in own zone.last_rank
  drop: where target not in own zone.last_rank
  value: 3
  symbol: "L"
}

piece ShogiKnight {
  move: leap(1, 2, forward)
  promote: [PromotedKnight] where target in own zone.camp
  must_promote: target in own zone.last_two_ranks
  drop: where target not in own zone.last_two_ranks
  value: 4
  symbol: "N"
}

piece Gold { move: gold; value: 6; symbol: "G" }
piece Tokin { move: gold; value: 6; symbol: "+P"; aliases: ["G"] }
piece PromotedLance { move: gold; value: 6; symbol: "+L"; aliases: ["G"] }
piece PromotedKnight { move: gold; value: 6; symbol: "+N"; aliases: ["G"] }
piece PromotedSilver { move: gold; value: 6; symbol: "+S"; aliases: ["G"] }
piece DragonHorse { move: slide(diagonal) | step(orthogonal); value: 10; symbol: "+B"; aliases: ["H"] }
piece DragonKing { move: slide(orthogonal) | step(diagonal); value: 12; symbol: "+R"; aliases: ["D"] }

setup:
  fen: "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w"

trigger pocket {
  on: capture
  do: create captured.base_type at hand
}

rules:
  castling: false
  en_passant: false
  promotion:
    pieces: []
  progress: capture or drop or piece_at(target).type != piece.type
  forbid:
    pawn_drop_mate: drop and piece.type == ShogiPawn and opponent.checkmated

victory:
  remove: [stalemate, fifty_moves]
  add:
    stalemate: opponent.stalemated
    perpetual_check: position_count >= 4 and opponent.perpetual_check

draw:
  replace:
    repetition: position_count >= 4

look:
  squares: plain
  pieces: wedges
  zones: { camp: shade, last_rank: hidden, last_two_ranks: hidden }
  names: { ShogiPawn: "Pawn", ShogiKnight: "Knight" }
  glyphs:
    King: ["玉", "王"]
    Rook: "飛"
    Bishop: "角"
    Gold: "金"
    Silver: "銀"
    ShogiKnight: "桂"
    Lance: "香"
    ShogiPawn: "歩"
    DragonKing: "龍"
    DragonHorse: "馬"
    PromotedSilver: "全"
    PromotedKnight: "圭"
    PromotedLance: "杏"
    Tokin: "と"

test "promoting is a choice" {
  play: [c3c4, g7g6]
  legal: [b2h8, "b2h8+"]
}

test "a dropped pawn may not mate" {
  given: "8k/9/7+R1/9/9/9/9/9/K8[PG] w"
  illegal: ["P@i8"]
  play: ["G@i8"]
  outcome: White by checkmate
}
