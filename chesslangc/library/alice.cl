# There are two boards, and after each move the piece passes to the same square of the other.
# That square must be empty, so both boards fit in one picture.
game: "Alice Chess"

def apart(a, b) = a.state.board != b.state.board
def pass_over(p) { set p.state.board = if p.state.board == 1 then 2 else 1 }

extend piece any {
  state: { board: 1 }
  all: through state.board != piece.state.board
}

trigger looking_glass {
  do: {
    pass_over(piece)
    if castling: pass_over(partner)
  }
}

rules:
  restrict:
    other_board: capture and apart(piece, captured)
  # The king must also be safe on the board that it leaves.
  forbid:
    unsafe_passage: piece.type == King and count(
      opponent.pieces attacking target where state.board != piece.state.board
    ) > 0

test "a piece is blocked and captured only on its own board" {
  play: [d3, e6]
  legal: [d1d4]
  illegal: [d1d3]
}

test "only a piece from the other board can block a check" {
  play: [e4, d5, Be2, dxe4, Bb5]
  outcome: White by checkmate
}

test "en passant needs a pawn on the second board" {
  play: [e4, a6, e5, d5]
  illegal: [e5d6]
}

test "a pawn that takes en passant passes to the first board" {
  play: [e3, a6, e4, a5, e5, d5, e5d6]
  expect: count(Black.Pawn) == 7 and piece_at(d6).state.board == 1
}

test "king and rook both pass over" {
  given: "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
  play: [O-O]
  expect: piece_at(g1).state.board == 2 and piece_at(f1).state.board == 2
}
