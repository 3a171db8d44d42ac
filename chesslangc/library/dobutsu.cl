# Shogi for children, on three by four. Take the lion, or bring your own safely to the far rank.
game: "Dobutsu Shogi"

board:
  size: 3x4

piece Elephant { move: step(diagonal); value: 3; symbol: "E" }

piece Chick {
  move: step(forward)
  promote: [Hen] where target on own rank 4
  must_promote: target on own rank 4
  value: 1
  symbol: "C"
}

piece Giraffe { move: step(orthogonal); value: 4; symbol: "G" }
piece Hen { move: step(orthogonal) | step(forward-diagonal); value: 5; symbol: "+C" }
piece Lion { move: step(any); value: 20; symbol: "L" }

trigger pocket {
  on: capture
  do: create captured.base_type at hand
}

setup:
  fen: "gle/1c1/1C1/ELG w"

rules:
  castling: false
  en_passant: false
  promotion:
    pieces: []
  progress: capture or drop or piece_at(target).type != piece.type

victory:
  remove: [checkmate, royal_captured, stalemate, fifty_moves]
  add:
    extinction: count(opponent.Lion) == 0
    goal: Lion on own rank 4 and count(opponent.pieces attacking player.Lion) == 0

draw:
  repetition: position_count >= 4

test "a lion on the far rank must be safe" {
  given: "2l/L2/3/3[] w"
  play: [a3a4]
  outcome: White by goal
}
