# The forerunner of Shogi, with no drops. A drunk elephant promotes to a prince, who is a second king.
game: "Sho Shogi"

board:
  size: 9x9
  zones:
    camp: [a7-i9]

pattern gold = step(orthogonal) | step(forward-diagonal)

def in_camp(a, b) = a in own zone.camp or b in own zone.camp

extend piece Bishop { promote: [DragonHorse] where in_camp(origin, target); value: 8 }
extend piece Rook { promote: [DragonKing] where in_camp(origin, target); value: 10 }

piece Silver {
  move: step(diagonal) | step(forward)
  promote: [PromotedSilver] where in_camp(origin, target)
  value: 5
  symbol: "S"
}

piece ShogiPawn {
  move: step(forward)
  promote: [Tokin] where target in own zone.camp
  must_promote: target on own rank 9
  value: 1
  symbol: "P"
}

piece Lance {
  move: slide(forward)
  promote: [PromotedLance] where target in own zone.camp
  must_promote: target on own rank 9
  value: 3
  symbol: "L"
}

piece ShogiKnight {
  move: leap(1, 2, forward)
  promote: [PromotedKnight] where target in own zone.camp
  must_promote: target on own rank 8 or target on own rank 9
  value: 4
  symbol: "N"
}

piece DrunkElephant {
  move: step(diagonal) | step(forward) | step(sideways)
  promote: [Prince] where in_camp(origin, target)
  value: 7
  symbol: "E"
}

piece Gold { move: gold; value: 6; symbol: "G" }
piece Tokin { move: gold; value: 6; symbol: "+P" }
piece PromotedLance { move: gold; value: 6; symbol: "+L" }
piece PromotedKnight { move: gold; value: 6; symbol: "+N" }
piece PromotedSilver { move: gold; value: 6; symbol: "+S" }
piece DragonHorse { move: slide(diagonal) | step(orthogonal); value: 10; symbol: "+B" }
piece DragonKing { move: slide(orthogonal) | step(diagonal); value: 12; symbol: "+R" }
piece Prince { move: step(any); traits: [royal]; value: 7; symbol: "+E" }

setup:
  fen: "lnsgkgsnl/1r2e2b1/ppppppppp/9/9/9/PPPPPPPPP/1B2E2R1/LNSGKGSNL w"

rules:
  castling: false
  en_passant: false
  promotion:
    pieces: []
  progress: capture or piece_at(target).type != piece.type
  check:
    royals: last
  forbid:
    late_heir: promotion == Prince and count(opponent.pieces attacking player.King) > 0

victory:
  remove: [stalemate, fifty_moves]
  add:
    stalemate: opponent.stalemated

draw:
  repetition: position_count >= 4

look:
  squares: plain
  pieces: wedges
  zones: { camp: shade }
  names: { ShogiPawn: "Pawn", ShogiKnight: "Knight" }
  glyphs:
    King: "王"
    Rook: "飛"
    Bishop: "角"
    Gold: "金"
    Silver: "銀"
    ShogiKnight: "桂"
    Lance: "香"
    ShogiPawn: "歩"
    DrunkElephant: "象"
    Prince: "太"
    DragonKing: "龍"
    DragonHorse: "馬"
    PromotedSilver: "全"
    PromotedKnight: "圭"
    PromotedLance: "杏"
    Tokin: "と"

test "a king may be given up while the prince lives" {
  given: "4k4/4r4/9/9/9/9/9/9/+E3K4 w - - 0 1"
  legal: [a1a2]
}
