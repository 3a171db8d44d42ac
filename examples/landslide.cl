# Every capture brings down a boulder, and the captor chooses where it lands: any free square next
# to the fight. Boulders stop both sides for good, unless a rook pulls up beside them.
game: "Landslide"

effect boulder {
  blocks: all
  visual: "gray"
}

trigger rockfall {
  on: capture
  when: any square adjacent to target where empty and not (square has boulder)
  choose: spot adjacent to target where empty and not (spot has boulder)
  description: "Where does the boulder land?"
  do: mark spot with boulder
}

trigger quarry {
  when: piece.type == Rook
  do: for square in squares adjacent to target: unmark square
}

test "a boulder guards the captor" {
  play: [e4, d5, exd5]
  legal: ["@d6", "@e4"]
  illegal: ["@a4"]
  play: ["@d6"]
  illegal: [d8d5]
}

test "a rook clears the way" {
  given: "r3k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"
  play: [exd5, "@c6", Rc8]
  expect: c6 has boulder
  play: [Ke2, Rc7]
  expect: not (c6 has boulder)
}
