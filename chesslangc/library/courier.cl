# The medieval game on twelve files, in which the modern bishop first appears.
# It starts after the customary opening moves, and ends like Shatranj.
game: "Courier Chess"
extends: "shatranj"

board:
  size: 12x8

piece Courier { move: slide(diagonal); value: 3; symbol: "B" }
piece Alfil { move: step(diagonal, 2); value: 1; symbol: "E" }
piece Ferz { move: step(diagonal); value: 2; symbol: "F" }
piece Man { move: step(any); value: 3; symbol: "M" }
piece Wazir { move: step(orthogonal); value: 2; symbol: "W" }

setup:
  fen: "rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/6F5/1PPPPP1PPPP1/RNEBMK1WBENR w"

draw:
  replace:
    fifty_moves: halfmove_clock >= 100
  add:
    insufficient: count(pieces) == 2

look:
  squares: checkered

test "the wazir steps straight, and the ferz aslant" {
  legal: [h1g1, g3h4]
  illegal: [h1g2, g3g2]
}
