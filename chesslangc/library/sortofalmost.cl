# White has a chancellor in place of the queen, and Black keeps the queen.
game: "Sort of Almost Chess"
extends: "almost"

extend piece Pawn {
  promote: [Chancellor] where target on rank 8
  promote: [Queen] where target on rank 1
}

setup:
  add:
    Black Queen: [d8]

rules:
  promotion:
    pieces: [Rook, Bishop, Knight]

test "White cannot have a queen" {
  given: "8/P7/7k/8/8/8/8/4K3 w - - 0 1"
  legal: [a7a8c]
  illegal: [a7a8q]
}
