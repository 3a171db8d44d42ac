# Knights capture like rooks, and rooks like knights.
game: "New Zealand Chess"

piece Knight {
  move: leap(2, 1)
  capture: slide(orthogonal)
  value: 4
  symbol: "N"
}

piece Rook {
  move: slide(orthogonal)
  capture: leap(2, 1)
  traits: [castle]
  value: 4
  symbol: "R"
}

test "a knight captures along a file" {
  play: [b1c3, a7a6]
  legal: [c3c7]
}
