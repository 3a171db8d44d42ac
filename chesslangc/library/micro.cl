# Shogi on four by five, in which a piece is turned over when it captures, and dropped either way up.
game: "Micro Shogi"
extends: "kyotoshogi"

board:
  size: 4x5

piece Bishop {
  move: slide(diagonal)
  promote: [TurnedBishop] where target has piece
  must_promote: target has piece
  drop_as: [TurnedBishop]
  value: 7
  symbol: "B"
}

piece Rook {
  move: slide(orthogonal)
  promote: [TurnedRook] where target has piece
  must_promote: target has piece
  drop_as: [TurnedRook]
  traits: []
  value: 8
  symbol: "R"
}

piece ShogiPawn {
  move: step(forward)
  promote: [TurnedPawn] where target has piece
  must_promote: target has piece
  drop_as: [TurnedPawn]
  value: 2
  symbol: "P"
}

piece Lance {
  move: slide(forward)
  promote: [TurnedLance] where target has piece
  must_promote: target has piece
  drop_as: [TurnedLance]
  value: 4
  symbol: "L"
}

piece TurnedBishop {
  move: gold
  demote: where target has piece
  must_promote: target has piece
  value: 7
  symbol: "+B"
}

piece TurnedRook {
  move: gold
  demote: where target has piece
  must_promote: target has piece
  value: 8
  symbol: "+R"
}

piece TurnedPawn {
  move: leap(1, 2, forward)
  demote: where target has piece
  must_promote: target has piece
  value: 2
  symbol: "+P"
}

piece TurnedLance {
  move: step(diagonal) | step(forward)
  demote: where target has piece
  must_promote: target has piece
  value: 4
  symbol: "+L"
}

setup:
  fen: "kb+r+l/p3/4/3P/+L+RBK w"

test "only a capture turns a piece" {
  play: [c1a3, b5d3]
  legal: ["d2d3+"]
  illegal: [d2d3]
}
