# A piece that captures changes sides, unless it is a king.
game: "Andernach Chess"

# It counts as unmoved, so a rook that arrives in a corner may castle with its new king.
trigger change_sides {
  on: settled
  when: capture and piece.type != King
  do: {
    set piece.owner = opponent
    set piece.hasMoved = false
  }
}

test "the captor changes sides" {
  play: [e4, d5, exd5]
  legal: [d5d4]
}

test "it may not then check the king that it served" {
  given: "7k/8/R3n3/8/8/8/8/4K3 w - - 0 1"
  illegal: [a6e6]
}

test "a rook that changes sides in a corner may castle" {
  given: "r3k2n/8/8/8/8/8/8/4K2R w q - 0 1"
  play: [Rxh8]
  legal: [O-O]
}
