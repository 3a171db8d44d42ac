# Seirawan Chess with the drops of Crazyhouse. Any piece in hand but a pawn may come in by a gate.
game: "S-House"
extends: "seirawan"

extend piece Pawn { drop: where not (target on rank 1 or target on rank 8) }
extend piece Hawk { drop: true }
extend piece Elephant { drop: true }

trigger pocket {
  on: capture
  do: create captured.base_type at hand
}

action gate {
  timing: with
  optional: true
  when: first_move and origin on own rank 1
  choose: recruit in hand
  choose: spot in squares where (
    empty and (square == origin or square == partner.startPos) and recruit != Pawn
    and (recruit != captured.base_type or count(recruit in hand) > 1)  # not what it has just taken
  )
  do: {
    remove recruit from hand
    create recruit at spot
    set piece_at(spot).hasMoved = true
  }
}

trigger dropped {
  when: drop
  do: set piece.hasMoved = true
}

rules:
  unmoved: all
  progress: capture or drop or piece.type == Pawn

test "a hawk may be dropped too" {
  legal: ["H@e4", b1c3h]
}
