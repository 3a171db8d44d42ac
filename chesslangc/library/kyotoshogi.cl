# Shogi on five by five, in which a piece is turned over after every move, and dropped either way up.
game: "Kyoto Shogi"

board:
  size: 5x5

pattern gold = step(orthogonal) | step(forward-diagonal)

piece Silver {
  move: step(diagonal) | step(forward)
  promote: [TurnedSilver]
  must_promote: true
  drop_as: [TurnedSilver]
  value: 6
  symbol: "S"
}

piece ShogiPawn {
  move: step(forward)
  promote: [TurnedPawn]
  must_promote: true
  drop_as: [TurnedPawn]
  value: 5
  symbol: "P"
}

piece Lance {
  move: slide(forward)
  promote: [TurnedLance]
  must_promote: true
  drop_as: [TurnedLance]
  value: 4
  symbol: "L"
}

piece ShogiKnight {
  move: leap(1, 2, forward)
  promote: [TurnedKnight]
  must_promote: true
  drop_as: [TurnedKnight]
  value: 4
  symbol: "N"
}

piece TurnedSilver { move: slide(diagonal); demote: true; must_promote: true; value: 6; symbol: "+S" }
piece TurnedPawn { move: slide(orthogonal); demote: true; must_promote: true; value: 5; symbol: "+P" }
piece TurnedLance { move: gold; demote: true; must_promote: true; value: 4; symbol: "+L" }
piece TurnedKnight { move: gold; demote: true; must_promote: true; value: 4; symbol: "+N" }

trigger pocket {
  on: capture
  do: create captured.base_type at hand
}

setup:
  fen: "p+nks+l/5/5/5/+LSK+NP w"

rules:
  castling: false
  en_passant: false
  promotion:
    pieces: []
  progress: capture or drop

victory:
  remove: [stalemate, fifty_moves]
  add:
    stalemate: opponent.stalemated
    perpetual_check: position_count >= 4 and opponent.perpetual_check and not player.perpetual_check

draw:
  repetition: position_count >= 4

test "a pawn becomes a rook, and then a pawn again" {
  play: ["e1e2+", "a5a4+", "e2e4-"]
  expect: piece_at(e4).type == ShogiPawn
}
