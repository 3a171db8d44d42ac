# Knights capture like bishops, and bishops like knights.
game: "Hoppel-Poppel"

piece Knight {
  move: leap(2, 1)
  capture: slide(diagonal)
  value: 3
  symbol: "N"
}

piece Bishop {
  move: slide(diagonal)
  capture: leap(2, 1)
  value: 3
  symbol: "B"
}

test "a knight captures along a diagonal" {
  play: [b1c3, a7a6]
  legal: [c3g7]
}
