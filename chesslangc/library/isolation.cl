# Step like a king, then wall off any empty square but the two that the pieces started on.
# The side with no move loses.
game: "Isolation"
extends: "snailtrail"

board:
  size: 6x8
  zones:
    start: [c1, d8]

action build {
  timing: with
  choose: spot in squares where empty and not square has wall and square not in zone.start
  do: mark spot with wall
}

setup:
  fen: "3p2/6/6/6/6/6/6/2P3 w"

look:
  zones: { start: hidden }

test "a starting square stays open" {
  legal: ["c1c2/d7"]
  illegal: ["c1c2/c1"]
}
