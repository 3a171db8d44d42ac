# Bishops also move like the horse of Xiangqi, which a neighbour can block.
game: "Paradigm Chess"

extend piece Bishop { move: step(orthogonal) + step(outward-diagonal); value: 6 }

test "the bishop leaves its colour" {
  illegal: [c1d3]
  play: [c3, a6]
  legal: [c1d3, c1b3]
}
