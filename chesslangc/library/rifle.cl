# A capture is a shot: the victim goes, and the captor stays where it is.
game: "Rifle Chess"

extend piece any { all: stays }

test "the captor stays" {
  play: [e4, d5, exd5]
  expect: e4 has piece and not d5 has piece
}

test "a king may shoot a guarded piece, and still castle" {
  given: "4k3/3r4/8/8/8/8/3q4/4K2R w K - 0 1"
  play: [e1d2, Ke7]
  legal: [O-O]
}

test "a pawn that shoots does not promote" {
  given: "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1"
  legal: [a7b8, a7a8q]
  illegal: [a7b8q]
}
