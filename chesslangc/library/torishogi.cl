# Bird shogi, on seven by seven. A file may hold two of a side's swallows, and promotion is compulsory.
# The side that brings about a position for the fourth time loses.
game: "Tori Shogi"
extends: "shogi"

board:
  size: 7x7
  zones:
    camp: [a6-g7]
    last_rank: [a7-g7]
    last_two_ranks: [a6-g7]

piece Swallow {
  move: step(forward)
  promote: [Goose] where target in own zone.camp
  must_promote: target in own zone.camp
  drop: where target not in own zone.last_rank and count(Swallow, target.file) < 2
  value: 1
  symbol: "S"
}

piece Falcon {
  move: step(diagonal) | step(forward) | step(sideways)
  promote: [Eagle] where origin in own zone.camp or target in own zone.camp
  must_promote: origin in own zone.camp or target in own zone.camp
  value: 7
  symbol: "F"
}

piece Crane { move: betza("FvW"); value: 6; symbol: "C" }
piece LeftQuail { move: betza("fRrbBlbF"); value: 4; symbol: "L" }
piece RightQuail { move: betza("fRlbBrbF"); value: 4; symbol: "R" }
piece Pheasant { move: betza("bFfD"); value: 3; symbol: "P" }
piece Goose { move: betza("fAbD"); value: 2; symbol: "+S" }
piece Eagle { move: betza("KbRfBbF2"); value: 10; symbol: "+F" }

setup:
  fen: "rpckcpl/3f3/sssssss/2s1S2/SSSSSSS/3F3/LPCKCPR w"

rules:
  forbid:
    pawn_drop_mate: drop and piece.type == Swallow and opponent.checkmated

victory:
  remove: [repetition]
  add:
    repeated: position_count >= 4 and player.to_move and not player.perpetual_check

look:
  glyphs:
    King: "鵬"
    Falcon: "鷹"
    Crane: "鶴"
    Pheasant: "雉"
    LeftQuail: "左鶉"
    RightQuail: "右鶉"
    Swallow: "燕"
    Goose: "鴈"
    Eagle: "鵰"

test "a file holds two swallows" {
  given: "3k3/7/7/S6/SS5/7/3K3[S] w"
  legal: ["S@b4"]
  illegal: ["S@a5"]
}
