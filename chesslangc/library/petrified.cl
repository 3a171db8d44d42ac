# Pawn-sideways Chess in which any other piece turns to stone when it captures.
# So a king cannot capture, and kings may touch.
game: "Petrified Chess"
extends: "pawnsideways"

effect wall { blocks: all; symbol: "*"; visual: "grey" }

trigger petrify {
  on: capture
  when: piece.type != Pawn
  do: { remove piece; mark target with wall }
}

test "a captor becomes a wall" {
  play: [Nf3, e5, Nxe5]
  expect: piece_at(e5) == null and e5 has wall
}
