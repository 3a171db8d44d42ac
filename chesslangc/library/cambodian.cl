# Ouk Chaktrang: Makruk with a first leap for the king and the met, and its own counting.
game: "Cambodian Chess"
extends: "makruk"

piece King {
  move: step(any)
  move: (offset(-2, 1) | offset(2, 1)) where first_move and not check
  capture: step(any)
  traits: [royal]
  symbol: "K"
}

piece Met {
  move: step(diagonal)
  move: step(forward, 2) where first_move
  capture: step(diagonal)
  value: 2
  symbol: "M"
}

rules:
  unmoved: [King, Met]

# A king loses its leap once an enemy rook takes aim at it, whatever stands between them.
trigger aimed_at {
  on: move
  when: (
    piece.type == Rook
    and (target.file == opponent.King.file or target.rank == opponent.King.rank)
  )
  do: set opponent.King.hasMoved = true
}

def limit(side) = (
  if side.pieces > 3 or side.opponent.pieces == 1 then 0
  else if side.pieces > 1 then 63
  else if any Pawn then 0
  else allowance(side.opponent) - 1
)

test "the first leaps" {
  legal: [d1b2, d1f2]
  play: [e4, a5]
  legal: [e1e3]
}

test "a rook takes the king's leap away" {
  given: "3mk3/8/8/4p3/8/8/R7/3KM3 w DEde - 0 1"
  play: [Re2]
  illegal: [e8c7, e8g7]
}
