# The captor is reborn on its home square, and cannot capture while that is blocked.
# It may capture on the home square itself (the Calvet rule).
game: "Anticirce"
extends: "Circe"

# A pawn that promotes goes to the home of its new type.
def home_of(p, promotion, s) = home(if promotion == null then p.type else promotion, player, s)
def is_blocked(square, origin, target) = square has piece and square not in [origin, target]

rules:
  restrict:
    home_blocked: capture and is_blocked(home_of(piece, promotion, target), origin, target)

trigger rebirth {
  on: settled
  when: capture
  do: be_reborn(piece, home_of(piece, promotion, target))
}

test "the captor goes home" {
  play: [e4, d5]
  illegal: [e4d5]
  play: [d4, a6, exd5]
  expect: piece_at(d2).type == Pawn and not d5 has piece
}

test "a piece whose home is blocked gives no check" {
  given: "3nk3/8/8/8/4q3/8/8/4K3 w - - 0 1"
  expect: not player.in_check
}

test "each promotion needs its own home" {
  given: "1r5k/P7/8/8/8/8/8/N2NK3 w - - 0 1"
  legal: [a7b8b, a7b8n]
  illegal: [a7b8q, a7b8r]
}
