# A piece is paralysed while an enemy of its own type attacks it. Kings are exempt.
# A paralysed piece cannot move, capture or give check, but it still paralyses.
game: "Madrasi"

# The reach of a pawn includes the one that it could take en passant.
def is_paralysed(p) = p.type != King and p in reach of opponent.pieces where type == p.type

rules:
  restrict:
    paralysed: is_paralysed(piece)

test "two pawns hold each other" {
  play: [e4, d5]
  illegal: [e4d5, e4e5]
}

test "paralysing the checker answers a check" {
  given: "4r2k/8/8/8/8/8/R7/4K3 w - - 0 1"
  legal: [Ra8]
  illegal: [Ra7]
}

test "a pawn that is open to en passant gives no check, until the reply" {
  given: "8/8/8/3k4/3p4/8/4P3/4K3 w - - 0 1"
  play: [e4]
  expect: not player.in_check
  legal: [d4e3]
  illegal: [d4d3]
}
