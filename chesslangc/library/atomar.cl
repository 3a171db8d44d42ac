# No-check Atomic in which kings survive every blast, and cannot capture each other.
game: "Atomar"
extends: "nocheckatomic"

trigger explode {
  on: capture
  do: {
    remove pieces adjacent to target where not (Pawn or King)
    if piece.type != King: remove piece
  }
}

rules:
  restrict:
    own_kind: piece.type == King and captured.type == King

test "a king captures and lives" {
  given: "8/8/8/3pk3/4K3/8/8/8 w - - 0 1"
  illegal: [e4e5]
  play: [e4d5]
  expect: count(pieces) == 2
}
