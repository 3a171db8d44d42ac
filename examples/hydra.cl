# A lone monster against a band of heroes. The hydra moves once for each of its heads, up to three.
# Cut off a head and two grow back, unless a torchbearer stands next to the stump.
game: "Hydra"

board:
  size: 7x8

piece Heart { move: step(orthogonal); traits: [royal]; symbol: "H" }
piece Head { move: step(any); value: 2; symbol: "D" }
piece Egg { move: step(forward); capture: none; state: { warmth: 0 }; value: 1; symbol: "E" }
piece Torchbearer { move: slide(any, 2); value: 4; symbol: "T" }

setup:
  White:
    King: [d1]
    Torchbearer: [c1, e1]
    Knight: [b1, f1]
    Rook: [a1, g1]
    Pawn: [b2, c2, d2, e2, f2]
  Black:
    Heart: [d8]
    Head: [c7, d7, e7]
    Egg: [a8, g8]

rules:
  castling: false

state: { pace: 1 }

turn:
  moves: game.state.pace
  ends_when: opponent.in_check

trigger count_heads {
  on: turn_start
  do: {
    set game.state.pace = 1
    if player == Black: set game.state.pace = max(1, min(count(Head), 3))
  }
}

trigger regrow {
  on: capture
  when: captured.type == Head and not any Torchbearer adjacent to target
  do: {
    # Where there is no room, the square is null and nothing grows.
    for i in 1..2: create Head at random_empty_square adjacent to Black.Heart for Black
  }
}

trigger hatch {
  on: turn_end
  when: piece.type == Egg
  do: {
    set piece.state.warmth += 1
    if piece.state.warmth == 8: transform piece to Head
  }
}

test "three heads, three moves" {
  play: [d2d3, c7c6, d7d6]
  illegal: [d3d4]
  play: [e7e6]
  legal: [d3d4]
}

test "two heads for one" {
  given: "3h3/7/7/d6/7/7/7/R2K3 w - - 0 1"
  play: [a1a5]
  expect: count(Black.Head) == 2
}

test "fire seals the stump" {
  given: "3h3/7/7/d6/1T5/7/7/R2K3 w - - 0 1"
  play: [a1a5]
  expect: count(Black.Head) == 0
}
