# A piece that leaves the back rank for the first time may bring a hawk or an elephant onto its square.
game: "Seirawan Chess"

piece Hawk { move: slide(diagonal) | leap(2, 1); drop: false; value: 7; symbol: "H" }
piece Elephant { move: slide(orthogonal) | leap(2, 1); drop: false; value: 8; symbol: "E" }

action gate {
  timing: with
  optional: true
  when: first_move and origin on own rank 1
  choose: recruit in hand
  choose: spot in squares where empty and (square == origin or square == partner.startPos)
  do: {
    remove recruit from hand
    create recruit at spot
    set piece_at(spot).hasMoved = true
  }
}

setup:
  hand:
    White: [Hawk, Elephant]
    Black: [Hawk, Elephant]

rules:
  unmoved: all where count(hand) > 0
  promotion:
    pieces: [Queen, Elephant, Hawk, Rook, Bishop, Knight]

test "a hawk follows the knight" {
  play: [b1c3h]
  expect: piece_at(b1).type == Hawk
}
